// Creating, moving, splitting, merging and dissolving collectives of leaves.

import { FarfieldError, type Point, type Rotation } from '@farfield/base'
import { nameOf } from '../address/root'
import type { Core } from '../core'
import { type Collective, isCollective } from '../definitions/collective'
import type { Kept } from '../definitions/kept'
import { ORIGIN } from '../definitions/pose'
import type { Reference } from '../definitions/reference'
import { type GroupNode, type Member, valuesOf } from '../membership/things'
import {
  type Course,
  createLocated,
  isFree,
  lineFrom,
  motionFrom,
  type RouteOptions,
  routeFrom,
  TAKE_PLACE,
} from '../motion/course'
import { faceOf, findHost } from '../queries/group'
import { findLiving, findNow, motionOf } from '../queries/inspect'
import type { Values } from '../record/layout'
import { NOBODY } from '../record/record'
import { readKept } from './births'
import { headFor, joinGroup, offsetIn, split } from './moves'

export interface GroupOptions<K = Kept> {
  /** Where it stands until it is sent somewhere. */
  at: Point
  orientation?: Rotation
  kept?: K
}

export function createGroup(core: Core, kind: Collective, { at, orientation, kept = {} }: GroupOptions): Reference {
  const { roots, groups, ledger, clock } = core
  const root = roots.createdRootOf(kind)
  if (!isCollective(kind) || isCollective(kind.member))
    throw new FarfieldError(`A ${kind.name} can't be created as a group, since it is not a collective of leaves.`)
  const course = lineFrom({ position: at, orientation }, clock.now)
  if (kind.isTended)
    return roots.keeper.found(kind, at, (initial) =>
      readKept(core.records.layoutOf(kind), kept, initial as Values, false),
    )
  const group = groups.topOf(root, roots.nextNumber(root.size))
  const values = readKept(group.layout, kept, group.generated, false)
  root.size = group.index + 1
  group.changes = group.layout.changesOf(values, group.generated)
  ledger.enter('born', group.layout, null, values)
  setGroupCourse(core, group, course)
  return group.reference
}

export function setGroupCourse({ groups }: Core, group: GroupNode, course: Course | null): void {
  group.course = course
  group.forgetPose()
  groups.save(group)
}

export function setGroupValues({ roots, groups, ledger }: Core, group: GroupNode, values: Values): void {
  if (group.kind.isTended) {
    roots.keeper.setValues(group.reference, values)
    return
  }
  ledger.enter('effects', group.layout, valuesOf(group), values)
  group.changes = group.layout.changesOf(values, group.generated)
  groups.save(group)
}

function motionOfGroup({ poses, clock }: Core, group: GroupNode) {
  const located = createLocated()
  poses.locateIn(group, ORIGIN, clock.now, located)
  return motionFrom(located)
}

export function travelTogether(
  core: Core,
  reference: Reference,
  points: readonly Point[],
  options: RouteOptions,
): void {
  const { clock, bounds } = core
  const group = findHost(core, reference, 'travel')
  const { kind } = group
  if (kind.isTended) {
    core.roots.keeper.travel(reference, points, options.speed)
    return
  }
  // Its sphere goes into its route, so it must be one that always holds its leaves.
  if (group.size > 0 && Number.isNaN(core.poses.of(group, clock.now).radius) && (kind.leaf.path || kind.refill))
    throw new FarfieldError(`${nameOf(group)} can't travel, since its bounds change. Give it a radius in advance.`)
  setGroupCourse(
    core,
    group,
    routeFrom(
      motionOfGroup(core, group),
      clock.now,
      points,
      options,
      group.kind.leaf.plane,
      bounds.exactRadiusOf(group, clock.now),
    ),
  )
}

function forEachMember(core: Core, group: GroupNode, each: (member: Member) => void): void {
  for (const reference of faceOf(core, group, core.clock.now).members()) {
    const member = findNow(core, reference)
    if (member?.group?.reference === group.reference) each(member)
  }
}

/** Its members go free where they are. One that was created is gone, and one that was born stays, empty. */
export function dissolve(core: Core, reference: Reference): void {
  const group = findHost(core, reference, 'be dissolved')
  forEachMember(core, group, (member) => {
    // One that the game moves goes on being moved.
    if (isFree(member.course)) core.members.move(member, NOBODY, member.course)
    else split(core, member)
  })
  if (group.root.isCreated) discard(core, group, 'retired')
  else if (group.root.isPool) core.roots.keeper.disband(reference)
}

export function discard({ ledger, records, groups }: Core, group: GroupNode, cause: 'retired' | 'forgotten'): void {
  if (!records.peek(group)) return
  ledger.enter(cause, group.layout, valuesOf(group), null)
  records.write(group, null)
  groups.drop(group.root, group.index)
}

/** The new collective stands where the old one is, so that those who go over to it keep their places. */
export function splitGroup(core: Core, reference: Reference, leavers: readonly Reference[]): Reference {
  const group = findHost(core, reference, 'be split')
  for (const leaver of leavers) {
    const member = findLiving(core, leaver)
    if (member.group?.reference !== reference)
      throw new FarfieldError(`${nameOf(member)} is not a member of ${nameOf(group)}.`)
  }
  const { position, orientation } = motionOfGroup(core, group)
  const created = createGroup(core, group.kind, { at: position, orientation })
  const host = findHost(core, created, 'be joined')
  for (const leaver of leavers) {
    const member = findNow(core, leaver)
    if (!member) continue
    const offset = offsetIn(core, host, motionOf(core, member).position)
    headFor(core, member, host, { goal: TAKE_PLACE, offset, number: -1 })
  }
  return created
}

/** What `from` conserves is added to `into`, as far as that conserves it too. Then `from` is dissolved. */
export function mergeGroups(
  core: Core,
  from: Reference,
  into: Reference,
  join = (member: Member): void => joinGroup(core, member, into),
): void {
  const [source, target] = [findHost(core, from, 'be merged'), findHost(core, into, 'be joined')]
  if (from === into) return
  const { living } = faceOf(core, source, core.clock.now)
  if (target.kind.isTended) core.roots.keeper.checkRoom(into, living)
  const [left, gained] = [core.groups.valuesOf(source), core.groups.valuesOf(target)]
  for (const cell of source.layout.conserved) {
    const same = target.layout.conserved.find(({ name }) => name === cell.name)
    const amount = source.layout.amountIn(left, cell)
    if (!same || amount === 0) continue
    gained[same.index] = same.check(target.layout.amountIn(gained, same) + amount)
    gained[target.layout.pieceOf[same.index]?.flag.index as number] = 1
    left[cell.index] = cell.check(0)
  }
  setGroupValues(core, source, left)
  setGroupValues(core, target, gained)
  forEachMember(core, source, join)
  dissolve(core, from)
}
