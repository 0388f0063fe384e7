// Kept values as text. They may be nested, and of any field type.
import { FarfieldError } from '@farfield/base'
import type { Collective, Kept, Leaf, Population } from '@farfield/collective'
import { type Field, storageOf } from '@farfield/soa'
import { formatField, formatValue } from '../format'
import type { Table } from '../subject'

const ABSENT = '–'

const isNested = (value: unknown): value is Kept => typeof value === 'object' && value !== null && !Array.isArray(value)

/** A link below −1 is to an entity that is no leaf. */
function linkOf(population: Population, link: number): string {
  if (link < 0) return link === -1 ? 'none' : 'an entity'
  try {
    return population.textOf(link)
  } catch (error) {
    if (error instanceof FarfieldError) return `reference ${link}`
    throw error
  }
}

function textOf(population: Population, value: unknown, field: Field | undefined): string {
  if (isNested(value)) return formatValue(field?.coordinates ? Object.values(value) : 'yes')
  const isLink = typeof value !== 'string' && (field?.standsFor === 'address' || field?.holdsHandles)
  return isLink ? linkOf(population, Number(value)) : formatField(value, field)
}

/** By path, such as `Purse.coins`. A vector is one entry, and so is a tag. */
function flatten(population: Population, kind: Leaf | Collective, kept: Kept) {
  /** `exact` tells apart values whose texts are rounded or cut short. */
  const texts = new Map<string, { text: string; exact: string }>()
  // A leaf keeps whatever is attached to it, which its kind may not list.
  const components = [...kind.components, ...storageOf(population.world).components]
  const fieldsOf = (part: object | undefined) => (part && 'fields' in part ? part.fields : {}) as Record<string, Field>
  const alone = fieldsOf(kind.kept)

  function add(path: string, value: unknown, field: Field | undefined, fields: Record<string, Field> = {}): void {
    const inner = isNested(value) && !field ? Object.entries(value) : []
    const exact = String(isNested(value) ? Object.values(value) : value)
    if (inner.length === 0) texts.set(path, { text: textOf(population, value, field), exact })
    for (const [key, each] of inner) {
      const isRelation = key === 'targets' && Array.isArray(each)
      if (isRelation) texts.set(path, { text: formatValue(each, (link) => linkOf(population, Number(link))), exact })
      else add(`${path}.${key}`, each, fields[key])
    }
  }

  for (const [key, value] of Object.entries(kept))
    add(key, value, alone[key], fieldsOf(components.find(({ name }) => name === key)))
  return texts
}

/** Each path that either has, with its text in both. */
function compare(population: Population, kind: Leaf | Collective, old: Kept, kept: Kept) {
  const [before, after] = [old, kept].map((each) => flatten(population, kind, each))
  return [...new Set([...after.keys(), ...before.keys()])].map((path) => {
    const [was, is] = [before.get(path), after.get(path)]
    return { path, was: was?.text ?? ABSENT, is: is?.text ?? ABSENT, isSame: was?.exact === is?.exact }
  })
}

export function keptTable(population: Population, kind: Leaf | Collective, kept: Kept, generated: Kept | null): Table {
  // The one optional component of a settlement or a party is its checkpoint, which isn't the game's.
  const optional = 'isTended' in kind && kind.isTended ? [] : kind.optional
  const neverHad = optional.filter(({ name }) => !(name in kept || name in (generated ?? {})))
  const rows = [
    ...compare(population, kind, generated ?? {}, kept).map(({ path, was, is, isSame }) => [
      path,
      is,
      isSame ? '=' : was,
    ]),
    ...neverHad.map(({ name }) => [name, ABSENT, '=']),
  ]
  if (generated) return { title: 'Kept', head: ['now', 'generated'], rows }
  return { title: 'Kept', head: ['now'], rows: rows.map(([path, now]) => [path, now]) }
}

export const describeChange = (population: Population, kind: Leaf, before: Kept, after: Kept): string =>
  compare(population, kind, before, after)
    .filter(({ isSame }) => !isSame)
    .map(({ path, was, is }) => `${path} ${was} → ${is}`)
    .sort()
    .join(', ') || 'touched'
