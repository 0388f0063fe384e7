import type { Upgrade } from '@farfield/base'

/** What changed from one version of a game to the next. Adding, removing and reordering fields need none. */
export interface Migration {
  /** From old name to new: `Hull: 'Airframe'` for a component, and `'Hull.hp': 'health'` for a field. */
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

export function upgradeBy(migrations: readonly Migration[]): Upgrade {
  /** Each migration, with the component's name before and after it. */
  function stepsFor(component: string) {
    let name = component
    return migrations.map((migration) => {
      const before = name
      name = lookUp(migration.renames, before) ?? before
      const fields = Object.entries(migration.renames ?? {}).filter(([from]) => from.startsWith(`${before}.`))
      return {
        after: name,
        fields: fields.map(([from, to]) => [from.slice(before.length + 1), to]),
        change: lookUp(migration.values, name),
      }
    })
  }

  return {
    nameOf: (component) => stepsFor(component).at(-1)?.after ?? component,
    affects: (component) => stepsFor(component).some(({ fields, change }) => change || fields.length > 0),
    apply(component, values, seed) {
      for (const { fields, change } of stepsFor(component)) {
        // All at once, so that two fields can swap names. A vector's parts go with it.
        const moved = Object.entries(values).flatMap(([key, value]) => {
          const [from, to] = fields.find(([from]) => key === from || key.startsWith(`${from}.`)) ?? []
          if (from === undefined) return []
          delete values[key]
          return [[to + key.slice(from.length), value]]
        })
        Object.assign(values, Object.fromEntries(moved))
        change?.(values, seed)
      }
    },
  }
}
