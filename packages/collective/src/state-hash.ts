import { hashBytes } from '@farfield/base'
import { seedOf } from '@farfield/memento'
import type { Roster } from './nodes/roster'
import type { Realm } from './realm'

/** Hashes the mementos, and the live and pinned leaves, in address order. Entity ids and caches play no part. */
export function hashState({ tree, store, leaves, active }: Realm): number {
  const { position, velocity, deviation, clocks } = leaves
  const columns = [...[position, velocity, deviation].flatMap((group) => Object.values(group)), clocks]
  let hash = 0
  tree.flush()
  for (const { key, holder = '', bytes } of store.all()) hash = hashBytes(bytes, seedOf(hash, key, holder))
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
