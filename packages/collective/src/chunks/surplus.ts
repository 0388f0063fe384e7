// The ledger explains what is in memory, so what goes into a page or comes out of one is an entry too.

import type { Kept } from '../leaf'
import { generatedAt } from '../nodes/generation'
import { GroupNode } from '../nodes/group'
import { Hold } from '../nodes/hold'
import type { Node } from '../nodes/node'
import { AWAY, DEAD } from '../nodes/roster'
import type { Realm } from '../realm'

/** Calls `each` with what a leaf's slot generates and what the leaf is, wherever the node's memento has a say. */
function forEachStored(realm: Realm, node: Node, each: (generated: Kept | null, kept: Kept | null) => void): void {
  const { species, marks } = node
  for (let slot = 0; slot < marks.length; slot++) {
    if (node instanceof GroupNode && !node.holdsLeaves) {
      const first = node.first + slot * node.kind.member.leaves
      for (let index = first; marks[slot] === DEAD && index < first + node.sizeAt(slot); index++)
        each(generatedAt(realm, { root: node.root, index, epoch: 0, part: -1 }), null)
      continue
    }
    const roster = node.rosterNow()
    // A leaf that is away counts where it lives.
    if (!roster.isStored(slot) || marks[slot] === AWAY) continue
    const { root, part } = realm.roots.birthplaceOf(node.referenceAt(slot))
    const hasSlot = part < 0 && root.kinds.length > 0
    each(hasSlot ? species.generatedOf(roster, slot) : null, marks[slot] < DEAD ? species.keptOf(roster, slot) : null)
  }
}

export function enterSurplus(realm: Realm, node: Node, direction: 'in' | 'out'): void {
  const { leaf } = node.species
  if (leaf.conserve.length === 0 || node instanceof Hold) return
  forEachStored(realm, node, (generated, kept) => {
    if (direction === 'in') realm.ledger.enter('stored', leaf, generated, kept)
    else realm.ledger.enter('stored', leaf, kept, generated)
  })
}
