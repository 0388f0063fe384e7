// A person is 1.75 m tall, stands on the origin and faces −Z. At rest, the arms and legs hang straight down.
import type { RigNode } from '@farfield/base/rig'
import type { Corner } from '../shape'

export const SIDES = { left: -1, right: 1 } as const
export type Side = keyof typeof SIDES
export type Joint =
  'hips' | 'spine' | 'chest' | 'head' | `${Side}${'Arm' | 'Forearm' | 'Hand' | 'Thigh' | 'Shin' | 'Foot'}`

/** Each joint's parent and its place at rest. A hand's place is the middle of its fist. */
export const JOINTS: Record<Joint, readonly [parent: Joint | null, place: Corner]> = {
  hips: [null, [0, 0.92, 0]],
  spine: ['hips', [0, 1.04, 0]],
  chest: ['spine', [0, 1.22, 0]],
  head: ['chest', [0, 1.45, 0]],
  leftArm: ['chest', [-0.23, 1.36, 0]],
  leftForearm: ['leftArm', [-0.23, 1.09, 0]],
  leftHand: ['leftForearm', [-0.23, 0.8, 0]],
  rightArm: ['chest', [0.23, 1.36, 0]],
  rightForearm: ['rightArm', [0.23, 1.09, 0]],
  rightHand: ['rightForearm', [0.23, 0.8, 0]],
  leftThigh: ['hips', [-0.1, 0.88, 0]],
  leftShin: ['leftThigh', [-0.1, 0.48, 0]],
  leftFoot: ['leftShin', [-0.1, 0.08, 0]],
  rightThigh: ['hips', [0.1, 0.88, 0]],
  rightShin: ['rightThigh', [0.1, 0.48, 0]],
  rightFoot: ['rightShin', [0.1, 0.08, 0]],
}

/** The z of each end of a sole, over which a foot rolls. */
export const [HEEL, TOE] = [0.06, -0.17]

const NAMES = Object.keys(JOINTS) as Joint[]
/** A joint's place among the rig's nodes, which is also its bone's. */
export const nodeOf = (joint: Joint): number => NAMES.indexOf(joint)
export const placeOf = (joint: Joint): Corner => JOINTS[joint][1]

export const NODES = NAMES.map((name): RigNode => {
  const [parent, [x, y, z]] = JOINTS[name]
  const from = parent ? placeOf(parent) : [0, 0, 0]
  return { name, parent: parent ? nodeOf(parent) : -1, position: [x - from[0], y - from[1], z - from[2]] }
})
