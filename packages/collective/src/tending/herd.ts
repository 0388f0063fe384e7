// What regrouping needs of a population, which may have settlements and parties or not.
import type { Point } from '@farfield/base'
import { hasSlot, kindOf, type Origin } from '../address/root'
import { GROUP } from '../address/spans'
import { mergeGroups } from '../changes/collectives'
import { headFor, joinGroup, split } from '../changes/moves'
import type { Core } from '../core'
import type { Kind } from '../definitions/collective'
import type { Leaf } from '../definitions/leaf'
import type { Reference } from '../definitions/reference'
import type { Member } from '../membership/things'
import { DRIVEN, goalOf, isFree, REST, ROUTE, TAKE_PLACE } from '../motion/course'
import type { Population } from '../population'
import { findHost } from '../queries/group'
import { findLiving } from '../queries/inspect'
import { HOME, NOBODY, PRESENT, type Stored } from '../record/record'
import { INSIDE, type Inside } from '../saves/state'
import { groupOf, hostIn } from './claims'

/** A leaf is loose if it has no place in a formation, and isn't on its way to one. */
export interface HerdListener {
  /** A leaf has become loose or stopped being so, or a loose one belongs somewhere else now. */
  loosened(leaf: Reference, isLoose: boolean): void
  /** A collective has lost a member, or has come back into memory with fewer than it was born with. */
  shrank(group: Reference, kind: Kind): void
  /** Every record is about to be replaced. */
  cleared(): void
}

/** The offset of a collective's so-manyth newcomer. */
export type Placing = (number: number) => Point

export interface Herd {
  checkKnown(kind: Kind): void
  /** Tells of what is so already, and then of each change. Returns a function that stops it. */
  listen(listener: HerdListener): () => void
  /** The loose leaves in a cube, and some others, in the order of their addresses. */
  near(centre: Point, halfWidth: number): Reference[]
  /** Whether a leaf is pinned, is on a route, or is being moved by the game. */
  isBusy(leaf: Reference): boolean
  /** Whether a collective is in the world, and is in no lasting encounter. */
  isIdle(group: Reference): boolean
  /** Infinite unless it is a settlement or a party. */
  roomIn(group: Reference): number
  join(leaf: Reference, group: Reference, placing?: Placing): void
  merge(from: Reference, into: Reference, placing?: Placing): void
  setFree(leaf: Reference): void
  /** Puts references in the order of their addresses. */
  sort(references: Reference[]): Reference[]
  /** Runs a change to its end, and only then throws what the population's listeners threw. */
  change(run: () => void): void
  /** Notes a fault, once for each key. `throwProblems` throws the first. */
  report(key: string, subject: string, cause: unknown): void
  throwProblems(): void
}

function isLoose(record: Stored | null): boolean {
  const course = record?.fate === PRESENT ? record.course : null
  return isFree(course) || (course?.[0] === ROUTE && goalOf(course) === REST)
}

function listen({ roots, records, groups }: Core, leaf: Leaf, listener: HerdListener): () => void {
  const shrank = (group: Reference): void => listener.shrank(group, kindOf(roots.decode(group)))
  function follow(origin: Origin, before: Stored | null, after: Stored | null): void {
    if (origin.part === GROUP || kindOf(origin) !== leaf) return
    if (roots.borders?.owns(origin) === false) {
      if (isLoose(before)) listener.loosened(roots.referenceAt(origin), false)
      return
    }
    if (isLoose(before) !== isLoose(after) || (isLoose(after) && before?.parent !== after?.parent))
      listener.loosened(roots.referenceAt(origin), isLoose(after))
    const from = hostIn(before)
    if (from === NOBODY || from === hostIn(after)) return
    if (from !== HOME || hasSlot(origin)) shrank(from === HOME ? groupOf(roots, origin) : from)
  }
  for (const [origin, record] of records.listAll()) follow(origin, null, record)
  const stops = [records.changed.add(follow), records.cleared.add(() => listener.cleared()), groups.shrank.add(shrank)]
  return () => {
    for (const stop of stops) stop()
  }
}

function admit(core: Core, member: Member, host: Reference, placing: Placing | undefined): void {
  const group = findHost(core, host, 'be joined')
  if (!placing || group === member.home || group.kind.isTended) joinGroup(core, member, host)
  else {
    const number = core.formations.placeFor(host, member)
    headFor(core, member, group, { goal: TAKE_PLACE, offset: placing(number), number })
  }
}

/** Of the leaves of one kind, and the collectives that they are in. */
export function herd(population: Population, leaf: Leaf): Herd {
  const { core } = (population as unknown as { [INSIDE]: Inside })[INSIDE]
  const { roots, members, places, clock, events, problems } = core
  const isTended = (group: Reference): boolean => roots.decode(group).root.isTended
  return {
    checkKnown: (kind) => roots.checkKnown(kind),
    listen: (listener) => listen(core, leaf, listener),
    near({ x, y, z }, halfWidth) {
      const reach = halfWidth + (core.poses.legal?.reachOf(leaf) ?? 0) + 1e-6
      const touches = (box: readonly number[]): boolean =>
        [x, y, z].every((middle, axis) => box[axis] <= middle + reach && box[axis + 3] >= middle - reach)
      return roots.sort(places.looseOf(leaf).select(clock.now, touches))
    },
    isBusy(reference) {
      if (roots.borders?.owns(roots.decode(reference)) === false) return true
      const { pins, course, entity } = findLiving(core, reference)
      return pins > 0 || !isFree(course) || (entity !== 0 && course?.[0] === DRIVEN)
    },
    isIdle(group) {
      const origin = roots.decode(group)
      const { root } = origin
      if (roots.borders?.owns(origin) === false) return false
      return (root.isResident || root.isCreated) && !(root.isTended && roots.keeper.isEngaged(group))
    },
    roomIn: (group) => (isTended(group) ? roots.keeper.roomIn(group) : Number.POSITIVE_INFINITY),
    join: (reference, group, placing) => admit(core, findLiving(core, reference), group, placing),
    merge: (from, into, placing) => mergeGroups(core, from, into, (member) => admit(core, member, into, placing)),
    setFree: (reference) => split(core, findLiving(core, reference)),
    sort: (references) => roots.sort(references),
    change(run) {
      if (events.depth === 0) members.trim(core.planner.now)
      events.change(run)
    },
    report: (key, subject, cause) => problems.reportOnce(key, subject, cause),
    throwProblems: () => problems.throwAny(),
  }
}
