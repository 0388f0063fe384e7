import { MATRIX_SIZE, NODE_SIZE, type Skeleton } from '@farfield/base/rig'
import { nodeOf } from './joints'
import { unit, within } from './turns'

/** The radians that a neck turns, and those past which what is behind is no longer looked at. */
const [NECK, BEHIND] = [1.2, 2.6]

/** How far a head turns toward something that is `bearing` radians to the left of ahead. */
export function glanceOf(bearing: number): number {
  const size = Math.acos(Math.cos(bearing))
  return Math.sign(Math.sin(bearing)) * Math.min(size, NECK, 3 * Math.max(BEHIND - size, 0))
}

/** Turns a posed skeleton's head to the left, about the upright. */
export function turnHead({ local, placed }: Skeleton, angle: number): void {
  // The middle row of the chest's matrix is the model's up, as the chest has it.
  const row = nodeOf('chest') * MATRIX_SIZE + 4
  const up = unit([placed[row], placed[row + 1], placed[row + 2]])
  const turn = [...up.map((part) => part * Math.sin(angle / 2)), Math.cos(angle / 2)]
  const at = nodeOf('head') * NODE_SIZE + 3
  local.set(within(turn, [...local.subarray(at, at + 4)]), at)
}
