import { checkInteger, FarfieldError } from '@farfield/base'
import { seedOf } from '@farfield/memento'
import type { Collective, Leaf } from './definitions'

/** Where a thing was born. It names that thing for ever. */
export interface Address {
  /** The root's kind. */
  readonly kind: string
  /** The root's coordinates. */
  readonly at: readonly number[]
  /** The slot at each level, from the root down. */
  readonly path: readonly number[]
  readonly epoch: number
}

/**
 * One population's handle to a leaf's address, which fits in an f64 column. It stays right through folding and
 * death. Store the address rather than this, and do no arithmetic on it.
 */
export type Reference = number

/** The addresses under one root. A reference is a leaf's place among them, so none needs interning. */
export class AddressSpace {
  private readonly kinds: Collective[] = []

  constructor(
    root: Collective,
    private readonly at: readonly number[],
    readonly size: number,
    private readonly seed: number,
  ) {
    for (let kind: Collective | Leaf = root; 'leaf' in kind; kind = kind.member) this.kinds.push(kind)
  }

  check(reference: Reference): Reference {
    return checkInteger('A reference into this population', reference, 0, this.size - 1)
  }

  /** With `depth`, the address of the leaf's ancestor that is that many levels below the root. */
  addressOf(reference: Reference, depth = this.kinds.length): Address {
    const path = this.kinds.slice(0, depth).map((kind) => Math.floor((reference % kind.leaves) / kind.member.leaves))
    return { kind: this.kinds[0].name, at: this.at, path, epoch: 0 }
  }

  seedOf({ kind, at, epoch, path }: Address): number {
    return seedOf(this.seed, at.length, ...at, kind, epoch, ...path)
  }

  referenceTo(address: Address): Reference {
    const { kind, at, path, epoch } = address
    const { kinds } = this
    const isRoot = kind === kinds[0].name && epoch === 0 && String(at) === String(this.at)
    const isPath = path.length === kinds.length && path.every((slot, i) => slot >>> 0 === slot && slot < kinds[i].count)
    const reference = isPath ? path.reduce((sum, slot, i) => sum + slot * kinds[i].member.leaves, 0) : this.size
    if (isRoot && reference < this.size) return reference
    const last = JSON.stringify(this.addressOf(this.size - 1))
    throw new FarfieldError(
      `No leaf of this population has the address ${JSON.stringify(address)}. The last is ${last}.`,
    )
  }
}
