import type { Point } from '@farfield/base'
import { FarfieldError } from '@farfield/base'
import { BOXED } from '@farfield/base/internal'
import type { Dice, Draw } from '@farfield/memento'
import { nameOf } from '../address/root'
import { GROUP, LEAF } from '../address/spans'
import type { Core } from '../core'
import { isOfKind } from '../definitions/again'
import type { Birth, Collective } from '../definitions/collective'
import type { Kept } from '../definitions/kept'
import { gapOf, ORIGIN, type Pose } from '../definitions/pose'
import type { Reference } from '../definitions/reference'
import { CHANGED, type GroupNode, IMPLICIT, ROAMING } from '../membership/things'
import { PLACE, pointOf } from '../motion/course'
import { DEAD } from '../record/record'
import { checkOwned, memberOf } from './inspect'

/** One collective, such as one squadron. Read it at once, and keep its `reference` to find it again. */
export interface Group<Traits = unknown, K = Kept> extends Birth {
  /** What to keep, to find this collective again. */
  readonly reference: Reference
  /** Its definition. */
  readonly kind: Collective
  /** What its kind's `traits` gave it. */
  readonly traits: Traits
  /** Draws from its address. */
  readonly draw: Draw
  /** Where it is at the time of the visit, with the radius of its bounds. */
  readonly pose: Readonly<Pose>
  /** A copy of its own kept values. Change them with an effect. */
  readonly kept: K
  /** The values that it was born with, or null if it was created. */
  readonly generated: K | null
  /** How many members it has now, wherever they were born. */
  readonly living: number
  /** How many of them are entities. */
  readonly live: number
  /** Those who were born in it, by slot, and then those who have joined it. */
  members(): Reference[]
  /** One of its members, each as likely as any other. Null if it is empty. */
  pick(dice: Dice): Reference | null
}

class Face implements Group {
  readonly reference: Reference
  readonly kind: Collective
  readonly traits: unknown
  readonly slot: number
  readonly first: number
  readonly size: number
  readonly at: readonly number[]
  readonly origin: Point
  time = BOXED
  /** Whether its radius may be larger than it need be, which spares going through all that is in it. */
  isRough = false

  constructor(
    private readonly core: Core,
    private readonly node: GroupNode,
  ) {
    this.reference = node.reference
    this.kind = node.kind
    this.traits = node.traits
    this.slot = node.slot
    this.first = node.first
    this.size = node.size
    this.at = node.at
    this.origin = node.spot
  }

  get draw(): Draw {
    return this.node.draw
  }

  get pose(): Pose {
    const { core, node } = this
    const time = this.time
    const pose = core.poses.of(node, time)
    if (this.isRough && Number.isNaN(pose.radius)) {
      const sphere = { ...pose }
      core.bounds.write(node, time, sphere)
      return sphere
    }
    return Number.isNaN(pose.radius) || core.guests.of(node.reference).size > 0
      ? { ...pose, radius: radiusOf(core, node, time) }
      : pose
  }

  get kept(): Kept {
    return this.node.layout.toKept(this.core.groups.valuesOf(this.node))
  }

  get generated(): Kept | null {
    const { layout, generated, root } = this.node
    return root.isCreated || root.isPool ? null : layout.toKept(generated)
  }

  get living(): number {
    const { core, node } = this
    if (node.kind.isTended) return core.roots.keeper.livingIn(node.reference)
    if (!node.holdsLeaves) return node.isWiped ? 0 : node.slots - this.wipedSlots().size
    const { counts } = node.roster ?? core.groups.rosterOf(node)
    return counts[IMPLICIT] + counts[CHANGED] + counts[ROAMING] + core.guests.of(node.reference).size
  }

  get live(): number {
    return this.node.live
  }

  readonly members = (): Reference[] => {
    const { core, node } = this
    const slots = Array.from({ length: node.isWiped ? 0 : node.slots }, (_, slot) => slot).filter(this.slotTest())
    return [...slots.map((slot) => this.referenceAt(slot)), ...core.guests.listOf(node.reference)]
  }

  readonly pick = (dice: Dice): Reference | null => {
    const { core, node, living } = this
    if (living === 0) return null
    const natives = living - core.guests.of(node.reference).size
    let place = dice.integer(0, living - 1)
    if (place >= natives) return core.roots.sort([...core.guests.of(node.reference)])[place - natives]
    const isMember = this.slotTest()
    let slot = natives === node.slots ? place : 0
    while (natives < node.slots && !(isMember(slot) && place-- === 0)) slot++
    return this.referenceAt(slot)
  }

  private get firstChild(): number {
    const { root, index, first, kind } = this.node
    return root.levels[root.depthOf(index) + 1] + first / kind.member.leaves
  }

  private wipedSlots(): Set<number> {
    const { node, firstChild } = this
    const records = this.core.records.listRun(node.root, GROUP, firstChild, node.slots)
    return new Set(records.filter(([, { fate }]) => fate === DEAD).map(([{ index }]) => index - firstChild))
  }

  private slotTest(): (slot: number) => boolean {
    const marks = this.node.holdsLeaves ? this.core.members.rosterOf(this.node).marks : null
    const wiped = marks ? null : this.wipedSlots()
    return (slot) => (marks ? marks[slot] <= ROAMING : !wiped?.has(slot))
  }

  private referenceAt(slot: number): Reference {
    const { root, first, roster, holdsLeaves } = this.node
    if (holdsLeaves) return this.core.roots.referenceTo(root, first + slot, roster?.epochs?.[slot] ?? 0, LEAF)
    return this.core.roots.referenceTo(root, this.firstChild + slot, 0, GROUP)
  }
}

export function faceOf(core: Core, node: GroupNode, time: number, isRough = false): Group {
  node.face ??= new Face(core, node)
  const face = node.face as Face
  face.time = time
  face.isRough = isRough
  return face
}

/** Of the sphere about its pose that holds all who have a place in it. */
export function radiusOf({ bounds, guests, members }: Core, node: GroupNode, time: number): number {
  let radius = bounds.exactRadiusOf(node, time)
  for (const reference of guests.of(node.reference)) {
    const course = members.find(reference)?.course
    if (course?.[0] === PLACE) radius = Math.max(radius, gapOf(pointOf(course), ORIGIN))
  }
  return radius
}

export const referenceOf = (target: Reference | Group<unknown, unknown>): Reference =>
  typeof target === 'number' ? target : target.reference

/** Null if it is a leaf, has been dissolved, or is stored with a chunk that isn't loaded. */
export function findGroup({ roots, groups }: Core, reference: Reference): GroupNode | null {
  const origin = roots.originOf(reference)
  const group = origin.part === GROUP && !origin.root.isPagedOut ? groups.at(origin) : null
  return group?.holdsLeaves && roots.borders?.shows(group) === false ? null : group
}

/** A collective of leaves that is in the world now. `deed` ends the error's first clause. */
export function findHost(core: Core, reference: Reference, deed: string): GroupNode {
  const origin = core.roots.originOf(reference)
  const refuse = (why: string): never => {
    throw new FarfieldError(`${nameOf(origin)} can't ${deed}, since ${why}.`)
  }
  if (origin.part !== GROUP) refuse('it is not a collective')
  checkOwned(core, origin)
  if (!origin.root.isResident && !origin.root.isCreated) refuse("its root isn't resident")
  const group = findGroup(core, reference) ?? refuse('it has been dissolved')
  return group.holdsLeaves ? group : refuse('it holds no leaves')
}

function ancestorOf(from: GroupNode | null, kind: Collective): GroupNode | null {
  let node = from
  while (node && !isOfKind(node.kind, kind)) node = node.above
  return node
}

export function groupOf(core: Core, entity: number, kind: Collective): Group {
  const host = ancestorOf(core.placement.hosts[entity] ?? null, kind)
  const node = host ?? ancestorOf(memberOf(core, entity).group, kind) ?? ancestorOf(memberOf(core, entity).home, kind)
  if (!node) throw new FarfieldError(`Entity ${entity} is in no ${kind.name}.`)
  return faceOf(core, node, core.clock.now)
}
