import { checkInteger, checkNumber, checkPositive, FarfieldError, type Point } from '@farfield/base'
import type { Collective, Group, Reference, Snapshot } from '@farfield/collective'

/** Only those with equal sides go together. */
export type Side = number | string

/** What `onRegroup` is told. */
export interface Regrouped {
  /** Says whether strays founded a group, leaves joined one, far members founded one, or a group went into another. */
  readonly type: 'gather' | 'join' | 'split' | 'merge'
  /** The collective that the members are in now. */
  readonly group: Reference
  /** The collective that the first of them left, which a merge has dissolved. It is null for a stray. */
  readonly from: Reference | null
  /** The leaves that have moved. */
  readonly members: readonly Reference[]
}

/** The options of `createRegrouping`. A side is a number or a text, and only equal sides go together. */
export interface RegroupingOptions<Traits = unknown, MemberKept = unknown, K = unknown> {
  /** The collective of leaves that is founded, split and merged. It may be a party, but not a settlement. */
  kind: Collective<Traits, MemberKept, K>
  /**
   * How many metres away a collective's centre may be for a stray to join it, or for another collective to merge with
   * it.
   */
  within: number
  /** The seconds that a change stands before it is acted on, and from one turn to the next. The default is 2. */
  every?: number
  /** The width in metres of the cubes in which strays gather. The default is `within`. */
  cell?: number
  /** The fewest strays that found a group. The default is 2. */
  least?: number
  /** The most members that a group is brought up to. The default is the kind's `count`, which a party can't pass. */
  most?: number
  /**
   * How many metres from its collective's centre a member that is out of formation may wander before it leaves. It
   * must be more than `within`, and may be `Infinity`. The default is 4 times `within`.
   */
  splitBeyond?: number
  /**
   * A collective merges if its losses leave it fewer members than this, and with 0 none does. The default is a quarter
   * of `count`.
   */
  mergeBelow?: number
  /** The kinds that strays and far members may join, such as a settlement. The default is `kind` alone. */
  joins?: readonly Collective[]
  /**
   * Gives a leaf's side, or null to leave it alone. Without this, strays are left alone if there is a `sideOfGroup`,
   * and are otherwise all on one side.
   */
  sideOfLeaf?(leaf: Snapshot<MemberKept>): Side | null
  /**
   * Gives a collective's side, or null to leave it alone. It is asked about the kinds in `joins` too. The default is
   * the side of the first member.
   */
  sideOfGroup?(group: Group<Traits, K>): Side | null
  /**
   * Gives the values of a new group, which must put it on that side. `from` is the group that it splits from, or null.
   * By default a new group has its kind's defaults.
   */
  kept?(side: Side, from: Group<Traits, K> | null): Partial<NoInfer<K>>
  /**
   * Gives the offset of a plain collective's nth newcomer, counting from 0. A party ignores it. By default a newcomer
   * stands where `join` would put it.
   */
  place?(number: number): Point
  /** Hears of each gathering, joining, split and merge. */
  onRegroup?(event: Regrouped): void
  /** The most turns in one step. The rest wait for the next step. The default is 64. */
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
