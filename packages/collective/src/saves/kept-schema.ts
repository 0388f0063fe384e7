// How a kind's kept fields were laid out when they were saved, and how to read them as they are now.
import { FarfieldError, type SavedData, type SavedValue, type Upgrade } from '@farfield/base'
import { loadMemento, type MementoValues } from '@farfield/memento'
import type { EnumField } from '@farfield/soa'
import type { Leaf } from '../leaf'

function optionsOf({ kept }: Leaf): Record<string, readonly string[]> {
  const enums = Object.entries(kept.fields).filter(([, field]) => field.standsFor === 'option')
  return Object.fromEntries(enums.map(([name, field]) => [name, (field as EnumField<string>).options]))
}

export const saveSchema = (leaf: Leaf): SavedData => ({
  component: leaf.kept.name,
  memento: leaf.codec.save(),
  options: optionsOf(leaf),
  reach: [leaf.radius, leaf.stray, leaf.coast],
})

type Schema = ReturnType<typeof readSchema>

export type SchemaOf = (leaf: Leaf) => Schema

/** Reads each kind's schema when it is first needed, since a save need have only the kinds that it uses. */
export function schemasOf(kinds: SavedValue, upgrade: Upgrade): SchemaOf {
  const schemas = new Map<Leaf, Schema>()
  return (leaf) => {
    if (!schemas.has(leaf)) schemas.set(leaf, readSchema(leaf, kinds.get(leaf.name), upgrade))
    return schemas.get(leaf) as Schema
  }
}

function readSchema(leaf: Leaf, saved: SavedValue, upgrade: Upgrade) {
  const component = saved.get('component').text()
  const options = saved.get('options')
  const oldOptions = new Map(
    options.keys().map((name) => [
      name,
      options
        .get(name)
        .list()
        .map((option) => option.text()),
    ]),
  )
  const newOptions = new Map(Object.entries(optionsOf(leaf)))

  function toCurrent(name: string, value: unknown): unknown {
    const choices = newOptions.get(name)
    if (!choices) return typeof value === 'boolean' ? Number(value) : value
    if (choices.includes(value as string)) return choices.indexOf(value as string)
    throw new FarfieldError(`${leaf.kept.name}.${name} is ${JSON.stringify(value)}, which is not one of its options.`)
  }

  return {
    codec: loadMemento(saved.get('memento').value),
    isCurrent: !upgrade.affects(component) && JSON.stringify(saved.value) === JSON.stringify(saveSchema(leaf)),
    /** Drops the fields that are no longer kept, and checks that the rest can be. */
    convert(changes: Readonly<Record<string, unknown>>, seed: number, key: string): Partial<MementoValues> {
      const values = Object.fromEntries(
        Object.entries(changes).map(([name, value]) => [
          name,
          (typeof value === 'number' ? oldOptions.get(name)?.[value] : undefined) ?? value,
        ]),
      )
      upgrade.apply(component, values, seed)
      const converted: MementoValues = {}
      try {
        for (const [name, value] of Object.entries(values)) {
          if (value === undefined || !Object.hasOwn(leaf.codec.fields, name)) continue
          converted[name] = toCurrent(name, value) as number
          leaf.codec.settle(name, converted[name])
        }
      } catch (error) {
        if (!(error instanceof FarfieldError)) throw error
        throw new FarfieldError(
          `A saved ${leaf.name} at ${key} no longer fits. ${error.message} Convert it in a migration.`,
        )
      }
      return converted
    },
  }
}
