import { seedOf } from '@farfield/memento'
import type { Node } from './group'
import type { Leaves } from './leaves'
import type { Tree } from './tree'

/** Hashes the mementos and the live leaves in address order. Entity ids and caches play no part. */
export function hashState(tree: Tree, leaves: Leaves, active: readonly Node[]): number {
  const { position, velocity, deviation, clocks, kept } = leaves
  const columns = [...[position, velocity, deviation].flatMap((group) => Object.values(group)), clocks, ...kept]
  let hash = 0
  tree.store()
  tree.mementos.forEach((mementos, depth) => {
    for (const [first, bytes] of [...mementos].sort(([a], [b]) => a - b)) {
      hash = bytes.reduce((sum, byte) => seedOf(sum, byte), seedOf(hash, depth, first))
    }
  })
  for (const node of [...active].sort((a, b) => a.first - b.first)) {
    node.roster?.entities.forEach((entity, slot) => {
      if (entity !== 0) hash = seedOf(hash, node.first + slot, ...columns.map((column) => column[entity]))
    })
  }
  return hash
}
