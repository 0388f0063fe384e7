// A free leaf that folds goes straight on. Unless its kind says for how long, that is for as long as it can be seen.
import { nameOf } from '../address/root'
import type { Core } from '../core'
import type { Motion } from '../definitions/pose'
import type { Member } from '../membership/things'
import { type Course, createLocated, isMoving, lineFrom, locateOn, motionFrom } from '../motion/course'

/** How often it is asked whether anyone can still see it. */
const SECONDS_BETWEEN_LOOKS = 1

function goOn(core: Core, member: Member, motion: Motion, mayGoOn = true): void {
  const { members, observers, rater, clock, tuning } = core
  const mode = (member.course as Course)[0]
  const isSeen =
    mayGoOn &&
    member.kind.coast === undefined &&
    observers.all.some((each) => rater.shows(each, member, clock.now, tuning.notice, true))
  members.move(
    member,
    member.parent,
    lineFrom(motion, clock.now, { mode, seconds: isSeen ? SECONDS_BETWEEN_LOOKS : 0 }),
  )
}

/** For a leaf that is not live, and has just been set on a line. */
export function keepGoing(core: Core, member: Member): void {
  if (member.entity === 0 && member.kind.coast === undefined && isMoving(member.course as Course))
    goOn(core, member, core.placement.motionOf(member, core.clock.now))
}

/** For a live one, as it folds. */
export function part(core: Core, member: Member): void {
  const motion = core.placement.partingMotionOf(member, core.clock.now)
  try {
    goOn(core, member, motion, !core.leaves.solid.has(member.kind))
  } catch (error) {
    core.problems.report(`So ${nameOf(member)} folded at rest.`, error)
    goOn(core, member, { position: motion.position })
  }
}

/** For one whose line ran out at `end`. */
export function lookAgain(core: Core, member: Member, end: number): void {
  const { now } = core.clock
  const located = createLocated()
  const isOverdue = now - end > SECONDS_BETWEEN_LOOKS
  locateOn(member.course as Course, isOverdue ? 0 : Number.POSITIVE_INFINITY, now, located)
  goOn(core, member, motionFrom(located))
}
