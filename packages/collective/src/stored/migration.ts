import { FarfieldError, type Upgrade } from '@farfield/base'

/** What changed from one version of a game to the next. Only adding fields, or only removing them, needs none. */
export interface Migration {
  /**
   * From old names to new: `Hull: 'Airframe'` for a component, and `'Hull.hp': 'health'` for a field. They apply at
   * once, so two names can swap.
   */
  readonly renames?: Readonly<Record<string, string>>
  /**
   * The old names of components and fields that are gone for good, as in `Hull` and `Hull.hp`. Their values are
   * dropped, even if a name is used again.
   */
  readonly removed?: readonly string[]
  /**
   * By the component's new name, a function that changes one thing's saved values in place, after the renames. Enums,
   * strings and addresses are text. A leaf has only the fields that differ from what was generated, and its `seed`.
   */
  readonly values?: Readonly<Record<string, (values: Record<string, unknown>, seed?: number) => void>>
  /**
   * Changes, renames or deletes whole sections in place. Every migration's `sections` runs before any `renames` or
   * `values`.
   */
  sections?(sections: Record<string, unknown>): void
}

const lookUp = <T>(table: Readonly<Record<string, T>> | undefined, key: string): T | undefined =>
  table && Object.hasOwn(table, key) ? table[key] : undefined

export interface GameUpgrade extends Upgrade {
  /** What a saved field is called now, or undefined if it was removed or another has taken its name. */
  fieldOf(component: string, field: string): string | undefined
  /** All that the save has lost so far. */
  readonly dropped: ReadonlySet<string>
}

type Renames = readonly (readonly [from: string, to: string])[]

const isUnder = (key: string, name: string): boolean => key === name || key.startsWith(`${name}.`)

/** A vector's coordinates go with it. A field is dropped if its new name is empty, or if its name is given to another. */
function renameField(renames: Renames, key: string): string | undefined {
  const own = renames.find(([from]) => isUnder(key, from))
  if (own) return own[1] ? own[1] + key.slice(own[0].length) : undefined
  return renames.some(([, to]) => isUnder(key, to)) ? undefined : key
}

/** Each migration, with the component's name after it. That is empty once it is removed or another has the name. */
function listSteps(migrations: readonly Migration[], component: string) {
  let name = component
  return migrations.map(({ renames = {}, removed = [], values }) => {
    const before = name
    const all = [...Object.entries(renames), ...removed.map((from) => [from, ''])]
    const isTaken = all.some(([from, to]) => to === before && !from.includes('.'))
    name = lookUp(renames, before) ?? (isTaken || removed.includes(before) ? '' : before)
    const fields: Renames = all
      .filter(([from]) => from.startsWith(`${before}.`))
      .map(([from, to]) => [from.slice(before.length + 1), to])
    return { before, after: name, fields, change: lookUp(values, name) }
  })
}

export function upgradeBy(migrations: readonly Migration[]): GameUpgrade {
  const known = new Map<string, ReturnType<typeof listSteps>>()
  function stepsFor(component: string) {
    const steps = known.get(component) ?? listSteps(migrations, component)
    known.set(component, steps)
    return steps
  }

  const nameOf = (component: string): string => stepsFor(component).at(-1)?.after ?? component
  const dropped = new Set<string>()
  /** For each `values` function that has run on whole rows, whether it ever filled in a field that they lacked. */
  const fills = new Map<unknown, boolean>()

  /** A leaf's values are only its changes, so what a function does to those proves nothing, and it is trusted. */
  const isConverted = (field: string): boolean =>
    migrations.some(({ values = {} }, i) =>
      Object.entries(values).some(([component, change]) => {
        const name = listSteps(migrations.slice(i + 1), component).at(-1)?.after ?? component
        return field.startsWith(`${name}.`) && fills.get(change) !== false
      }),
    )
  const isExplained = (name: string): boolean =>
    nameOf(name) === '' ||
    migrations.some(({ removed = [] }) => removed.some((each) => isUnder(name, each))) ||
    isConverted(name)

  return {
    dropped,
    nameOf,
    drop(gone, appeared) {
      const unexplained = appeared.length > 0 ? gone.filter((name) => !isExplained(name)) : []
      if (unexplained.length > 0) {
        throw new FarfieldError(
          `This save has ${unexplained.join(', ')}, which the game lacks, and the game has gained ` +
            `${appeared.join(', ')}. That looks like a rename. Add a migration that carries the values over, with ` +
            `renames or values, or that gives them up, with removed: ['${unexplained.join("', '")}'].`,
        )
      }
      for (const name of gone) dropped.add(name)
    },
    fieldOf: (component, field) =>
      stepsFor(component).reduce<string | undefined>((key, { fields }) => key && renameField(fields, key), field),
    affects: (component) => stepsFor(component).some(({ fields, change }) => change || fields.length > 0),
    apply(component, values, seed) {
      for (const { before, fields, change } of stepsFor(component)) {
        // All at once, so that two fields can swap names.
        const moved = Object.entries(values).filter(([key]) => renameField(fields, key) !== key)
        for (const [key] of moved) delete values[key]
        for (const [key, value] of moved) {
          const name = renameField(fields, key)
          if (name !== undefined) values[name] = value
          else dropped.add(`${before}.${key}`)
        }
        if (!change) continue
        const had = seed === undefined && !fills.get(change) ? Object.keys(values) : undefined
        change(values, seed)
        if (had)
          fills.set(
            change,
            Object.keys(values).some((key) => !had.includes(key)),
          )
      }
    },
  }
}
