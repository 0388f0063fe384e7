import { checkInteger, checkNumber, checkPositive, FarfieldError, type Point } from '@farfield/base'
import type { Collective, Group, Reference, Snapshot } from '@farfield/collective'

/** Only those with equal sides go together. */
export type Side = number | string

export interface Regrouped {
  /** Strays founded a group, leaves joined one, far members founded one, or a group went into another. */
  readonly type: 'gather' | 'join' | 'split' | 'merge'
  /** The collective that they are in now. */
  readonly group: Reference
  /** The collective that the first of them left, which a merge has dissolved. It is null for a stray. */
  readonly from: Reference | null
  readonly members: readonly Reference[]
}

export interface RegroupingOptions<Traits = unknown, MemberKept = unknown, K = unknown> {
  /** The collective of leaves that is founded, split and merged. It may be a party, but not a settlement. */
  kind: Collective<Traits, MemberKept, K>
  /** How near a collective's centre must be for a stray to join it, or for another to merge with it. */
  within: number
  /** The seconds that a change stands before it is acted on, and from one turn to the next. Default 2. */
  every?: number
  /** The width of the cubes in which strays gather. Default: `within`. */
  cell?: number
  /** The fewest strays that found a group. Default 2. */
  least?: number
  /** The most members that a group of `kind` is brought up to. Default: its `count`, which a party can't pass. */
  most?: number
  /** How far from its collective's centre a member that is out of formation leaves it. Default: 4 times `within`. */
  splitBeyond?: number
  /** A collective whose losses leave it fewer members than this merges, and 0 means never. Default: a quarter of `count`. */
  mergeBelow?: number
  /** The kinds that strays and far members may join. Default: `kind` alone. */
  joins?: readonly Collective[]
  /** Null leaves it alone. Without this, strays are left alone if there is a `sideOfGroup`, and are otherwise all alike. */
  sideOfLeaf?(leaf: Snapshot<MemberKept>): Side | null
  /** Null leaves it alone. It is asked about the kinds in `joins` too. Default: the side of its first member. */
  sideOfGroup?(group: Group<Traits, K>): Side | null
  /** The values of a new group, which must give it that side. `from` is the group that it splits from, if any. */
  kept?(side: Side, from: Group<Traits, K> | null): Partial<NoInfer<K>>
  /** The offset of a group's so-manyth newcomer, counting from 0. A party ignores it. Default: where `join` puts one. */
  place?(number: number): Point
  onRegroup?(event: Regrouped): void
  /** The most turns in one step. The rest wait for the next. Default 64. */
  perStep?: number
}

export type Settings = ReturnType<typeof readOptions>

export function readOptions(options: RegroupingOptions) {
  const { kind } = options
  if (!kind?.leaf || kind.member !== kind.leaf || (kind.isTended && !kind.pool))
    throw new FarfieldError(`Regrouping needs a party or a plain collective of leaves, but ${kind?.name} is neither.`)
  const { name, count } = kind
  const { joins = [kind], every = 2, least = Math.min(2, count), most = count, perStep = 64 } = options
  const of = (option: string): string => `The ${option} for regrouping ${name}`
  const within = checkPositive(of('within'), options.within)
  const { cell = within, splitBeyond = 4 * within, mergeBelow = count / 4 } = options
  // The gap between the two is what keeps a group that has split from merging again.
  if (!(splitBeyond > within))
    throw new FarfieldError(`${of('splitBeyond')} must be more than its within of ${within}, but is ${splitBeyond}.`)
  const misfit = joins.find(({ member }) => member !== kind.leaf)
  if (misfit) throw new FarfieldError(`${of('joins')} has ${misfit.name}, whose member is not a ${kind.leaf.name}.`)
  return {
    ...options,
    joins,
    splitBeyond,
    every: checkPositive(of('every'), every),
    cell: checkPositive(of('cell'), cell),
    most: checkInteger(of('most'), most, 1, kind.pool ? count : Number.MAX_SAFE_INTEGER),
    least: checkInteger(of('least'), least, 1, Number.MAX_SAFE_INTEGER),
    mergeBelow: checkNumber(of('mergeBelow'), mergeBelow, 0),
    perStep: checkInteger(of('perStep'), perStep, 1, Number.MAX_SAFE_INTEGER),
  }
}
