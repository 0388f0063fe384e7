import { atan2, setRotation } from '@farfield/base'
import type { Pose } from '@farfield/collective'
import { modulo } from './grid'

interface LoopOptions {
  /** The north-west corner, where it starts. */
  x: number
  z: number
  /** In metres, and then the sides in legs. */
  leg: number
  wide: number
  deep: number
  isClockwise: boolean
  /** How far before a corner the bend begins. */
  bend: number
}

const EAST = { dx: 1, dz: 0, qy: -Math.SQRT1_2, qw: Math.SQRT1_2 }
const SOUTH = { dx: 0, dz: 1, qy: 1, qw: 0 }
const WEST = { dx: -1, dz: 0, qy: Math.SQRT1_2, qw: Math.SQRT1_2 }
const NORTH = { dx: 0, dz: -1, qy: 0, qw: 1 }
const CLOCKWISE = [EAST, SOUTH, WEST, NORTH]
const ANTICLOCKWISE = [SOUTH, EAST, NORTH, WEST]

/** For each leg: where it starts, which way it goes, and that way's quaternion y and w. */
const STRIDE = 6

/** A rectangle with round corners. */
export class Loop {
  readonly leg: number
  readonly legs: number
  private readonly bend: number
  private readonly table: number[] = []

  constructor({ x, z, leg, wide, deep, isClockwise, bend }: LoopOptions) {
    this.leg = leg
    this.legs = 2 * (wide + deep)
    this.bend = bend
    for (const { dx, dz, qy, qw } of isClockwise ? CLOCKWISE : ANTICLOCKWISE) {
      for (let i = 0; i < (dx === 0 ? deep : wide); i++, x += dx * leg, z += dz * leg)
        this.table.push(x, z, dx, dz, qy, qw)
    }
  }

  /** So many legs along, `lane` metres to the right, and turned `swerve` radians to the right. */
  write(legs: number, lane: number, swerve: number, pose: Pose): void {
    const { table, bend } = this
    const node = Math.floor(legs + 0.5)
    const past = (legs - node) * this.leg
    const to = (modulo(node, this.legs) | 0) * STRIDE
    const from = (to || table.length) - STRIDE
    const inX = table[from + 2]
    const inZ = table[from + 3]
    const outX = table[to + 2]
    const outZ = table[to + 3]
    const turn = inX * outZ - inZ * outX
    pose.y = 0

    if (turn === 0 || Math.abs(past) >= bend) {
      const on = past < 0 ? from : to
      pose.x = table[to] + table[on + 2] * past - table[on + 3] * lane
      pose.z = table[to + 1] + table[on + 3] * past + table[on + 2] * lane
      pose.qx = pose.qz = 0
      pose.qy = table[on + 4]
      pose.qw = table[on + 5]
      if (swerve !== 0) setRotation(pose, 2 * atan2(pose.qy, pose.qw) - swerve, 0)
      return
    }
    // A quadratic curve round the point where the two lanes cross.
    const share = past / bend / 2 + 0.5
    const before = (bend - turn * lane) * (1 - share) * (1 - share)
    const after = (bend - turn * lane) * share * share
    pose.x = table[to] - (inZ + outZ) * lane - inX * before + outX * after
    pose.z = table[to + 1] + (inX + outX) * lane - inZ * before + outZ * after
    setRotation(pose, atan2(inX * (share - 1) - outX * share, inZ * (share - 1) - outZ * share) - swerve, 0)
  }
}
