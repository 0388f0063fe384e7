import { atan2, cos, type Rotation, sin } from '@farfield/base'
import type { Motion } from '@farfield/collective'

export const yawOf = ({ qy, qw }: Rotation): number => 2 * atan2(qy, qw)

/** On the ground, facing `yaw` and going that way. */
export const motionAt = (x: number, z: number, yaw: number, speed = 0): Required<Motion> => ({
  position: { x, y: 0, z },
  velocity: { x: -sin(yaw) * speed, y: 0, z: -cos(yaw) * speed },
  orientation: { qx: 0, qy: sin(yaw / 2), qz: 0, qw: cos(yaw / 2) },
})

/** How far an offset is in front of something that faces `yaw`, and how far to its right. */
export const aheadOf = (yaw: number, x: number, z: number): number => -x * sin(yaw) - z * cos(yaw)
export const rightOf = (yaw: number, x: number, z: number): number => x * cos(yaw) - z * sin(yaw)
