import type { Upgrade } from '@farfield/base'

/** What changed from one version of a game to the next. Adding, removing and reordering fields need none. */
export interface Migration {
  /** From old names to new: `Hull: 'Airframe'` for a component, and `'Hull.hp': 'health'` for a field. */
  readonly renames?: Readonly<Record<string, string>>
  /**
   * By the component's new name, a function that changes one thing's saved values in place. Enums and strings are
   * text. A leaf has only the fields that differ from what was generated, and its `seed`.
   */
  readonly values?: Readonly<Record<string, (values: Record<string, unknown>, seed?: number) => void>>
  /** Changes, renames or deletes whole sections in place. */
  sections?(sections: Record<string, unknown>): void
}

const lookUp = <T>(table: Readonly<Record<string, T>> | undefined, key: string): T | undefined =>
  table && Object.hasOwn(table, key) ? table[key] : undefined

export interface GameUpgrade extends Upgrade {
  /** What a saved field is called now, or undefined if another has taken its name. */
  fieldOf(component: string, field: string): string | undefined
}

type Renames = readonly (readonly [from: string, to: string])[]

const isUnder = (key: string, name: string): boolean => key === name || key.startsWith(`${name}.`)

/** A vector's parts go with it. A field whose name is given to another is dropped. */
function renameField(renames: Renames, key: string): string | undefined {
  const own = renames.find(([from]) => isUnder(key, from))
  if (own) return own[1] + key.slice(own[0].length)
  return renames.some(([, to]) => isUnder(key, to)) ? undefined : key
}

/** Each migration, with the component's name after it. That is empty once another has taken the name. */
function listSteps(migrations: readonly Migration[], component: string) {
  let name = component
  return migrations.map(({ renames = {}, values }) => {
    const before = name
    const all = Object.entries(renames)
    const isTaken = all.some(([from, to]) => to === before && !from.includes('.'))
    name = lookUp(renames, before) ?? (isTaken ? '' : before)
    const fields: Renames = all
      .filter(([from]) => from.startsWith(`${before}.`))
      .map(([from, to]) => [from.slice(before.length + 1), to])
    return { after: name, fields, change: lookUp(values, name) }
  })
}

export function upgradeBy(migrations: readonly Migration[]): GameUpgrade {
  const known = new Map<string, ReturnType<typeof listSteps>>()
  function stepsFor(component: string) {
    const steps = known.get(component) ?? listSteps(migrations, component)
    known.set(component, steps)
    return steps
  }

  return {
    nameOf: (component) => stepsFor(component).at(-1)?.after ?? component,
    fieldOf: (component, field) =>
      stepsFor(component).reduce<string | undefined>((key, { fields }) => key && renameField(fields, key), field),
    affects: (component) => stepsFor(component).some(({ fields, change }) => change || fields.length > 0),
    apply(component, values, seed) {
      for (const { fields, change } of stepsFor(component)) {
        // All at once, so that two fields can swap names.
        const moved = Object.entries(values).filter(([key]) => renameField(fields, key) !== key)
        for (const [key] of moved) delete values[key]
        for (const [key, value] of moved) {
          const name = renameField(fields, key)
          if (name !== undefined) values[name] = value
        }
        change?.(values, seed)
      }
    },
  }
}
