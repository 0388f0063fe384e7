import { FarfieldError } from '@farfield/base'
import { createMementoStore, type StoredMemento } from '@farfield/memento'
import { parseAddress } from '../address'
import { carrierOf } from '../inspect'
import { addTally } from '../ledger'
import { unpackAnchor } from '../nodes/anchor'
import { GroupNode } from '../nodes/group'
import type { Node } from '../nodes/node'
import { AWAY } from '../nodes/roster'
import { Straggler } from '../nodes/straggler'
import type { Realm } from '../realm'
import { MOST_EPOCHS } from '../roots'
import type { SchemaOf } from './kept-schema'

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
    return member.changes ? { ...member, changes: convert(member.changes, seed, key) } : member
  })
  return {
    ...memento,
    bytes: Uint8Array.from([...bytes.subarray(0, bytes.length - rest.length), ...leaf.codec.pack(members)]),
  }
}

/** `outside` collects the nodes whose carriers have been followed to the end. */
function checkHolder(realm: Realm, straggler: Straggler, outside: Set<Node>): void {
  const refuse = (): never => {
    throw new FarfieldError(`In the saved population, ${straggler.key} is in something that is gone, or in itself.`)
  }
  const { anchor, group } = straggler
  if (anchor.to === 'group' && !(group?.key === anchor.holder && group.holdsLeaves)) refuse()
  const passed = new Set<Node>()
  for (let node: Node = straggler; node.isInside && !outside.has(node); ) {
    passed.add(node)
    node = realm.tree.locate(carrierOf(realm, node) as number)?.node ?? refuse()
    if (passed.has(node)) refuse()
  }
  for (const node of passed) outside.add(node)
}

/** Whether a memento says only what this node's could. It throws for a kept address that names no leaf. */
function fits(realm: Realm, node: Node, { key, bytes, place, holder }: StoredMemento): boolean {
  const { species } = node
  const isStraggler = node instanceof Straggler
  if (node.isFree !== (place !== undefined) || (!isStraggler && holder !== undefined)) return false
  const isGroup = node instanceof GroupNode
  if (isGroup && !node.holdsLeaves) return node.tally.stored + node.tally.emptied === 0
  const members = species.leaf.codec.unpack(isStraggler ? unpackAnchor(key, bytes, holder).rest : bytes)
  const epochs = isGroup && node.kind.refill ? MOST_EPOCHS : 1
  for (const { changes = {} } of members)
    for (const value of Object.values(changes)) if (typeof value === 'string') species.fromStored(value)
  if (members.some(({ epoch = 0 }) => epoch >= epochs)) return false
  if (!isStraggler) return true
  const home = realm.tree.homeOf(node.birthplace)
  return (
    members.length === 1 && members[0].slot === 0 && !members[0].gone && (!home || home.node.marks[home.slot] === AWAY)
  )
}

/** As the game's kinds now pack them. It changes nothing. */
export function readMementos(realm: Realm, saved: unknown, schemaOf: SchemaOf): StoredMemento[] {
  const store = createMementoStore()
  store.load(saved)
  return store.all().map((memento) => repack(realm, memento, schemaOf))
}

/** Adds them all to the store, or none. Reading every memento once both checks it and gives the census. */
export function adoptMementos(realm: Realm, mementos: readonly StoredMemento[], schemaOf: SchemaOf): Node[] {
  const { store, tree } = realm
  const outside = new Set<Node>()
  function check(memento: StoredMemento): Node {
    const node = tree.nodeAt(memento.key)
    if (!node || !fits(realm, node, memento))
      throw new FarfieldError(`In the saved population, the memento of ${memento.key} does not fit its address.`)
    if (node instanceof Straggler) checkHolder(realm, node, outside)
    // The sphere that finds it depends on its kind's size and coast.
    if (node.isFree && !schemaOf(node.species.leaf).isCurrent) store.set({ ...memento, place: node.toMemento()?.place })
    return node
  }
  try {
    for (const memento of mementos) store.set(memento)
    const nodes = mementos.map(check)
    for (const node of nodes) addTally(node instanceof GroupNode ? node.root.tally : tree.tally, node.tally)
    return nodes
  } catch (error) {
    for (const { key } of mementos) tree.drop(key)
    throw error
  }
}
