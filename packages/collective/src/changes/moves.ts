// Changes of membership and of motion. Each is a new parent, a new course, or both.
import { FarfieldError, type Point } from '@farfield/base'
import { nameOf } from '../address/root'
import type { Core } from '../core'
import { gapOf, lengthOf, type Motion, ORIGIN } from '../definitions/pose'
import type { Reference } from '../definitions/reference'
import { type GroupNode, type Member, NEVER, valuesOf } from '../membership/things'
import {
  type Course,
  createLocated,
  GO_HOME,
  type Goal,
  isFree,
  lineFrom,
  motionFrom,
  placeAt,
  type RouteOptions,
  routeFrom,
  TAKE_PLACE,
} from '../motion/course'
import { findHost } from '../queries/group'
import { findLiving, motionOf } from '../queries/inspect'
import { HOME, NOBODY } from '../record/record'
import { keepGoing } from './coasting'

/** A gap this small needs no walk. */
export const NEAR_ENOUGH = 1e-6

/** A live leaf keeps its entity, and is put exactly where the course says. */
export function relocate(core: Core, member: Member, parent: number, course: Course | null): void {
  const { members, ledger, placement, clock } = core
  const carrier = members.carrierOf(member)
  if (member.isUnborn) {
    ledger.born++
    ledger.enter('born', member.layout, null, valuesOf(member))
    members.touchCarrier(member)
  }
  members.move(member, parent, course)
  if (carrier && !carrier.isGone) members.unburdened.tellOrThrow(members.outermost(carrier))
  if (member.entity !== 0 && !member.isInside) {
    member.foldsAt = NEVER
    placement.settle(member, clock.now)
  } else if (isFree(course)) keepGoing(core, member)
}

export function split(core: Core, member: Member, motion?: Motion): void {
  const next = motion
    ? {
        position: motion.position,
        velocity: motion.velocity,
        orientation: motion.orientation ?? motionOf(core, member).orientation,
      }
    : motionOf(core, member)
  relocate(core, member, NOBODY, lineFrom(next, core.clock.now))
}

/** A part must have come out to be pinned, or to carry others. It stays where it is. */
export function bringOut(core: Core, member: Member): void {
  if (member.isUnborn) relocate(core, member, (core.members.carrierOf(member) as Member).reference, null)
}

export function board(core: Core, reference: Reference, host: Reference): void {
  const { members, guests, leaves } = core
  findLiving(core, host)
  const member = findLiving(core, reference)
  const carrier = findLiving(core, host)
  const mayHoldIt = guests.of(reference).size > 0 || member.kind.parts !== undefined
  for (let outer: Member | null = carrier; outer; outer = mayHoldIt ? members.carrierOf(outer) : null) {
    if (outer === member) throw new FarfieldError(`${nameOf(member)} would be inside itself.`)
  }
  bringOut(core, carrier)
  members.touch(carrier)
  relocate(core, member, host, null)
  if (member.entity !== 0) leaves.fold(member, 'joined')
}

/** Where a goal in a collective is at some time. */
export function locateGoal(
  { poses }: Core,
  member: Member,
  group: GroupNode,
  { goal, offset }: Goal,
  time: number,
): Required<Motion> {
  const located = createLocated()
  if (goal === GO_HOME) poses.locateHome(member, time, located)
  else poses.locateIn(group, offset, time, located)
  return motionFrom(located)
}

export const courseAt = ({ goal, offset, number }: Goal): Course | null =>
  goal === GO_HOME ? null : placeAt(offset, number)

/** Sends a leaf in a straight line to where its place will be when it gets there. It belongs from the start. */
export function headFor(core: Core, member: Member, group: GroupNode, goal: Goal, from = motionOf(core, member)): void {
  const { now } = core.clock
  const parent = goal.goal === GO_HOME ? HOME : group.reference
  const present = locateGoal(core, member, group, goal, now)
  const gap = gapOf(from.position, present.position)
  if (gap <= NEAR_ENOUGH) {
    relocate(core, member, parent, courseAt(goal))
    return
  }
  // It hurries after a collective that is quicker than it is.
  const speed = Math.max(member.kind.speed, 2 * gapOf(present.velocity, ORIGIN))
  let seconds = gap / speed
  for (let round = 0; round < 12; round++) {
    const needed = gapOf(from.position, locateGoal(core, member, group, goal, now + seconds).position) / speed
    seconds = Math.max((seconds + needed) / 2, NEAR_ENOUGH)
  }
  const end = locateGoal(core, member, group, goal, now + seconds).position
  // Facing the way about Y makes no sense for a walk that is up or down.
  const options = {
    speed: Math.max(gapOf(from.position, end), NEAR_ENOUGH) / seconds,
    turns: member.kind.plane === 'xy' || end.z !== from.position.z || end.y === from.position.y,
  }
  relocate(core, member, parent, routeFrom(from, now, [end], options, member.kind.plane, 0, goal))
}

export function sendHome(core: Core, member: Member): void {
  if (!member.home) throw new FarfieldError(`${nameOf(member)} was born in no collective, so it has no home to go to.`)
  const home = findHost(core, member.home.reference, 'be joined')
  if (!member.isInFormation) headFor(core, member, home, { goal: GO_HOME, offset: ORIGIN, number: -1 })
}

/** A point in the world, in a collective's frame. */
export function offsetIn({ poses, clock }: Core, group: GroupNode, { x, y, z }: Point): Point {
  const basis = poses.frameOf(group, clock.now)
  const [dx, dy, dz] = [x - group.pose.x, y - group.pose.y, z - group.pose.z]
  const [right, up, back] = [0, 3, 6].map((at) => basis[at] * dx + basis[at + 1] * dy + basis[at + 2] * dz)
  return { x: right, y: up, z: back }
}

/** Has a leaf walk to the next free slot of a tended collective, which is then kept for it. */
export function takeSeat(core: Core, member: Member, group: GroupNode): void {
  headFor(core, member, group, { goal: TAKE_PLACE, offset: core.roots.keeper.nextPlaceIn(group.reference), number: -1 })
}

/** A created collective gives out the places of its formation. Any other takes a newcomer at its nearest point. */
export function joinGroup(core: Core, member: Member, host: Reference): void {
  const from = motionOf(core, member)
  const group = findHost(core, host, 'be joined')
  if (group === member.home) {
    sendHome(core, member)
    return
  }
  if (group.kind.isTended) {
    if (member.group !== group) takeSeat(core, member, group)
    return
  }
  const number = group.root.isCreated ? core.formations.placeFor(host, member) : -1
  let offset = number < 0 ? offsetIn(core, group, from.position) : core.generation.placeIn(group, number, member.kind)
  const share =
    number < 0 ? core.bounds.exactRadiusOf(group, core.clock.now) / lengthOf(offset.x, offset.y, offset.z) : 1
  if (share < 1) offset = { x: offset.x * share, y: offset.y * share, z: offset.z * share }
  headFor(core, member, group, { goal: TAKE_PLACE, offset, number }, from)
}

/** It still belongs to its collective, but leaves any carrier. */
export function travel(core: Core, member: Member, points: readonly Point[], options: RouteOptions): void {
  const course = routeFrom(motionOf(core, member), core.clock.now, points, options, member.kind.plane)
  relocate(core, member, member.isInside ? NOBODY : member.parent, course)
}
