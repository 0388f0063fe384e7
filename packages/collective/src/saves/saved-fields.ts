import { FarfieldError, openSaved, type Saveable, type SavedData } from '@farfield/base'

type Plain = number | boolean | string | number[]

/** A section for some of an object's own numbers, flags, strings and lists of numbers. By default, all of those. */
export function savedFields<T extends object>(object: T, ...keys: (keyof T & string)[]): Saveable<SavedData> {
  const owner = object as Record<string, Plain>
  const isPlain = (value: unknown): boolean =>
    Array.isArray(value)
      ? value.every((item) => typeof item === 'number')
      : ['number', 'boolean', 'string'].includes(typeof value)
  const names = keys.length > 0 ? keys : Object.keys(object).filter((key) => isPlain(owner[key]))
  return {
    save() {
      const other = names.find((name) => !isPlain(owner[name]))
      if (other !== undefined) {
        throw new FarfieldError(
          `savedFields can't save "${other}", which is not a number, flag, string or list of numbers.`,
        )
      }
      const fields = structuredClone(Object.fromEntries(names.map((name) => [name, owner[name]])))
      return { format: 'fields', version: 1, fields }
    },
    load(saved) {
      const fields = openSaved(saved, 'fields', 1).get('fields')
      const present = names.filter((name) => fields.has(name))
      for (const name of present) {
        const { value } = fields.get(name)
        if (!isPlain(value) || typeof value !== typeof owner[name])
          fields.get(name).refuse(`like ${JSON.stringify(owner[name])}`)
      }
      for (const name of present) {
        const value = fields.get(name).value as Plain
        const current = owner[name]
        // Others may hold the list.
        if (Array.isArray(current)) Object.assign(current, value, { length: (value as number[]).length })
        else owner[name] = value
      }
    },
  }
}
