import { atan2, cos, type Rotation, sin } from '@farfield/base'
import type { Motion } from '@farfield/collective'
import { Orientation } from '@farfield/soa'
import type { Spot } from './grid'

export const yawOf = ({ qy, qw }: Rotation): number => 2 * atan2(qy, qw)

export const facing = (yaw: number) => Orientation.with({ x: 0, y: sin(yaw / 2), z: 0, w: cos(yaw / 2) })

/** At rest on the ground. */
export const standingAt = ({ x, z }: Spot, yaw: number): Motion => ({
  position: { x, y: 0, z },
  orientation: { qx: 0, qy: sin(yaw / 2), qz: 0, qw: cos(yaw / 2) },
})

/** The spot so many metres to the right of something that faces `yaw`, and so many in front. */
export const spotBeside = ({ x, z }: Spot, yaw: number, right: number, ahead: number) => ({
  x: x + right * cos(yaw) - ahead * sin(yaw),
  y: 0,
  z: z - right * sin(yaw) - ahead * cos(yaw),
})

/** How far an offset is in front of something that faces `yaw`, and how far to its right. */
export const aheadOf = (yaw: number, x: number, z: number): number => -x * sin(yaw) - z * cos(yaw)
export const rightOf = (yaw: number, x: number, z: number): number => x * cos(yaw) - z * sin(yaw)
