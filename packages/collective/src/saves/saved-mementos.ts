import { FarfieldError } from '@farfield/base'
import type { StoredMemento } from '@farfield/memento'
import { parseAddress } from '../address'
import { carrierOf } from '../inspect'
import type { Leaf } from '../leaf'
import { addTally } from '../ledger'
import { unpackAnchor } from '../nodes/anchor'
import { GroupNode } from '../nodes/group'
import type { Node } from '../nodes/node'
import { Straggler } from '../nodes/straggler'
import type { Realm } from '../realm'
import type { Schema } from './kept-schema'

export type SchemaOf = (leaf: Leaf) => Schema

/** Packs a memento again, if its kind's fields have changed since. */
function repack({ roots }: Realm, memento: StoredMemento, schemaOf: SchemaOf): StoredMemento {
  const { key, bytes, holder } = memento
  const isHold = key.endsWith('+')
  const address = parseAddress(isHold ? key.slice(0, -1) : key)
  const root = roots.rootAt(address.kind, address.at)
  const below = address.path.length - Math.max(root.kinds.length, 1)
  const leaf = isHold || below > 0 ? root.leaf.parts?.kind : root.leaf
  if (below < -1 || !leaf || schemaOf(leaf).isCurrent) return memento
  const { codec, convert } = schemaOf(leaf)
  const isStraggler = below >= 0 && !isHold
  const rest = isStraggler ? unpackAnchor(key, bytes, holder).rest : bytes
  const members = codec.unpack(rest).map((member) => {
    const path = isStraggler ? address.path : [...address.path, member.slot]
    const { seed } = root.drawAt(path, address.epoch || (member.epoch ?? 0))
    return member.changes ? { ...member, changes: convert(member.changes, seed) } : member
  })
  return {
    ...memento,
    bytes: Uint8Array.from([...bytes.subarray(0, bytes.length - rest.length), ...leaf.codec.pack(members)]),
  }
}

function checkHolder(realm: Realm, straggler: Straggler): void {
  const refuse = (): never => {
    throw new FarfieldError(`In the saved population, ${straggler.key} is in something that is gone, or in itself.`)
  }
  if (straggler.anchor.to === 'group' && straggler.group?.key !== straggler.anchor.holder) refuse()
  const passed = new Set<Node>()
  for (let node: Node = straggler; node.isInside; ) {
    passed.add(node)
    node = realm.tree.locate(carrierOf(realm, node) as number)?.node ?? refuse()
    if (passed.has(node)) refuse()
  }
}

/** Fills an empty store. Reading every memento once both checks it and gives the census. */
export function loadMementos(realm: Realm, saved: unknown, schemaOf: SchemaOf): void {
  const { store, tree } = realm
  store.load(saved)
  for (const memento of store.all()) {
    const repacked = repack(realm, memento, schemaOf)
    if (repacked !== memento) store.set(repacked)
  }
  for (const { key, place, holder } of store.all()) {
    const node = tree.nodeAt(key)
    if (!node || (!(node instanceof Straggler) && (place || holder)) || node.isFree !== (place !== undefined)) {
      throw new FarfieldError(`In the saved population, the memento of ${key} does not fit its address.`)
    }
    if (node instanceof Straggler) {
      node.rosterNow()
      checkHolder(realm, node)
    }
    addTally(node instanceof GroupNode ? node.root.tally : tree.tally, node.tally)
  }
}
