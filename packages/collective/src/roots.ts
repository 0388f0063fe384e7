import { checkInteger, checkNumber, FarfieldError } from '@farfield/base'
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

/** Every root that anything has named. A root keeps its range for good, so references are arithmetic and never stale. */
export class Roots {
  /** By rising base. */
  readonly all: Root[] = []
  /** Replaced on change, so a walk is safe. */
  resident: readonly Root[] = []
  readonly kinds = new Map<string, Collective | Leaf>()
  private readonly byKey = new Map<string, Root>()
  private end = 0

  constructor(
    kinds: readonly (Collective | Leaf)[],
    private readonly seed: number,
  ) {
    for (const kind of kinds) this.declare(kind)
  }

  checkKnown(kind: Collective | Leaf): void {
    if (this.kinds.get(kind.name) !== kind)
      throw new FarfieldError(`This population has no ${kind.name}. Add it to its kinds.`)
  }

  rootAt(name: string, at: readonly number[]): Root {
    const known = this.byKey.get(textOf({ kind: name, at, path: [], epoch: 0 }))
    if (known) return known
    const kind = this.kinds.get(name)
    if (!kind)
      throw new FarfieldError(`This population has no kind "${name}". It has: ${[...this.kinds.keys()].join(', ')}.`)
    const root = new Root(
      kind,
      at.map((value) => checkNumber(`A coordinate of ${name}`, value) + 0),
      this.end,
      this.seed,
    )
    if (this.end + root.span > Number.MAX_SAFE_INTEGER) {
      throw new FarfieldError(`There are too few references left for ${root.key}, which needs ${root.span}.`)
    }
    this.end += root.span
    this.all.push(root)
    this.byKey.set(root.key, root)
    return root
  }

  birthplaceOf(reference: Reference): Birthplace {
    checkInteger('A reference into this population', reference, 0, this.end - 1)
    let low = 0
    for (let high = this.all.length - 1; low < high; ) {
      const middle = (low + high + 1) >> 1
      if (this.all[middle].base <= reference) low = middle
      else high = middle - 1
    }
    return this.all[low].birthplaceOf(reference)
  }

  /** It checks the address's form, but not that the root is large enough to have it. */
  birthplaceAt(address: Address): Birthplace {
    const { kind, at, path, epoch } = address
    const root = this.rootAt(kind, at)
    const depth = Math.max(root.kinds.length, 1)
    const index = root.indexAt(path.slice(0, depth))
    const part = path[depth] ?? -1
    const isPart = path.length === depth + 1 && part >>> 0 === part && part < (root.leaf.parts?.count ?? 0)
    const isEpoch = epoch === 0 || (root.refill && epoch >>> 0 === epoch && epoch < MOST_EPOCHS)
    if (index >= 0 && isEpoch && (path.length === depth || isPart)) return { root, index, epoch, part }
    throw noSuchLeaf(root, address)
  }

  private declare(kind: Collective | Leaf): void {
    if ((this.kinds.get(kind.name) ?? kind) !== kind) throw new FarfieldError(`Two kinds are named ${kind.name}.`)
    this.kinds.set(kind.name, kind)
    const inner = 'leaf' in kind ? kind.member : kind.parts?.kind
    if (inner) this.declare(inner)
  }
}

export function noSuchLeaf(root: Root, address: Address): FarfieldError {
  const last = root.size > 0 ? ` The last is ${keyAt({ root, index: root.size - 1, epoch: 0, part: -1 })}.` : ''
  return new FarfieldError(`No leaf of this population has the address ${textOf(address)}.${last}`)
}
