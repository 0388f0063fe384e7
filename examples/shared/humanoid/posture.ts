// A posture says where the hands and feet are, and the elbows and knees follow. So a foot that is planted stays put.
import { NODE_SIZE } from '@farfield/base/rig'
import { JOINTS, type Joint, NODES, nodeOf, placeOf, SIDES, type Side } from './joints'
import { between, cross, dot, plus, reversed, type Turn, turned, turnOf, unit, type Vector, within } from './turns'

/**
 * Angles are pitch, yaw and roll: a positive pitch leans back, and a positive yaw turns left. The back's are within the
 * hips. All else is in the model's space, and is a place followed by angles. A hand with no turn holds a tool toward −Z.
 */
export type Posture = Record<'hips' | 'back' | 'head' | `${Side}${'Hand' | 'Foot'}`, Vector>

/** Writes a posture into a rig's pose. */
export function assume(posture: Posture, local: Float32Array): void {
  const turns = {} as Record<Joint, Turn>
  const places = {} as Record<Joint, Vector>

  function locate(joint: Joint): Vector {
    const [parent] = JOINTS[joint]
    if (parent) places[joint] = plus(places[parent], turned(turns[parent], NODES[nodeOf(joint)].position as Vector))
    return places[joint]
  }

  function aim(joint: Joint, turn: Turn): void {
    const [parent] = JOINTS[joint]
    locate(joint)
    turns[joint] = turn
    local.set(parent ? within(reversed(turns[parent]), turn) : turn, nodeOf(joint) * NODE_SIZE + 3)
  }

  /** Bends a limb about `hinge`, which is +X for an elbow that points back, so that it ends as near the goal as it can. */
  function reach([top, middle, end]: Joint[], goal: Vector, hinge: Vector, way: number): void {
    const frame = turns[JOINTS[top][0] as Joint]
    const [upper, lower] = [placeOf(top)[1] - placeOf(middle)[1], placeOf(middle)[1] - placeOf(end)[1]]
    const gap = turned(reversed(frame), plus(goal.slice(0, 3), locate(top), -1))
    const [along, length] = [unit(gap), Math.min(Math.hypot(...gap), 0.999 * (upper + lower))]
    const angleAt = (a: number, b: number): number => Math.acos((a * a + length * length - b * b) / (2 * a * length))
    const swing = between([0, -1, 0], along)
    const [from, to] = [turned(swing, [1, 0, 0]), plus(hinge, along, -dot(hinge, along))]
    const twist = Math.atan2(dot(cross(to, from), along), dot(from, to))
    const plane = within(within(frame, swing), turnOf([0, twist, 0]))
    aim(top, within(plane, turnOf([-way * angleAt(upper, lower), 0, 0])))
    aim(middle, within(plane, turnOf([way * angleAt(lower, upper), 0, 0])))
    aim(end, turnOf(goal.slice(3)))
  }

  const bend = turnOf(posture.back.map((angle) => angle / 2))
  places.hips = posture.hips.slice(0, 3)
  local.set(places.hips)
  aim('hips', turnOf(posture.hips.slice(3)))
  aim('spine', within(turns.hips, bend))
  aim('chest', within(turns.spine, bend))
  aim('head', turnOf(posture.head))
  for (const [side, sign] of Object.entries(SIDES) as [Side, number][]) {
    reach([`${side}Arm`, `${side}Forearm`, `${side}Hand`], posture[`${side}Hand`], [1, 0.5 * sign, -0.3 * sign], 1)
    reach([`${side}Thigh`, `${side}Shin`, `${side}Foot`], posture[`${side}Foot`], [1, 0, 0.12 * sign], -1)
  }
}

/** A share of a clip, and how the posture differs from that of the key before. */
export type Key = readonly [at: number, changes: Partial<Posture>]

/** Passes smoothly through postures without overshooting them, so what two keys agree on holds still between them. */
export function through(start: Posture, ...keys: Key[]): (share: number) => Posture {
  const times = [0, ...keys.map(([at]) => at)]
  const postures = [start]
  for (const [, changes] of keys) postures.push({ ...postures[postures.length - 1], ...changes })

  function curve(values: number[], i: number, share: number): number {
    const slopeAfter = (i: number): number => (values[i + 1] - values[i]) / (times[i + 1] - times[i])
    const slopeAt = (i: number): number =>
      slopeAfter(i - 1) * slopeAfter(i) > 0 ? 2 / (1 / slopeAfter(i - 1) + 1 / slopeAfter(i)) : 0
    if (values[i] === values[i + 1]) return values[i]
    const span = times[i + 1] - times[i]
    return hermite(values[i], slopeAt(i) * span, values[i + 1], slopeAt(i + 1) * span, (share - times[i]) / span)
  }

  const parts = Object.keys(start) as (keyof Posture)[]
  const tracks = parts.map((part) => start[part].map((_, i) => postures.map((posture) => posture[part][i])))
  return (share) => {
    const key = times.slice(0, -1).findLastIndex((time) => time <= share)
    const posture = { ...start }
    for (const [i, part] of parts.entries()) posture[part] = tracks[i].map((values) => curve(values, key, share))
    return posture
  }
}

export const hermite = (from: number, leaving: number, to: number, arriving: number, t: number): number =>
  from + (to - from) * t * t * (3 - 2 * t) + t * (1 - t) * (leaving * (1 - t) - arriving * t)
