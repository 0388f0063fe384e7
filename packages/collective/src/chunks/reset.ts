// A reset can't reach into pages, so it makes them void, and mends what in memory pointed into them.
import { GroupNode } from '../nodes/group'
import { Hold } from '../nodes/hold'
import { AWAY, RETIRED } from '../nodes/roster'
import { Straggler } from '../nodes/straggler'
import type { Realm } from '../realm'
import { keyAt } from '../roots'

/** Before the mementos in memory are forgotten: a slot whose leaf is in a page is as good as retired. */
export function retireAbsentees({ absentees, ledger, roots, store, tree }: Realm): void {
  tree.flush()
  for (const { key } of store.all()) {
    const node = tree.nodeAt(key)
    if (!(node instanceof Hold || (node instanceof GroupNode && node.holdsLeaves))) continue
    const roster = node.rosterNow()
    node.marks.forEach((mark, slot) => {
      if (mark !== AWAY || store.get(keyAt(roots.birthplaceOf(node.referenceAt(slot))))) return
      node.mark(slot, RETIRED)
      if (node instanceof GroupNode)
        ledger.enter('forgotten', node.species.leaf, node.species.generatedOf(roster, slot), null)
    })
  }
  absentees.clear()
  tree.dropHolds()
}

/** Afterwards: the stragglers that were spared keep their birth slots, although no page says so any more. */
export function voidPages({ absentees, ledger, store, tree }: Realm): void {
  absentees.clear()
  absentees.resets++
  for (const account of ledger.accounts.values()) {
    account.forgotten += account.stored
    account.stored = 0
  }
  for (const { key } of store.all()) {
    const node = tree.nodeAt(key)
    if (!(node instanceof Straggler)) continue
    if (node.birthplace.part >= 0) absentees.orphans.add(key)
    else if (node.birthplace.root.isPagedOut) absentees.marks.set(key, { mark: AWAY, isPart: false })
  }
}
