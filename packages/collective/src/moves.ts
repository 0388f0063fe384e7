// How a leaf comes to live away from where it was born.
import { FarfieldError } from '@farfield/base'
import type { Reference } from './address'
import { unburdenCarrier } from './cargo'
import { keyOf } from './fates'
import { carrierOf, locateNow, motionOf, snapshotOf } from './inspect'
import type { Kept, Leaf } from './leaf'
import { type Anchor, freeAnchor, type Motion } from './nodes/anchor'
import type { GroupNode } from './nodes/group'
import { Hold } from './nodes/hold'
import type { Node } from './nodes/node'
import { AWAY, NEVER, type Roster } from './nodes/roster'
import { Straggler } from './nodes/straggler'
import type { Realm } from './realm'
import { keyAt } from './roots'
import type { Spot } from './tree'

export function checkNotStored({ roots, absentees }: Realm, reference: Reference): void {
  const birthplace = roots.birthplaceOf(reference)
  if (absentees.has(birthplace))
    throw new FarfieldError(
      `${keyAt(birthplace)} is stored with a chunk that isn't loaded, where only effects reach it.`,
    )
}

export function locateLiving(realm: Realm, reference: Reference): Spot {
  const spot = locateNow(realm, reference)
  if (spot) return spot
  checkNotStored(realm, reference)
  throw new FarfieldError(`${keyAt(realm.roots.birthplaceOf(reference))} is dead or retired. Check with inspect first.`)
}

/** Gives a leaf a node of its own, and leaves its slot claimed. A live one keeps its entity. */
function detach(realm: Realm, { node, slot }: Spot, anchor: Anchor): Straggler {
  const from = node.roster as Roster
  const straggler = realm.tree.keep(new Straggler(realm, realm.roots.birthplaceOf(node.referenceAt(slot)), anchor))
  const to = straggler.rosterNow()
  const entity = from.entities[slot]
  to.values.set(from.values.subarray(slot * from.fields, (slot + 1) * from.fields))
  for (const name of node.species.listNames) {
    if (from.lists[slot][name] !== from.generatedLists[slot][name])
      to.lists[0] = { ...to.lists[0], [name]: from.lists[slot][name] }
  }
  if (node instanceof Hold) {
    realm.ledger.born++
    realm.ledger.enter('born', node.species.leaf, null, node.species.keptOf(from, slot))
  }
  node.mark(slot, AWAY)
  if (node.isActive) inherit(realm, straggler, node)
  if (from.pins[slot] > 0) {
    to.pins[0] = from.pins[slot]
    from.pins[slot] = 0
    straggler.pinnedLeaves++
    node.pinnedLeaves--
  }
  if (entity === 0) return straggler
  to.dwellsUntil[0] = straggler.lastDwellEnds = from.dwellsUntil[slot]
  realm.leaves.unbind(node, slot)
  realm.leaves.bind(straggler, 0, entity)
  node.granted = Math.max(node.granted - 1, 0)
  node.wanted = Math.max(node.wanted - 1, 0)
  straggler.granted = 1
  return straggler
}

function inherit(realm: Realm, straggler: Straggler, { isSeen, isWanted, significance, staysFoldedUntil }: Node): void {
  realm.activate(straggler)
  Object.assign(straggler, { isSeen, isWanted, significance, staysFoldedUntil })
}

export function relocate(realm: Realm, spot: Spot, anchor: Anchor): Straggler {
  const { tree, leaves } = realm
  unburdenCarrier(realm, spot.node)
  const straggler = spot.node instanceof Straggler ? spot.node : detach(realm, spot, anchor)
  const roster = straggler.roster as Roster
  straggler.moveTo(anchor)
  tree.markDirty(straggler)
  if (roster.entities[0] !== 0 && anchor.to !== 'carrier') {
    straggler.easing = 0
    roster.foldsAt[0] = NEVER
    leaves.settleIn(roster.entities[0], straggler)
  }
  tree.flush()
  return straggler
}

/** A part needs a node of its own to be pinned, or to carry others. It stays where it is. */
export function ownSpot(realm: Realm, spot: Spot): Spot {
  if (!(spot.node instanceof Hold)) return spot
  return { node: relocate(realm, spot, { to: 'carrier', holder: keyAt(spot.node.carrier) }), slot: 0 }
}

export function split(realm: Realm, reference: Reference, motion?: Motion): void {
  const spot = locateLiving(realm, reference)
  relocate(realm, spot, freeAnchor(motion ?? snapshotOf(realm, spot), realm.time.now))
}

export function board(realm: Realm, reference: Reference, carrier: Reference): void {
  for (
    let outer: Reference | null = carrier;
    outer !== null;
    outer = carrierOf(realm, locateLiving(realm, outer).node)
  ) {
    if (outer === reference)
      throw new FarfieldError(`${keyAt(realm.roots.birthplaceOf(reference))} would be inside itself.`)
  }
  const spot = locateLiving(realm, reference)
  const host = ownSpot(realm, locateLiving(realm, carrier))
  realm.tree.touch(host)
  const passenger = relocate(realm, spot, { to: 'carrier', holder: keyOf(realm, host) })
  if (passenger.live > 0) realm.leaves.fold(passenger, 0, 'joined')
}

export function joinGroup(realm: Realm, reference: Reference, { root, first, holdsLeaves, key }: GroupNode): void {
  const spot = locateLiving(realm, reference)
  if (!root.isResident) throw new FarfieldError(`${key} can't be joined, since its root isn't resident.`)
  const group = holdsLeaves ? realm.tree.holderAt(root, first) : null
  if (!group) throw new FarfieldError(`${key} can't be joined, since it holds no leaves.`)
  const { position } = spot.node.isInside ? snapshotOf(realm, spot) : motionOf(realm, spot)
  const pose = group.poseAt(realm.time.now)
  const { basis } = group.rosterNow().frame.update(group, pose, realm.time.now)
  const [dx, dy, dz] = [position.x - pose.x, position.y - pose.y, position.z - pose.z]
  const distance = Math.sqrt(dx * dx + dy * dy + dz * dz)
  if (distance > pose.radius) {
    throw new FarfieldError(
      `${keyOf(realm, spot)} is ${distance} from the centre of ${key}, but must be within ${pose.radius} to join.`,
    )
  }
  const [x, y, z] = [0, 3, 6].map((at) => basis[at] * dx + basis[at + 1] * dy + basis[at + 2] * dz)
  relocate(realm, spot, { to: 'group', holder: key, offset: { x, y, z } })
}

/** Checks a new leaf, and returns the function that brings it to life. */
export function prepareBirth(realm: Realm, kind: Leaf, motion: Motion, given: Partial<Kept>): () => Reference {
  const { roots, tree, ledger } = realm
  roots.checkKnown(kind)
  const root = roots.rootAt(kind.name, [])
  const straggler = new Straggler(
    realm,
    { root, index: root.size, epoch: 0, part: -1 },
    freeAnchor(motion, realm.time.now),
  )
  const roster = straggler.rosterNow()
  const { values, lists } = straggler.species.settleAll(roster, 0, {
    ...straggler.species.keptOf(roster, 0),
    ...given,
  } as Kept)
  return () => {
    roster.values.set(values)
    roster.lists[0] = lists
    root.size++
    ledger.born++
    ledger.enter('born', kind, null, straggler.species.keptOf(roster, 0))
    // The tree isn't given the node, so that making many leaves fills no cache.
    tree.markDirty(straggler)
    tree.flush()
    return straggler.referenceAt()
  }
}
