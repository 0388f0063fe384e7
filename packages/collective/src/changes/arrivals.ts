import { GROUP } from '../address/spans'
import type { Core } from '../core'
import { gapOf } from '../definitions/pose'
import type { Reference } from '../definitions/reference'
import type { GroupNode, Member } from '../membership/things'
import { Agenda } from '../motion/agenda'
import {
  type Course,
  createLocated,
  endOf,
  goalOf,
  lineFrom,
  locateOn,
  motionFrom,
  numberOf,
  pointOf,
  REST,
  ROUTE,
  radiusOf,
} from '../motion/course'
import { PRESENT, type Stored } from '../record/record'
import { lookAgain } from './coasting'
import { setGroupCourse } from './collectives'
import { courseAt, headFor, locateGoal, relocate } from './moves'

/** A place that has moved less than this since a leaf set out for it is taken without another walk. */
const ARRIVED = 1e-3

const endIn = (record: Stored | null): number => (record?.fate === PRESENT ? endOf(record.course) : Number.NaN)

function lastOf(course: Course, end: number) {
  const located = createLocated()
  locateOn(course, 0, end, located)
  return motionFrom(located)
}

/** Ends routes, and the lines that were kept going in view, at their times. */
export class Arrivals {
  private readonly agenda: Agenda

  constructor(private readonly core: Core) {
    const { records, roots } = core
    this.agenda = new Agenda((reference) => {
      const origin = roots.decode(reference)
      const record = records.peek(origin)
      return record?.epoch === origin.epoch ? endIn(record) : Number.NaN
    })
    records.changed.add((origin, before, after) => {
      const end = endIn(after)
      if (!Number.isNaN(end) && end !== endIn(before) && roots.borders?.owns(origin) !== false)
        this.agenda.add(end, roots.referenceAt(origin))
    })
    records.cleared.add(() => this.agenda.clear())
  }

  run(): void {
    const { agenda, core } = this
    const { now } = core.clock
    agenda.tidy()
    if (!agenda.mayBeDue(now)) return
    // Those that listeners set off meanwhile wait a step, so that a route of no length can't loop.
    const due: [number, Reference][] = []
    for (let end = agenda.next; end <= now; end = agenda.next)
      for (const reference of core.roots.sort(agenda.takeNext())) due.push([end, reference])
    for (const [end, reference] of due) {
      const origin = core.roots.decode(reference)
      const thing = origin.part === GROUP ? core.groups.at(origin) : core.members.find(reference)
      if (!thing || endIn(thing) !== end || core.roots.borders?.owns(origin) === false) continue
      if ('holdsLeaves' in thing) this.haltGroup(thing, end)
      else if (thing.course?.[0] === ROUTE) this.haltLeaf(thing, end)
      else if (thing.entity === 0) lookAgain(core, thing, end)
    }
  }

  private haltGroup(group: GroupNode, end: number): void {
    const { events } = this.core
    const course = group.course as Course
    setGroupCourse(this.core, group, lineFrom(lastOf(course, end), end, { radius: radiusOf(course) }))
    events.defer(events.arrive.tell(group.reference))
  }

  private haltLeaf(member: Member, end: number): void {
    const { core } = this
    const { events, leaves, members, placement, clock } = core
    const course = member.course as Course
    leaves.catchUp(member)
    if (member.isGone || member.course !== course) return
    const { group } = member
    const goal = { goal: goalOf(course), offset: pointOf(course), number: numberOf(course) }
    const last = lastOf(course, end)
    if (goal.goal === REST || !group || !(group.root.isResident || group.root.isCreated))
      relocate(core, member, member.parent, lineFrom(placement.motionOf(member, clock.now), end))
    else if (gapOf(last.position, locateGoal(core, member, group, goal, end).position) > ARRIVED) {
      headFor(core, member, group, goal)
      if (member.course?.[0] === ROUTE) return
    } else {
      // It keeps its deviation, so that nothing jumps.
      members.move(member, member.parent, courseAt(goal))
      if (member.entity !== 0) placement.follow(member, clock.now, true)
    }
    events.defer(events.arrive.tell(member.reference))
  }
}
