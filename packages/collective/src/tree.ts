import { defineMemento, drawFrom, type Members, type MementoCodec } from '@farfield/memento'
import type { AddressSpace, Reference } from './address'
import type { Collective, Newborn } from './definitions'
import { Node } from './group'
import { Roster } from './roster'

/** A memento is found by its collective's first leaf, which is one f64. */
const KEY_BYTES = 8

/** What a walk does. It descends while `reaches` is true, and calls `visit` on the collectives of `kind`. */
export interface Walker {
  readonly kind: Collective
  reaches(node: Node): boolean
  visit(node: Node): void
}

/** Makes collectives from seeds and mementos as they are asked for, and forgets them once they aren't. */
export class Tree {
  readonly root: Node
  /** The kind whose members are leaves. */
  readonly holder: Collective
  /** By depth, and then by first leaf. */
  readonly mementos: Map<number, Uint8Array>[] = [new Map()]
  mementoBytes = 0
  private readonly dirty: Node[] = []
  /** Collectives of collectives remember only who is dead. */
  private readonly deathsOnly = defineMemento({})

  constructor(
    kind: Collective,
    private readonly addresses: AddressSpace,
  ) {
    for (this.holder = kind; 'leaf' in this.holder.member; this.holder = this.holder.member)
      this.mementos.push(new Map())
    this.root = this.createNode(kind, null, 0)
  }

  walk(walker: Walker, node: Node = this.root): void {
    if (node.living === 0 || !walker.reaches(node)) return
    if (node.kind === walker.kind) walker.visit(node)
    else {
      for (let slot = 0; slot < node.isDead.length; slot++)
        if (!node.isDead[slot]) this.walk(walker, this.childOf(node, slot))
    }
  }

  /** The collective that has a leaf as its member, or null if all of its leaves are dead and it is gone. */
  holderOf(reference: Reference): Node | null {
    let node = this.root
    while (!node.holdsLeaves) {
      const slot = Math.floor((reference - node.first) / node.kind.member.leaves)
      if (node.isDead[slot]) return null
      node = this.childOf(node, slot)
    }
    return node
  }

  rosterOf(node: Node): Roster {
    node.isInUse = true
    node.roster ??= this.createRoster(node)
    return node.roster
  }

  markDead(node: Node, slot: number): void {
    node.isDead[slot] = 1
    node.living--
    this.markDirty(node)
  }

  markDirty(node: Node): void {
    if (!node.isDirty) this.dirty.push(node)
    node.isDirty = true
  }

  /** Brings the mementos up to date. An emptied collective becomes one mark in its parent's. */
  store(): void {
    for (let node = this.dirty.pop(); node; node = this.dirty.pop()) {
      const { parent } = node
      const mementos = this.mementos[node.depth]
      const isEmptied = node.living === 0 && parent !== null
      const bytes = isEmptied ? new Uint8Array(0) : this.codecOf(node).pack(this.membersOf(node))
      const old = mementos.get(node.first)
      this.mementoBytes += (bytes.length > 0 ? bytes.length + KEY_BYTES : 0) - (old ? old.length + KEY_BYTES : 0)
      if (bytes.length > 0) mementos.set(node.first, bytes)
      else mementos.delete(node.first)
      node.isDirty = false
      if (isEmptied) {
        this.markDead(parent, node.slot)
        if (parent.children) parent.children[node.slot] = null
      }
    }
  }

  /** Forgets whatever was not asked for since the last sweep, apart from the ancestors of `kept`. */
  sweep(kept: readonly Node[]): void {
    this.store()
    for (let i = 0; i < kept.length; i++)
      for (let node: Node | null = kept[i]; node; node = node.parent) node.isInUse = true
    this.forget(this.root)
  }

  private forget(node: Node): void {
    if (!node.isInUse) {
      node.children = null
      node.roster = null
    }
    node.isInUse = false
    for (let slot = 0; node.children && slot < node.children.length; slot++) {
      const child = node.children[slot]
      if (child) this.forget(child)
    }
  }

  private childOf(node: Node, slot: number): Node {
    node.isInUse = true
    node.children ??= Array.from(node.isDead, () => null)
    node.children[slot] ??= this.createNode(node.kind.member as Collective, node, slot)
    return node.children[slot]
  }

  private codecOf(node: Node): MementoCodec {
    return node.holdsLeaves ? node.kind.leaf.codec : this.deathsOnly
  }

  private membersOf(node: Node): Members {
    return node.holdsLeaves
      ? this.rosterOf(node)
      : { isDead: node.isDead, values: new Float64Array(0), generated: new Float64Array(0) }
  }

  private createNode(kind: Collective, parent: Node | null, slot: number): Node {
    const { addresses } = this
    const first = (parent?.first ?? 0) + slot * kind.leaves
    const draw = drawFrom(addresses.seedOf(addresses.addressOf(first, parent ? parent.depth + 1 : 0)))
    const node = new Node(kind, parent, slot, first, Math.min(kind.leaves, addresses.size - first), draw)
    const bytes = this.mementos[node.depth].get(first)
    if (bytes) {
      if (node.holdsLeaves) this.rosterOf(node)
      else this.deathsOnly.unpack(bytes, this.membersOf(node))
      node.living -= node.isDead.reduce((sum, isDead) => sum + isDead, 0)
    }
    return node
  }

  private createRoster(node: Node): Roster {
    const { kind, first, traits } = node
    const { codec, kept } = kind.leaf
    const roster = new Roster(node.isDead, codec.names.length)
    const defaults = codec.names.map((name) => kept.fields[name].encode(kept.fields[name].default, name)[0] as number)
    const address = this.addresses.addressOf(first, node.depth)
    const path = [...address.path, 0]
    const leafAddress = { ...address, path }
    for (let slot = 0; slot < node.size; slot++) {
      path[node.depth] = slot
      const newborn = kind.generate?.(drawFrom(this.addresses.seedOf(leafAddress)), slot, traits) as Newborn<string>
      const { x, y, z } = newborn.offset
      roster.reach = Math.max(roster.reach, Math.sqrt(x * x + y * y + z * z))
      roster.offsets[slot * 3] = x
      roster.offsets[slot * 3 + 1] = y
      roster.offsets[slot * 3 + 2] = z
      for (let field = 0; field < defaults.length; field++) {
        const value = newborn.kept?.[codec.names[field]] ?? defaults[field]
        // As its column will hold it, so that a leaf is the same live or not.
        const isNarrow = kept.fields[codec.names[field]].type === Float32Array
        roster.generated[slot * defaults.length + field] = isNarrow ? Math.fround(value) : value
      }
    }
    codec.unpack(this.mementos[node.depth].get(first) ?? new Uint8Array(0), roster)
    return roster
  }
}
