// What a game's systems ask about a live leaf, by its entity.
import { FarfieldError } from '@farfield/base'
import type { Collective } from './definitions'
import { motionOf } from './inspect'
import { relocate } from './moves'
import { freeAnchor } from './nodes/anchor'
import { GroupNode } from './nodes/group'
import type { Node } from './nodes/node'
import { NEVER } from './nodes/roster'
import { Straggler } from './nodes/straggler'
import type { Realm } from './realm'

export function holderOf({ leaves }: Realm, entity: number): Node {
  const node = leaves.holders[entity]
  if (!node) throw new FarfieldError(`Entity ${entity} is not a live leaf of this population.`)
  return node
}

export function place(realm: Realm, entity: number): number {
  const { leaves, time } = realm
  const node = holderOf(realm, entity)
  const slot = leaves.slots[entity]
  const splits =
    node.species.leaf.pastStray === 'split' && leaves.hasStrayed(entity, node) && node.roster?.foldsAt[slot] === NEVER
  const shown = leaves.place(entity, node, slot, realm.now, !splits)
  if (splits) relocate(realm, { node, slot }, freeAnchor(motionOf(realm, { node, slot }), time.now))
  return shown
}

function ancestorOf(node: GroupNode | null, kind: Collective): GroupNode | null {
  return !node || node.kind === kind ? node : ancestorOf(node.parent, kind)
}

export function groupOf(realm: Realm, entity: number, kind: Collective): GroupNode {
  const holder = holderOf(realm, entity)
  let group = ancestorOf(holder instanceof GroupNode ? holder : (holder as Straggler).group, kind)
  if (!group && holder instanceof Straggler && holder.birthplace.root.kinds.length > 0) {
    group = ancestorOf(realm.tree.holderEvenIfDead(holder.birthplace.root, holder.birthplace.index), kind)
  }
  if (!group) throw new FarfieldError(`Entity ${entity} is in no ${kind.name}.`)
  group.poseAt(realm.now)
  return group
}
