import { hashBytes } from '@farfield/base'
import { type StoredMemento, seedOf } from '@farfield/memento'
import type { Roster } from './nodes/roster'
import type { Realm } from './realm'

/** A sum, so that it makes no difference which of the mementos are in pages. */
export const hashMementos = (mementos: readonly StoredMemento[]): number =>
  mementos.reduce((sum, { key, holder = '', bytes }) => (sum + hashBytes(bytes, seedOf(key, holder))) >>> 0, 0)

/** Hashes the mementos, and the live and pinned leaves, in address order. Entity ids and caches play no part. */
export function hashState({ tree, store, leaves, active, absentees }: Realm): number {
  const { position, velocity, deviation, clocks } = leaves
  const columns = [...[position, velocity, deviation].flatMap((group) => Object.values(group)), clocks]
  tree.flush()
  let hash = (hashMementos(store.all()) + absentees.hash) >>> 0
  for (const [key, { mark }] of absentees.marks) hash = (hash + seedOf(key, mark)) >>> 0
  for (const key of absentees.awaited) hash = seedOf(hash, key)
  for (const { key, effect, amount } of absentees.effects) hash = seedOf(hash, key, effect.name, amount)
  for (const node of active
    .filter(({ live, pinnedLeaves }) => live + pinnedLeaves > 0)
    .sort((a, b) => (a.key < b.key ? -1 : 1))) {
    const { entities, epochs, pins } = node.roster as Roster
    const { species } = node
    entities.forEach((entity, slot) => {
      if (entity === 0 && pins[slot] === 0) return
      hash = seedOf(hash, node.key, slot, epochs[slot], pins[slot])
      if (entity === 0) return
      const kept = species.names.map((name, i) => species.toStored(name, species.columns[i][entity]))
      hash = seedOf(hash, ...columns.map((column) => column[entity]), ...kept)
    })
  }
  return hash
}
