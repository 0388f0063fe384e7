import type { Kept, Population, Reference } from '@farfield/collective'
import { MisuseError } from '../errors'

export const nameLeaf = (population: Population, reference: Reference): string =>
  `${population.explain(reference).kind.name} ${population.textOf(reference)}`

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
