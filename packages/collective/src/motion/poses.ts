// Where collectives and leaves are at any time, by their closed forms.

import { FarfieldError, type Point, writeBasis } from '@farfield/base'
import { BOXED } from '@farfield/base/internal'
import { nameOf } from '../address/root'
import { LEAF } from '../address/spans'
import { createPose, type Pose } from '../definitions/pose'
import type { Problems } from '../definitions/problems'
import type { Born, GroupNode, Member, Roster } from '../membership/things'
import { createLocated, type Located, locateOn, PLACE, pointOf, radiusOf } from './course'
import { CENTRE, createFrame, isFrameOf, placeInFrame, RATES, SPEED, STAMP } from './frame'
import type { Legal } from './legal'

/** Velocities come from two poses this many seconds apart, so a game never has to differentiate its paths. */
const MOMENT = 1 / 64

/** A spot is a time, a point and a rotation. */
export const SPOT = 8

const isFinitePose = (pose: Pose): boolean =>
  Number.isFinite(pose.x + pose.y + pose.z + pose.qx + pose.qy + pose.qz + pose.qw)

export class Poses {
  private readonly ahead = createPose()
  private readonly own = createPose()
  private readonly basis = new Float64Array(9)
  private readonly located = createLocated()
  private earlier = Number.NaN
  private later = BOXED

  constructor(
    private readonly problems: Problems,
    readonly legal: Legal | null,
  ) {}

  /** Its radius is NaN unless it is declared. A collective that fails is reported, and is at NaN. */
  of(group: GroupNode, time: number): Pose {
    if (time !== group.poseTime && !(group.isStill && !Number.isNaN(group.poseTime))) {
      this.write(group, time, group.pose)
      group.poseTime = time
    }
    return group.pose
  }

  /** The first nine numbers are its basis. */
  frameOf(group: GroupNode, time: number): Float64Array {
    group.frame ??= createFrame()
    const { frame } = group
    const pose = this.of(group, time)
    if (time === group.frameTime || frame[STAMP] === Number.POSITIVE_INFINITY) return frame
    writeBasis(pose, frame)
    frame[STAMP] = Number.NaN
    group.frameTime = time
    return frame
  }

  /** Where its closed form puts a leaf that is not inside another. A free one goes on for `coast` seconds. */
  locate(member: Member, time: number, coast: number, out: Located): void {
    const { course, group, kind, born } = member
    if (course && course[0] !== PLACE) locateOn(course, coast, time, out)
    else if (course) this.locateIn(group as GroupNode, pointOf(course), time, out)
    else if (kind.path) this.locateOnPath(group as GroupNode, member.index, born, time, out)
    else this.locateIn(group as GroupNode, born.offset, time, out)
    this.legal?.moveMember(member, out)
  }

  /** Where a leaf would be if it were in its own slot. */
  locateHome({ home, index, born, kind }: Member, time: number, out: Located): void {
    if (kind.path) this.locateOnPath(home as GroupNode, index, born, time, out)
    else this.locateIn(home as GroupNode, born.offset, time, out)
  }

  /** Of a point that is fixed in a collective's frame. */
  locateIn(group: GroupNode, { x, y, z }: Point, time: number, out: Located): void {
    out[0] = x
    out[1] = y
    out[2] = z
    placeInFrame(this.differentiate(group, time), out)
  }

  /** Brings one slot's spot up to `time`, and returns them all. The roster must be whole. */
  spotOf(group: GroupNode, roster: Roster, slot: number, time: number): Float64Array {
    roster.spots ??= new Float64Array(SPOT * group.size).fill(Number.NaN)
    const { spots } = roster
    const at = SPOT * slot
    if (spots[at] === time) return spots
    const { own: pose } = this
    const { offsets } = roster
    pose.x = offsets[3 * slot]
    pose.y = offsets[3 * slot + 1]
    pose.z = offsets[3 * slot + 2]
    this.followPath(group, group.first + slot, roster.traits[slot], time)
    spots[at] = time
    spots[at + 1] = pose.x
    spots[at + 2] = pose.y
    spots[at + 3] = pose.z
    spots[at + 4] = pose.qx
    spots[at + 5] = pose.qy
    spots[at + 6] = pose.qz
    spots[at + 7] = pose.qw
    return spots
  }

  /** Where a leaf's own path puts it in its collective's frame. The pose is reused. */
  walk(group: GroupNode, index: number, born: Born, time: number): Pose {
    const { own } = this
    own.x = born.offset.x
    own.y = born.offset.y
    own.z = born.offset.z
    this.followPath(group, index, born.traits, time)
    return own
  }

  /** From the offset that is in `own`, which is NaN for a leaf that could not be generated. */
  private followPath(group: GroupNode, index: number, traits: unknown, time: number): void {
    const { own } = this
    const { leaf } = group.kind
    own.qx = own.qy = own.qz = 0
    own.qw = 1
    if (Number.isNaN(own.x)) return
    try {
      leaf.path?.(traits as never, time, own)
      if (!isFinitePose(own))
        throw new FarfieldError(
          `At ${time} s, the path of ${leaf.name} gave ${JSON.stringify(own)}, which is not all numbers.`,
        )
    } catch (error) {
      const name = nameOf({
        root: group.root,
        index,
        epoch: group.roster?.epochs?.[index - group.first] ?? 0,
        part: LEAF,
      })
      this.problems.reportOnce(name, `So ${name} is left out.`, error)
      own.x = Number.NaN
    }
  }

  locateOnPath(group: GroupNode, index: number, born: Born, time: number, out: Located): void {
    const { x: aheadX, y: aheadY, z: aheadZ } = this.walk(group, index, born, this.momentAfter(time))
    const { x, y, z, qx, qy, qz, qw } = this.walk(group, index, born, time)
    this.locateIn(group, this.own, time, out)
    const frame = group.frame as Float64Array
    for (let axis = 0; axis < 3; axis++)
      out[3 + axis] +=
        (frame[axis] * (aheadX - x) + frame[3 + axis] * (aheadY - y) + frame[6 + axis] * (aheadZ - z)) / MOMENT
    out[6] = qx
    out[7] = qy
    out[8] = qz
    out[9] = qw
    turnBy(group.pose, out)
  }

  private momentAfter(time: number): number {
    if (this.earlier !== time) this.later = time + MOMENT
    this.earlier = time
    return this.later
  }

  /** Completes its frame with how fast that changes. */
  differentiate(group: GroupNode, time: number): Float64Array {
    const frame = this.frameOf(group, time)
    if (isFrameOf(frame, time)) return frame
    const { ahead, basis, located } = this
    const { pose, course } = group
    frame[CENTRE] = pose.x
    frame[CENTRE + 1] = pose.y
    frame[CENTRE + 2] = pose.z
    frame[CENTRE + 3] = pose.qx
    frame[CENTRE + 4] = pose.qy
    frame[CENTRE + 5] = pose.qz
    frame[CENTRE + 6] = pose.qw
    frame[STAMP] = group.isStill ? Number.POSITIVE_INFINITY : time
    // A route knows its own velocity, and turns only at its stops.
    if (course || !group.kind.advance) {
      frame.fill(0, RATES, CENTRE)
      if (course) locateOn(course, 0, time, located)
      for (let axis = 0; course && axis < 3; axis++) frame[SPEED + axis] = located[3 + axis]
      return frame
    }
    this.write(group, this.momentAfter(time), ahead)
    writeBasis(ahead, basis)
    for (let i = 0; i < 9; i++) frame[RATES + i] = (basis[i] - frame[i]) / MOMENT
    frame[SPEED] = (ahead.x - pose.x) / MOMENT
    frame[SPEED + 1] = (ahead.y - pose.y) / MOMENT
    frame[SPEED + 2] = (ahead.z - pose.z) / MOMENT
    return frame
  }

  /** As `of`, into a pose of the caller's. */
  write(group: GroupNode, time: number, pose: Pose): void {
    const { kind, course, origin } = group
    if (course) {
      const { located } = this
      locateOn(course, 0, time, located)
      pose.x = located[0]
      pose.y = located[1]
      pose.z = located[2]
      pose.qx = located[6]
      pose.qy = located[7]
      pose.qz = located[8]
      pose.qw = located[9]
      pose.radius = radiusOf(course)
      return
    }
    pose.x = pose.y = pose.z = pose.qx = pose.qy = pose.qz = 0
    pose.qw = 1
    pose.radius = Number.NaN
    try {
      if (!group.isBroken) kind.advance?.(group.traits, time, pose)
      pose.x += group.isBroken ? Number.NaN : origin.x
      pose.y += origin.y
      pose.z += origin.z
      if (!group.isBroken && (!isFinitePose(pose) || pose.radius < 0 || pose.radius === Number.POSITIVE_INFINITY))
        throw new FarfieldError(
          `At ${time} s, the advance of ${kind.name} gave ${JSON.stringify(pose)}, which is not all numbers.`,
        )
    } catch (error) {
      this.problems.reportOnce(nameOf(group), `So ${nameOf(group)} is left out.`, error)
      pose.x = Number.NaN
    }
    if (Number.isNaN(pose.x)) pose.radius = 0
  }
}

/** Takes a rotation within a frame to the world. */
export function turnBy(frame: Pose, out: Located): void {
  const qx = out[6]
  const qy = out[7]
  const qz = out[8]
  const qw = out[9]
  out[6] = frame.qw * qx + frame.qx * qw + frame.qy * qz - frame.qz * qy
  out[7] = frame.qw * qy - frame.qx * qz + frame.qy * qw + frame.qz * qx
  out[8] = frame.qw * qz + frame.qx * qy - frame.qy * qx + frame.qz * qw
  out[9] = frame.qw * qw - frame.qx * qx - frame.qy * qy - frame.qz * qz
}
