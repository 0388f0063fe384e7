import { FarfieldError } from '@farfield/base'
import { type Draw, drawFrom, seedOf } from '@farfield/memento'
import { type Address, type Reference, textOf } from './address'
import type { Collective } from './definitions'
import type { Leaf } from './leaf'
import { createTally } from './ledger'
import type { GroupNode } from './nodes/group'

/** An address as numbers. */
export interface Birthplace {
  readonly root: Root
  /** The leaf's place among the root's. For a part, that is its carrier's. */
  readonly index: number
  readonly epoch: number
  /** Its slot in its carrier, or −1. */
  readonly part: number
}

export const MOST_EPOCHS = 0x400000
const MOST_CREATED = 0x1000000000

/** One tree of collectives, or all the created leaves of one kind. References into it are a range from `base`. */
export class Root {
  readonly key: string
  /** From the root's own down to the one that holds leaves. Created leaves have none. */
  readonly kinds: Collective[] = []
  readonly leaf: Leaf
  readonly span: number
  size: number
  isResident = false
  /** Whether it is a chunk's, whose mementos are not in memory. */
  isPagedOut = false
  /** Whether anything held it at the last sweep. */
  isInUse = false
  node: GroupNode | null = null
  tally = createTally()
  /** The keys of its collectives that leaves have joined, and those leaves' kinds. Some may have left since. */
  readonly hosts = new Set<string>()
  readonly guestKinds: Leaf[] = []
  private readonly capacity: number
  private readonly stride: number

  constructor(
    readonly kind: Collective | Leaf,
    readonly at: readonly number[],
    readonly base: number,
    private readonly seed: number,
  ) {
    let member = kind
    for (; 'leaf' in member; member = member.member) this.kinds.push(member)
    this.leaf = member
    this.key = textOf({ kind: kind.name, at, path: [], epoch: 0 })
    this.size = this.fullSize
    this.capacity = this.size || MOST_CREATED
    this.stride = 1 + (member.parts?.count ?? 0)
    this.span = this.capacity * this.stride * (this.refill ? MOST_EPOCHS : 1)
  }

  get fullSize(): number {
    return this.kinds.length > 0 ? this.kind.leaves : 0
  }

  get hasMementos(): boolean {
    return Object.values(this.tally).some(Boolean)
  }

  get refill(): Collective['refill'] {
    return this.kinds.at(-1)?.refill
  }

  noteGuest(host: string, kind: Leaf): void {
    this.hosts.add(host)
    if (!this.guestKinds.includes(kind)) this.guestKinds.push(kind)
  }

  referenceTo(index: number, epoch = 0, part = -1): Reference {
    return this.base + (epoch * this.capacity + index) * this.stride + part + 1
  }

  birthplaceOf(reference: Reference): Birthplace {
    const part = ((reference - this.base) % this.stride) - 1
    const serial = (reference - this.base - part - 1) / this.stride
    const index = serial % this.capacity
    return { root: this, index, epoch: (serial - index) / this.capacity, part }
  }

  /** With `depth`, that of the leaf's ancestor so many levels below the root. */
  pathTo(index: number, depth = this.kinds.length): number[] {
    if (this.kinds.length === 0) return [index]
    return this.kinds.slice(0, depth).map((kind) => Math.floor((index % kind.leaves) / kind.member.leaves))
  }

  /** The first leaf under a path, or −1 if there is no such path. */
  indexAt(path: readonly number[]): number {
    const counts = this.kinds.length > 0 ? this.kinds.map(({ count }) => count) : [MOST_CREATED]
    if (!path.every((slot, i) => Number.isInteger(slot) && slot >= 0 && slot < counts[i])) return -1
    return path.reduce((sum, slot, i) => sum + slot * (this.kinds[i]?.member.leaves ?? 1), 0)
  }

  drawAt(path: readonly number[], epoch: number): Draw {
    return drawFrom(seedOf(this.seed, this.at.length, ...this.at, this.kind.name, epoch, ...path))
  }
}

export function addressAt({ root, index, epoch, part }: Birthplace): Address {
  const path = root.pathTo(index)
  return { kind: root.kind.name, at: root.at, path: part < 0 ? path : [...path, part], epoch }
}

export const keyAt = (birthplace: Birthplace): string => textOf(addressAt(birthplace))

export const referenceAt = ({ root, index, epoch, part }: Birthplace): Reference => root.referenceTo(index, epoch, part)

export const leafAt = ({ root, part }: Birthplace): Leaf => (part < 0 ? root.leaf : (root.leaf.parts?.kind as Leaf))

export const compareBirthplaces = (a: Birthplace, b: Birthplace): number =>
  a.root === b.root ? a.index - b.index || a.part - b.part || a.epoch - b.epoch : a.root.key < b.root.key ? -1 : 1

export function noSuchLeaf(root: Root, address: Address): FarfieldError {
  const last = root.size > 0 ? ` The last is ${keyAt({ root, index: root.size - 1, epoch: 0, part: -1 })}.` : ''
  return new FarfieldError(`No leaf of this population has the address ${textOf(address)}.${last}`)
}
