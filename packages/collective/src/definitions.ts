import { checkInteger, checkNumber, checkPositive, FarfieldError, type Point, type Rotation } from '@farfield/base'
import { type Draw, defineMemento, type Fidelity, type MementoCodec } from '@farfield/memento'
import type { Component, Field, Part } from '@farfield/soa'

export interface LeafOptions<Name extends string> {
  name: string
  /** Of a sphere that holds it. */
  radius: number
  /** The farthest that its `Deviation` may take it from its slot. Default 0. */
  stray?: number
  /** The component whose fields survive folding. */
  kept: Component<Record<Name, Field>>
  /** How closely each of them survives. */
  memento: Readonly<Record<NoInfer<Name>, Fidelity>>
  /** Further components of a live leaf. They start afresh each time that it unfolds. */
  transient?: readonly Part[]
}

/** The smallest kind of thing, which is an entity while it is live. */
export interface Leaf<Name extends string = string> extends Required<LeafOptions<Name>> {
  readonly codec: MementoCodec<Name>
  readonly leaves: 1
}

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
}

/** A leaf as it is born. Kept fields that it leaves out take their defaults. */
export interface Newborn<Name extends string> {
  /** Its slot, in the collective's frame. */
  readonly offset: Point
  readonly kept?: Partial<Record<Name, number>>
}

export interface CollectiveOptions<Traits, Name extends string> {
  name: string
  member: Leaf<Name> | Collective<unknown, Name>
  /** How many members it has when full. */
  count: number
  /** What one of this kind is like. It is never stored, so it must depend only on its arguments. */
  traits(draw: Draw, birth: Birth): Traits
  /** Writes where it is at any time, in closed form. */
  advance(traits: Traits, time: number, pose: Pose): void
  /** Makes each member. Only for a collective of leaves, which needs it. */
  generate?(draw: Draw, slot: number, traits: Traits): Newborn<NoInfer<Name>>
}

/** A kind of thing that stands for its members. */
export interface Collective<Traits = unknown, Name extends string = string>
  extends Readonly<CollectiveOptions<Traits, Name>> {
  readonly leaf: Leaf<Name>
  /** How many leaves it stands for when full. */
  readonly leaves: number
}

export function defineLeaf<Name extends string>(options: LeafOptions<Name>): Leaf<Name> {
  const { name, radius, stray = 0, kept, memento, transient = [] } = options
  for (const key of new Set([...Object.keys(kept.fields), ...Object.keys(memento)]) as Set<Name>) {
    const field = kept.fields[key]
    if (!field) throw new FarfieldError(`The memento of ${name} has "${key}", which is not a field of ${kept.name}.`)
    if (!memento[key]) throw new FarfieldError(`${kept.name}.${key} needs a fidelity in the memento of ${name}.`)
    if (field.parts || typeof field.encode(field.default, key)[0] !== 'number') {
      throw new FarfieldError(`${kept.name}.${key} can't be kept. A kept field is one number, boolean or enum.`)
    }
    const { min, max, tolerance } = memento[key]
    const probe = new field.type(new ArrayBuffer(8), 0, 1)
    for (const value of tolerance > 0 ? [min, max, Math.min(min + 0.5, max)] : [min, max, Math.max(max - 1, min)]) {
      probe[0] = value
      if (Math.abs(Number(probe[0]) - value) <= tolerance / 16) continue
      throw new FarfieldError(`The fidelity of ${kept.name}.${key} needs ${value}, which its column can't hold.`)
    }
  }
  checkPositive(`The radius of ${name}`, radius)
  checkNumber(`The stray of ${name}`, stray, 0)
  return { name, radius, stray, kept, memento, transient, codec: defineMemento<Name>(memento), leaves: 1 }
}

export function defineCollective<Traits, Name extends string>(
  options: CollectiveOptions<Traits, Name>,
): Collective<Traits, Name> {
  const { name, member, count, generate } = options
  checkInteger(`The count of ${name}`, count, 1, 65536)
  const leaves = checkInteger(`The number of leaves in ${name}`, count * member.leaves, 1, Number.MAX_SAFE_INTEGER)
  if ('leaf' in member) {
    if (generate)
      throw new FarfieldError(`${name} can't have generate, since each ${member.name} makes its own traits.`)
    return { ...options, leaf: member.leaf, leaves }
  }
  if (!generate) throw new FarfieldError(`${name} needs a generate function to place each ${member.name}.`)
  return { ...options, leaf: member, leaves }
}
