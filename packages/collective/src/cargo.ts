// What is inside a leaf: the parts that were born there, and the passengers that joined it.
import type { Reference } from './address'
import { carrierOf } from './inspect'
import type { Node } from './nodes/node'
import { DEAD } from './nodes/roster'
import type { Realm } from './realm'
import { type Birthplace, keyAt } from './roots'
import type { Spot } from './tree'

export function passengersOf({ store, tree }: Realm, carrier: string): Spot[] {
  return store.heldBy(carrier).flatMap(({ key }) => tree.locateKey(key) ?? [])
}

export function partsInside({ tree }: Realm, carrier: Birthplace): Reference[] {
  if (carrier.part >= 0 || !carrier.root.leaf.parts) return []
  const hold = tree.holdOf(carrier)
  const { marks } = hold.rosterNow()
  return [...marks.keys()].filter((slot) => marks[slot] < DEAD).map((slot) => hold.referenceAt(slot))
}

export function carriedBy(realm: Realm, reference: Reference): Reference[] {
  const birthplace = realm.roots.birthplaceOf(reference)
  if (!realm.leaving.has(reference) && !realm.tree.locate(reference)) return []
  const passengers = passengersOf(realm, keyAt(birthplace)).map(({ node, slot }) => node.referenceAt(slot))
  return [...partsInside(realm, birthplace), ...passengers]
}

/** Call it as a passenger leaves or loses its pin, which may have been all that kept its carrier from being forgotten. */
export function unburdenCarrier(realm: Realm, passenger: Node): void {
  let node: Node | undefined = passenger
  while (node?.isInside) node = realm.tree.locate(carrierOf(realm, node) as Reference)?.node
  if (node && node !== passenger) realm.restartForgetting(node)
}
