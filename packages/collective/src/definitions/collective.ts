import { checkInteger, checkNumber, checkPositive, FarfieldError, type Point } from '@farfield/base'
import type { Draw } from '@farfield/memento'
import type { Attachable } from '@farfield/soa'
import {
  type Keepable,
  type Keeping,
  type KeepingOptions,
  type Keeps,
  type KeptFrom,
  readKeeping,
  type Some,
} from './kept'
import type { Leaf } from './leaf'
import type { Pose, Sphere } from './pose'
import type { Reference } from './reference'

/** Where a collective was born, which its `traits` and `position` may depend on. */
export interface Birth {
  /** Its place among its parent's members. */
  readonly slot: number
  /** How many of the root's leaves come before its own. */
  readonly first: number
  /** How many leaves it was born with. Only the last of a kind may be short. */
  readonly size: number
  /** The root's coordinates. */
  readonly at: readonly number[]
  /** Where its ancestors' positions and arrangements put it, before its own `position`. */
  readonly origin: Point
}

/** A leaf as it is born. Kept fields that it leaves out take their defaults. */
export interface Newborn<K = unknown> {
  /** Its place, in the collective's frame. Default: on a spiral, by slot. */
  readonly offset?: Point
  /** Its kept values, in the shape that effects see. */
  readonly kept?: Some<K>
  /** Components with values, as `spawn` takes them. They may be ones that its kind doesn't list. */
  readonly with?: readonly Attachable[]
}

/** The things that a newborn's kept values may refer to. */
export interface Kin {
  /** Another leaf of the same collective. */
  sibling(slot: number): Reference
  /** The collective that the leaf is born in. */
  readonly group: Reference
}

/** Makes slots ambient: whoever nobody touched gives way to someone new. */
export interface Refill {
  /** The seconds from one leaf to the next in each slot. Slots take turns. */
  readonly every: number
  /** How long the collective must be out of sight first. Default 1. */
  readonly unseenFor?: number
}

/** Gives each member of a wide collective a spot, so that any block of them has bounds that need no member. */
export interface Arrangement {
  /** Slots fill one row of this many after another. */
  readonly columns: number
  /** How far from its spot a member's leaves may be. */
  readonly reach: number
  spotOf(slot: number, draw: Draw): Point
  /** Writes a sphere that holds the spots in a block of columns and rows. The ends are included. */
  bound(left: number, right: number, top: number, bottom: number, sphere: Sphere): void
}

/**
 * The options of `defineCollective`. The results of its functions are never stored, so each must depend only on its
 * arguments.
 */
export interface CollectiveOptions<
  Traits = unknown,
  MemberKept = unknown,
  K extends Keeps = Keeps,
  Optional extends readonly Keepable[] = readonly Keepable[],
  List extends string = string,
> extends KeepingOptions<K, Optional, List> {
  /** Its name in addresses and saves. It may not hold round brackets. */
  name: string
  /** The kind that it stands for: a leaf, or another collective. */
  member: Leaf<MemberKept> | Collective<unknown, MemberKept>
  /** How many members it is born with, from 1 to 1,048,576. For more, use an arrangement. */
  count: number
  /** Works out what one collective of this kind is like, from draws on its address. */
  traits?(draw: Draw, birth: Birth): Traits
  /**
   * Where it stands, measured from where its parent stands, or from its spot in an arrangement. Its `advance` and its
   * members' are measured from there.
   */
  position?(traits: Traits, birth: Birth): Point
  /**
   * Writes how far it is from where it stands, and its rotation, at any time. It may write a `radius` that holds its
   * members. Otherwise the bounds come from the members.
   */
  advance?(traits: Traits, time: number, pose: Pose): void
  /** The most metres a second that `advance` moves any part of its sphere, which spares asking where far ones are. */
  topSpeed?: number
  /** Makes each member: its offset, its kept values and any further components. Only for a collective of leaves. */
  generate?(draw: Draw, slot: number, traits: Traits, kin: Kin): Newborn<NoInfer<MemberKept>>
  /** Its own kept values at birth. */
  state?(draw: Draw, traits: Traits): Some<NoInfer<KeptFrom<K, Optional, List>>>
  /** Has each slot get someone new from time to time. Only for a collective of leaves. */
  refill?: Refill
}

/** A kind of thing that stands for its members. Its leaves keep `MemberKept`, and it keeps `K` itself. */
export interface Collective<Traits = unknown, MemberKept = unknown, K = unknown> extends Keeping {
  readonly member: Leaf<MemberKept> | Collective<unknown, MemberKept>
  readonly count: number
  readonly leaf: Leaf<MemberKept>
  /** How many leaves it stands for when full. */
  readonly leaves: number
  /** How many it has as a root, unless it is given another size. */
  readonly size: number
  traits(draw: Draw, birth: Birth): Traits
  position?(traits: Traits, birth: Birth): Point
  advance?(traits: Traits, time: number, pose: Pose): void
  generate?(draw: Draw, slot: number, traits: Traits, kin: Kin): Newborn<MemberKept>
  state?(draw: Draw, traits: Traits): Some<K>
  /** The fastest that its bounds move, its members' motion included. It is infinite if that is not declared. */
  readonly topSpeed: number
  readonly refill: Refill | undefined
  readonly arrangement: Arrangement | undefined
  /** Whether it is a settlement or a party of `@farfield/living`, whose members come and go. */
  readonly isTended: boolean
  /** For a party: the root that all of its kind are members of. */
  readonly pool: Collective | undefined
  /** Never set: it only carries the type. */
  readonly keptType?: K
}

export type Kind = Leaf | Collective

export const isCollective = (kind: Kind): kind is Collective => 'leaf' in kind

export const isTended = (kind: Kind): boolean => isCollective(kind) && kind.isTended

export const isPool = (kind: Kind): boolean => isCollective(kind) && (kind.member as Collective).pool === kind

export const MOST_MEMBERS = 0x100000

function topSpeedOf({ advance, topSpeed, member, refill }: CollectiveOptions): number {
  // A refill can change derived bounds at a stroke.
  if (!advance) return refill ? Number.POSITIVE_INFINITY : member.topSpeed
  if (topSpeed === undefined) return Number.POSITIVE_INFINITY
  // A member collective is inside this one's sphere however it moves, but a path adds to its frame's motion.
  return topSpeed + (isCollective(member) ? 0 : member.topSpeed)
}

export function buildCollective(options: CollectiveOptions, arrangement?: Arrangement): Collective {
  const { name, member, count, traits = () => undefined, position, advance, generate, state, refill } = options
  const keeping = readKeeping(name, options)
  checkInteger(`The count of ${name}`, count, 1, arrangement ? Number.MAX_SAFE_INTEGER : MOST_MEMBERS)
  checkNumber(`The topSpeed of ${name}`, options.topSpeed ?? 0, 0)
  const leaves = checkInteger(`The number of leaves in ${name}`, count * member.leaves, 1, Number.MAX_SAFE_INTEGER)
  const leaf = isCollective(member) ? member.leaf : member
  if (isCollective(member) && member.size < member.leaves)
    throw new FarfieldError(
      `To be a member of ${name}, ${member.name} needs a count of ${member.leaves}, to fill its patches.`,
    )
  if (isCollective(member) && member.pool)
    throw new FarfieldError(
      `A ${member.name} is a party, which is founded in play, so it can't be a member of ${name}.`,
    )
  if (generate && leaf !== member)
    throw new FarfieldError(`${name} can't have generate, since each ${member.name} makes its own traits.`)
  if (refill && leaf !== member)
    throw new FarfieldError(`${name} can't have refill. Give that to the collective of ${leaf.name}.`)
  if (refill) {
    checkPositive(`The refill.every of ${name}`, refill.every)
    checkNumber(`The refill.unseenFor of ${name}`, refill.unseenFor ?? 0, 0)
  }
  const topSpeed = arrangement ? 0 : topSpeedOf(options)
  const functions = { traits, position, advance, generate, state }
  const manner = { topSpeed, refill, arrangement, isTended: false, pool: undefined }
  return { ...keeping, member, count, leaf, leaves, size: leaves, ...functions, ...manner }
}

/**
 * Defines a kind of thing that stands for its members, such as a village or a squadron. Nothing is generated until it
 * is needed.
 */
export function defineCollective<
  Traits,
  MemberKept,
  const K extends Keeps = readonly [],
  const Optional extends readonly Keepable[] = readonly [],
  List extends string = never,
>(
  options: CollectiveOptions<Traits, MemberKept, K, Optional, List>,
): Collective<Traits, MemberKept, KeptFrom<K, Optional, List>> {
  return buildCollective(options as unknown as CollectiveOptions) as never
}
