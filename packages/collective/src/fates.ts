// How a leaf's life ends.
import { textOf } from './address'
import { unburdenCarrier } from './cargo'
import { snapshotOf } from './inspect'
import type { Kept } from './leaf'
import { Hold, holdKeyOf } from './nodes/hold'
import type { Node } from './nodes/node'
import { AWAY, DEAD, RETIRED, type Roster } from './nodes/roster'
import { Straggler } from './nodes/straggler'
import type { Realm } from './realm'
import { addressAt } from './roots'
import type { Spot } from './tree'

type Fate = 'died' | 'retired' | 'forgotten'

export const keyOf = ({ roots }: Realm, { node, slot }: Spot): string =>
  textOf(addressAt(roots.birthplaceOf(node.referenceAt(slot))))

/** Ends whatever is still inside a leaf. Listeners may let some out, or put more in, so it looks afresh each time. */
export function removeCargo(realm: Realm, carrier: string, fate: Fate): void {
  const { store, tree } = realm
  while (store.heldBy(carrier).length > 0) {
    tree.flush()
    const [first] = store.heldBy(carrier)
    if (first) remove(realm, tree.locateKey(first.key) as Spot, fate)
  }
  realm.absentees.adoptPartsOf(carrier)
  tree.drop(holdKeyOf(carrier))
}

function clearPins(node: Node, slot: number): void {
  const { pins } = node.roster as Roster
  if (pins[slot] > 0) node.pinnedLeaves--
  pins[slot] = 0
}

interface Removal {
  /** What a listener is shown of a leaf that an effect killed. */
  lastValues?: Kept
  /** Set when something else is already removing the leaf's entity. */
  isDespawning?: boolean
}

export function remove(realm: Realm, spot: Spot, fate: Fate, { lastValues, isDespawning = false }: Removal = {}): void {
  const { tree, events, leaving } = realm
  const { node, slot } = spot
  const leaf = snapshotOf(realm, spot)
  const key = keyOf(realm, spot)
  const mark = fate === 'died' ? DEAD : RETIRED
  const home = node instanceof Straggler ? tree.homeOf(node.birthplace) : null
  if (!(node instanceof Hold)) realm.ledger.enter(fate, leaf.kind, leaf.kept, null)
  if (home?.node.marks[home.slot] === AWAY) home.node.mark(home.slot, mark)
  if (node instanceof Straggler) realm.absentees.noteEnd(node.birthplace, mark)
  unburdenCarrier(realm, node)
  node.mark(slot, mark)
  clearPins(node, slot)
  leaving.set(leaf.reference, leaf)
  try {
    if (leaf.entity !== 0) realm.leaves.release(node, slot, fate, isDespawning)
    if (fate === 'died') events.defer(events.death.tell({ ...leaf, kept: lastValues ?? leaf.kept }))
    if (fate === 'forgotten') events.defer(events.forget.tell(leaf.reference))
    removeCargo(realm, key, fate)
  } finally {
    leaving.delete(leaf.reference)
  }
}
