// Roots come and go, but what is stored about them stays.
import { checkInteger, FarfieldError } from '@farfield/base'
import type { Collective } from './definitions'
import { split } from './moves'
import { GroupNode } from './nodes/group'
import { LONG_AGO } from './nodes/roster'
import { Straggler } from './nodes/straggler'
import type { Realm } from './realm'

export function addRoot({ roots, tree }: Realm, kind: Collective, at: readonly number[], size: number): void {
  roots.checkKnown(kind)
  checkInteger(`The size of ${kind.name}`, size, 1, kind.leaves)
  const root = roots.rootAt(kind.name, at)
  if (root.isResident) throw new FarfieldError(`${root.key} was added already.`)
  if (size !== root.size) {
    tree.flush()
    if (Object.values(root.tally).some(Boolean)) {
      throw new FarfieldError(
        `${root.key} has mementos from when its size was ${root.size}, so that can't become ${size}.`,
      )
    }
    Object.assign(root, { size, node: null })
  }
  root.isResident = true
  roots.resident = [...roots.resident, root]
}

/** Pinned leaves, and those that joined from elsewhere, split off and stay. */
export function removeRoot(realm: Realm, kind: Collective, at: readonly number[]): void {
  const { roots, leaves, tree } = realm
  const root = roots.rootAt(kind.name, at)
  if (!root.isResident) throw new FarfieldError(`${root.key} can't be removed, since it isn't resident.`)
  for (const node of [...realm.active]) {
    if (node instanceof Straggler && node.group?.root === root && node.living > 0) split(realm, node.referenceAt())
    if (!(node instanceof GroupNode) || node.root !== root) continue
    const roster = node.rosterNow()
    for (let slot = 0; slot < node.size; slot++) {
      if (roster.pins[slot] > 0) split(realm, node.referenceAt(slot))
      else if (roster.entities[slot] !== 0) leaves.fold(node, slot, 'unloaded')
    }
    Object.assign(node, {
      isActive: false,
      isWanted: false,
      isWatched: false,
      granted: 0,
      watchedUntil: LONG_AGO,
      staysFoldedUntil: LONG_AGO,
    })
    realm.active.splice(realm.active.indexOf(node), 1)
    realm.restartForgetting(node)
  }
  root.isResident = false
  roots.resident = roots.resident.filter((other) => other !== root)
  tree.flush()
}
