// Dropping mementos: on expiry, for the byte budget, and in a reset.
import type { StoredMemento } from '@farfield/memento'
import type { Reference } from './address'
import { partsInside, passengersOf } from './cargo'
import { retireAbsentees, voidPages } from './chunks/reset'
import { keyOf, remove, removeCargo } from './fates'
import { generatedAt } from './nodes/generation'
import { GroupNode } from './nodes/group'
import { AWAY, DEAD, PRESENT, RETIRED, type Roster } from './nodes/roster'
import { Straggler } from './nodes/straggler'
import type { Realm } from './realm'
import type { Spot } from './tree'

/** Whether a leaf, or anything inside it, must stay. */
function isSpared(realm: Realm, spot: Spot, isReset: boolean): boolean {
  const { node, slot } = spot
  if ((node.roster as Roster).pins[slot] > 0 || !(isReset || node.species.leaf.forget)) return true
  return passengersOf(realm, keyOf(realm, spot)).some((passenger) => isSpared(realm, passenger, isReset))
}

/** The parts come back with their carrier, whatever became of them. */
function tellRestored(realm: Realm, reference: Reference): void {
  const { events, roots } = realm
  for (const each of [reference, ...partsInside(realm, roots.birthplaceOf(reference))])
    events.defer(events.forget.tell(each))
}

function restoreSlot(realm: Realm, node: GroupNode, roster: Roster, slot: number): void {
  const { ledger, leaves } = realm
  const { species } = node
  const reference = node.referenceAt(slot)
  if (node.marks[slot] < DEAD) removeCargo(realm, keyOf(realm, { node, slot }), 'forgotten')
  const mark = node.marks[slot]
  // The cargo's listeners may have moved it, pinned it or restored it.
  if (mark === AWAY || node.isGone || roster.pins[slot] > 0 || !roster.isStored(slot)) return
  if (mark === RETIRED) ledger.born++
  ledger.enter(
    'forgotten',
    species.leaf,
    mark < DEAD ? species.keptOf(roster, slot) : null,
    species.generatedOf(roster, slot),
  )
  node.mark(slot, PRESENT)
  node.generate(roster, slot, roster.epochs[slot])
  roster.refilledAt = Number.NaN
  if (roster.entities[slot] !== 0) leaves.release(node, slot, 'forgotten')
  tellRestored(realm, reference)
}

/** Brings back the collectives that were wiped out. */
function restoreMembers(realm: Realm, node: GroupNode): void {
  const { root } = node
  for (let slot = 0; slot < node.marks.length && !node.isGone; slot++) {
    if (node.marks[slot] !== DEAD) continue
    const first = node.first + slot * node.kind.member.leaves
    const indices = Array.from({ length: node.sizeAt(slot) }, (_, i) => first + i)
    node.mark(slot, PRESENT)
    for (const index of root.leaf.conserve.length > 0 ? indices : []) {
      realm.ledger.enter('forgotten', root.leaf, null, generatedAt(realm, { root, index, epoch: 0, part: -1 }))
    }
    for (const index of indices) tellRestored(realm, root.referenceTo(index))
  }
}

function forget(realm: Realm, { key }: StoredMemento, isReset: boolean): void {
  const node = realm.store.get(key) && realm.tree.nodeAt(key)
  // What is inside a leaf goes with it.
  if (!node || node.isInside) return
  if (node instanceof GroupNode && !node.holdsLeaves) restoreMembers(realm, node)
  else {
    const roster = node.rosterNow()
    for (let slot = 0; slot < node.marks.length && !node.isGone; slot++) {
      const mark = node.marks[slot]
      if (mark === AWAY || !roster.isStored(slot) || (mark < DEAD && isSpared(realm, { node, slot }, isReset))) continue
      if (node instanceof Straggler) remove(realm, { node, slot }, 'forgotten')
      else restoreSlot(realm, node as GroupNode, roster, slot)
    }
  }
  realm.tree.flush()
}

export function forgetDue(realm: Realm): void {
  const { store, tree, time } = realm
  realm.hasOverdue = false
  tree.flush()
  for (let due = store.nextToForget(time.now); due; due = store.nextToForget(time.now)) {
    try {
      forget(realm, due, false)
    } finally {
      // What was spared stays until its node next changes.
      const left = store.get(due.key)
      if (left) store.set({ ...left, expiresAt: undefined, forgettableSince: undefined })
    }
  }
}

export function reset(realm: Realm): void {
  const { store, tree, leaves } = realm
  for (const { node, slot } of leaves.listLive()) {
    if (leaves.catchUp(node.roster as Roster, slot) !== 0) leaves.keep(node, slot)
  }
  if (realm.roots.chunks) retireAbsentees(realm)
  // The first pass sends stragglers home as retired, and the second brings those back.
  for (let pass = 0; pass < 2; pass++) {
    tree.flush()
    for (const memento of store.all()) forget(realm, memento, true)
  }
  if (realm.roots.chunks) voidPages(realm)
  realm.events.defer(realm.events.reset.tell())
}
