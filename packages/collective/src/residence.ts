// Roots come and go, but what is stored about them stays.
import { checkInteger, FarfieldError } from '@farfield/base'
import type { Reference } from './address'
import { passengersOf } from './cargo'
import type { Collective } from './definitions'
import { locateNow } from './inspect'
import { split } from './moves'
import { GroupNode } from './nodes/group'
import type { Realm } from './realm'

export function addRoot({ roots, tree, active }: Realm, kind: Collective, at: readonly number[], size: number): void {
  roots.checkKnown(kind)
  checkInteger(`The size of ${kind.name}`, size, 1, kind.leaves)
  const root = roots.rootAt(kind.name, at)
  if (root.isResident) throw new FarfieldError(`${root.key} was added already.`)
  if (size !== root.size) {
    tree.flush()
    if (root.hasMementos) {
      throw new FarfieldError(
        `${root.key} has mementos from when its size was ${root.size}, so that can't become ${size}.`,
      )
    }
    for (const node of active) if (node instanceof GroupNode && node.root === root) node.isGone = true
    Object.assign(root, { size, node: null })
  }
  root.isResident = true
  roots.resident = [...roots.resident, root]
}

/** Catching a leaf up runs the game's code, which may end it. */
function setFree(realm: Realm, reference: Reference): void {
  if (locateNow(realm, reference)) split(realm, reference)
}

/** Pinned leaves, and those that joined from elsewhere, split off and stay. */
export function removeRoot(realm: Realm, kind: Collective, at: readonly number[]): void {
  const { roots, leaves, active } = realm
  const root = roots.rootAt(kind.name, at)
  if (!root.isResident) throw new FarfieldError(`${root.key} can't be removed, since it isn't resident.`)
  // First, so that no listener can pin or join anything in it.
  root.isResident = false
  roots.resident = roots.resident.filter((other) => other !== root)
  const guests = [...root.hosts].sort().flatMap((host) => passengersOf(realm, host))
  root.hosts.clear()
  for (const { node, slot } of guests) setFree(realm, node.referenceAt(slot))
  for (const node of active.filter((each) => each instanceof GroupNode && each.root === root)) {
    const roster = node.rosterNow()
    node.isWanted = false
    for (let slot = 0; slot < node.marks.length; slot++) {
      if (roster.pins[slot] > 0) setFree(realm, node.referenceAt(slot))
      else if (roster.entities[slot] !== 0) leaves.fold(node, slot, 'unloaded')
    }
    node.granted = 0
  }
}
