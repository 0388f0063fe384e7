import { FarfieldError } from '@farfield/base'
import type { StoredMemento } from '@farfield/memento'
import { type Address, parseAddress, type Reference, textOf } from './address'
import { addTally, createTally } from './ledger'
import { GroupNode } from './nodes/group'
import { Hold, holdKeyOf } from './nodes/hold'
import type { Node } from './nodes/node'
import { AWAY, DEAD, PRESENT, TOUCHED } from './nodes/roster'
import { Straggler } from './nodes/straggler'
import type { Realm } from './realm'
import { addressAt, type Birthplace, keyAt, noSuchLeaf, type Root, referenceAt } from './roots'

/** Where a living leaf is kept. */
export interface Spot {
  readonly node: Node
  readonly slot: number
}

/** Makes nodes from seeds and mementos as they are asked for, writes them back, and drops them once they aren't. */
export class Tree {
  /** Of all stragglers. Each root has its own. */
  tally = createTally()
  private readonly loose = new Map<string, Straggler | Hold>()
  private readonly dirty: Node[] = []

  constructor(private readonly realm: Realm) {}

  rootNodeOf(root: Root): GroupNode {
    root.node ??= new GroupNode(this.realm, root, null, 0, 0, root.size)
    return root.node
  }

  childOf(node: GroupNode, slot: number): GroupNode {
    node.isInUse = true
    node.children ??= Array.from(node.marks, () => null)
    node.children[slot] ??= this.createChild(node, slot)
    return node.children[slot]
  }

  /** The collective that a leaf was born in, or its ancestor at `depth`. Null if that was wiped out. */
  holderAt(root: Root, index: number, depth = root.kinds.length - 1): GroupNode | null {
    let node = this.rootNodeOf(root)
    while (node.path.length < depth) {
      const slot = Math.floor((index - node.first) / node.kind.member.leaves)
      if (node.marks[slot] === DEAD) return null
      node = this.childOf(node, slot)
    }
    return node
  }

  /** For generation only, since the tree may not keep it. */
  holderEvenIfDead(root: Root, index: number): GroupNode {
    const path = root.pathTo(index, root.kinds.length - 1)
    return (
      this.holderAt(root, index) ?? path.reduce((node, slot) => this.createChild(node, slot), this.rootNodeOf(root))
    )
  }

  placeOfGroup(address: Address): { root: Root; index: number } {
    const root = this.realm.roots.rootAt(address.kind, address.at)
    const index = root.indexAt(address.path)
    if (address.epoch === 0 && address.path.length < root.kinds.length && index >= 0 && index < root.size)
      return { root, index }
    throw new FarfieldError(`No collective of this population has the address ${textOf(address)}.`)
  }

  /** The node whose memento has this key. Null for a straggler that isn't one, or a collective that was wiped out. */
  nodeAt(key: string): Node | null {
    const { roots } = this.realm
    const cached = this.loose.get(key)
    if (cached) return cached
    const isHold = key.endsWith('+')
    const address = parseAddress(isHold ? key.slice(0, -1) : key)
    if (!isHold && address.path.length < roots.rootAt(address.kind, address.at).kinds.length) {
      const { root, index } = this.placeOfGroup(address)
      return this.holderAt(root, index, address.path.length)
    }
    const birthplace = this.checkBorn(roots.birthplaceAt(address))
    if (isHold && (birthplace.part >= 0 || !birthplace.root.leaf.parts))
      throw new FarfieldError(`${textOf(address)} has no parts.`)
    return isHold ? this.holdOf(birthplace) : this.stragglerAt(birthplace)
  }

  checkBorn(birthplace: Birthplace): Birthplace {
    if (birthplace.index < birthplace.root.size) return birthplace
    throw noSuchLeaf(birthplace.root, addressAt(birthplace))
  }

  holdOf(carrier: Birthplace): Hold {
    return (this.loose.get(holdKeyOf(keyAt(carrier))) as Hold | undefined) ?? this.keep(new Hold(this.realm, carrier))
  }

  keep<T extends Straggler | Hold>(node: T): T {
    this.loose.set(node.key, node)
    return node
  }

  /** The slot that a leaf was born in, whatever it holds now. Null if there is none in memory, or it has refilled. */
  homeOf(birthplace: Birthplace): Spot | null {
    const { root, index, epoch, part } = birthplace
    if (part >= 0) {
      const carrier = { ...birthplace, part: -1 }
      const reference = referenceAt(carrier)
      if (!this.realm.leaving.has(reference) && !this.locate(reference)) return null
      const hold = this.holdOf(carrier)
      hold.rosterNow()
      return { node: hold, slot: part }
    }
    const node = root.kinds.length > 0 && !root.isPagedOut ? this.holderAt(root, index) : null
    return node && node.rosterNow().epochs[index - node.first] === epoch ? { node, slot: index - node.first } : null
  }

  /** Null if the leaf is dead, retired or stored. Otherwise the node has its roster. */
  locate(reference: Reference): Spot | null {
    const birthplace = this.checkBorn(this.realm.roots.birthplaceOf(reference))
    const home = this.homeOf(birthplace)
    if (home && home.node.marks[home.slot] !== AWAY) return home.node.marks[home.slot] < DEAD ? home : null
    const node = this.stragglerAt(birthplace)
    node?.rosterNow()
    return node && node.living > 0 ? { node, slot: 0 } : null
  }

  locateKey(key: string): Spot | null {
    return this.locate(referenceAt(this.realm.roots.birthplaceAt(parseAddress(key))))
  }

  /** Makes a leaf one that is remembered, and so never refilled, even if nothing about it changes. */
  touch({ node, slot }: Spot): void {
    if (node.marks[slot] === PRESENT) node.mark(slot, TOUCHED)
  }

  markDirty(node: Node): void {
    if (node.isDirty || node.isGone) return
    node.isDirty = true
    this.dirty.push(node)
    const carrier = node instanceof Hold && this.locate(referenceAt(node.carrier))
    if (carrier) this.touch(carrier)
  }

  /** Brings the store up to date. A collective that was wiped out becomes one mark in its parent's memento. */
  flush(): void {
    for (let node = this.dirty.pop(); node; node = this.dirty.pop()) {
      node.isDirty = false
      if (node.isGone) continue
      const sum = node instanceof GroupNode ? node.root.tally : this.tally
      const before = node.tally
      this.write(node.key, node.toMemento())
      addTally(sum, before, -1)
      addTally(sum, node.tally)
      if (node instanceof Straggler && node.living === 0) this.drop(node.key)
      if (!(node instanceof GroupNode && node.parent && node.isWipedOut)) continue
      node.isGone = true
      node.parent.mark(node.slot, DEAD)
      if (node.parent.children) node.parent.children[node.slot] = null
    }
  }

  /** Forgets a straggler or a hold, and its memento. */
  drop(key: string): void {
    const node = this.loose.get(key)
    if (node) node.isGone = true
    this.loose.delete(key)
    this.realm.store.delete(key)
  }

  /** Takes a node and its memento out of memory, and out of the census. */
  evict(node: Node): void {
    addTally(node instanceof GroupNode ? node.root.tally : this.tally, node.tally, -1)
    node.isGone = true
    this.drop(node.key)
  }

  /** They are made again when they are next asked for. */
  dropHolds(): void {
    this.flush()
    for (const node of this.loose.values()) if (node instanceof Hold) this.loose.delete(node.key)
  }

  /** Drops the nodes that were not asked for since the last sweep, apart from the active and their ancestors. */
  sweep(): void {
    const { active, effects, roots } = this.realm
    this.flush()
    for (const kept of active) {
      for (let node: Node | null = kept; node; node = node instanceof GroupNode ? node.parent : null)
        node.isInUse = true
    }
    for (const root of roots.all) {
      if (root.node && !root.node.isInUse && !root.isResident) root.node = null
      if (root.node) this.sweepGroup(root.node)
    }
    for (const node of this.loose.values()) {
      if (!node.isInUse) this.loose.delete(node.key)
      else (node instanceof Hold ? node.carrier : node.birthplace).root.isInUse = true
      node.isInUse = false
    }
    for (const { birthplace } of effects.waiting) birthplace.root.isInUse = true
    roots.sweep()
  }

  /** Drops every node. The store must be emptied or replaced too. */
  clear(): void {
    this.dirty.length = 0
    this.loose.clear()
    this.tally = createTally()
    for (const root of this.realm.roots.all) Object.assign(root, { node: null, tally: createTally() })
  }

  private write(key: string, memento: StoredMemento | null): void {
    if (memento) this.realm.store.set(memento)
    else this.realm.store.delete(key)
  }

  private stragglerAt(birthplace: Birthplace): Straggler | null {
    const key = keyAt(birthplace)
    const cached = this.loose.get(key) as Straggler | undefined
    return cached ?? (this.realm.store.get(key) ? this.keep(new Straggler(this.realm, birthplace)) : null)
  }

  private createChild(node: GroupNode, slot: number): GroupNode {
    return new GroupNode(
      this.realm,
      node.root,
      node,
      slot,
      node.first + slot * node.kind.member.leaves,
      node.sizeAt(slot),
    )
  }

  private sweepGroup(node: GroupNode): void {
    if (!node.isInUse) {
      node.children = null
      node.roster = null
    }
    node.isInUse = false
    for (let slot = 0; node.children && slot < node.children.length; slot++) {
      const child = node.children[slot]
      if (child) this.sweepGroup(child)
    }
  }
}
