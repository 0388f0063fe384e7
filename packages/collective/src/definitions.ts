import { checkInteger, checkNumber, checkPositive, FarfieldError, type Point, type Rotation } from '@farfield/base'
import type { Draw } from '@farfield/memento'
import type { Kept, Leaf } from './leaf'

/** Where a collective is. Its sphere must hold its members' spheres, or its leaves' slots. */
export interface Pose extends Point, Rotation {
  radius: number
}

export interface Birth {
  /** Its place among its parent's members. */
  readonly slot: number
  /** How many of the root's leaves come before its own. */
  readonly first: number
  /** How many leaves it stands for. Only the last of a kind may be short. */
  readonly size: number
  /** The root's coordinates. */
  readonly at: readonly number[]
}

/** A leaf as it is born. Kept fields that it leaves out take their defaults. */
export interface Newborn<K = Kept> {
  /** Its slot, in the collective's frame. */
  readonly offset: Point
  readonly kept?: Partial<K>
}

/** Makes slots ambient: whoever nobody touched gives way to someone new. */
export interface Refill {
  /** The seconds from one leaf to the next in each slot. Slots take turns. */
  readonly every: number
  /** How long the collective must be out of sight first. Default 1. */
  readonly unseenFor?: number
}

export interface CollectiveOptions<Traits, K> {
  name: string
  member: Leaf<K> | Collective<unknown, K>
  /** How many members it has when full. */
  count: number
  /** What one of this kind is like. It is never stored, so it must depend only on its arguments. */
  traits(draw: Draw, birth: Birth): Traits
  /** Writes where it is at any time, in closed form. */
  advance(traits: Traits, time: number, pose: Pose): void
  /** Makes each member. Only for a collective of leaves, which needs it. */
  generate?(draw: Draw, slot: number, traits: Traits): Newborn<NoInfer<K>>
  /** Only for a collective of leaves. */
  refill?: Refill
}

/** A kind of thing that stands for its members. */
export interface Collective<Traits = unknown, K = unknown> extends Readonly<CollectiveOptions<Traits, K>> {
  readonly leaf: Leaf<K>
  /** How many leaves it stands for when full. */
  readonly leaves: number
}

export function checkName(name: string): string {
  if (typeof name === 'string' && /^[^()]+$/.test(name)) return name
  throw new FarfieldError(
    `A kind's name goes into addresses, so it must be text with no round brackets, but is "${name}".`,
  )
}

export function defineCollective<Traits, K>(options: CollectiveOptions<Traits, K>): Collective<Traits, K> {
  const { name, member, count, generate, refill } = options
  checkInteger(`The count of ${checkName(name)}`, count, 1, 65536)
  const leaves = checkInteger(`The number of leaves in ${name}`, count * member.leaves, 1, Number.MAX_SAFE_INTEGER)
  if ('leaf' in member) {
    if (generate)
      throw new FarfieldError(`${name} can't have generate, since each ${member.name} makes its own traits.`)
    if (refill)
      throw new FarfieldError(`${name} can't have refill. Give that to the collective of ${member.leaf.name}.`)
    return { ...options, leaf: member.leaf, leaves }
  }
  if (!generate) throw new FarfieldError(`${name} needs a generate function to place each ${member.name}.`)
  if (refill) {
    checkPositive(`The refill.every of ${name}`, refill.every)
    checkNumber(`The refill.unseenFor of ${name}`, refill.unseenFor ?? 0, 0)
  }
  return { ...options, leaf: member, leaves }
}
