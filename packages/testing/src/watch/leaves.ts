import type { Kept, Population, Reference } from '@farfield/collective'
import { MisuseError } from '../errors'

export function nameLeaf(population: Population, reference: Reference): string {
  const { at, path, epoch } = population.addressOf(reference)
  const place = at.length > 0 ? ` of (${at.join(', ')})` : ''
  return `${population.explain(reference).kind.name} ${path.join('/')}${place}${epoch > 0 ? ` in epoch ${epoch}` : ''}`
}

const MOST_LEAVES = 100_000

export function referencesOf(name: string, population: Population): Reference[] {
  const { total } = population.census()
  if (total <= MOST_LEAVES) return [...population.references()]
  throw new MisuseError(`The laws recount every leaf, but ${name} has ${total}. Pass a size of at most ${MOST_LEAVES}.`)
}

/** A reset voids pages without telling of each leaf in them. */
export function forgetStored(population: Population, notes: Set<Reference> | Map<Reference, unknown>): void {
  for (const reference of notes.keys()) if (population.explain(reference).status === 'stored') notes.delete(reference)
}

/** By a path such as `coins` or `Purse.coins`. */
export const valueAt = (kept: Kept | null | undefined, path: string): unknown =>
  path.split('.').reduce<unknown>((owner, key) => (owner as Kept | undefined)?.[key], kept)
