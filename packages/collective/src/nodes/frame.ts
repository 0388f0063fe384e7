import { writeBasis } from '@farfield/base'
import type { Pose } from '../definitions'
import type { Node } from './node'

export const createPose = (): Pose => ({ x: 0, y: 0, z: 0, qx: 0, qy: 0, qz: 0, qw: 1, radius: 0 })

/** Velocities come from two poses this many seconds apart, so a game never has to differentiate its paths. */
const MOMENT = 1 / 64

// Every frame looks ahead to the same time. V8 keeps a module's variable boxed, so passing this on allocates nothing.
let aheadTime = 0

/** Where the slots of a collective of leaves are at one time, and how fast they move. */
export class Frame {
  readonly basis = new Float64Array(9)
  /** How fast `basis` changes, and then the centre's velocity. */
  private readonly rates = new Float64Array(12)
  private readonly ahead = createPose()
  private time = Number.NaN

  update(node: Node, pose: Pose, time: number): this {
    if (time === this.time) return this
    const { basis, rates, ahead } = this
    if (aheadTime !== time + MOMENT) aheadTime = time + MOMENT
    node.writePose(aheadTime, ahead)
    writeBasis(pose, basis)
    writeBasis(ahead, rates)
    for (let i = 0; i < 9; i++) rates[i] = (rates[i] - basis[i]) / MOMENT
    rates[9] = (ahead.x - pose.x) / MOMENT
    rates[10] = (ahead.y - pose.y) / MOMENT
    rates[11] = (ahead.z - pose.z) / MOMENT
    this.time = time
    return this
  }

  /** Writes a slot's position, and then its velocity. */
  locate(pose: Pose, offsets: Float64Array, slot: number, out: Float64Array): void {
    const { basis, rates } = this
    const x = offsets[slot * 3]
    const y = offsets[slot * 3 + 1]
    const z = offsets[slot * 3 + 2]
    out[0] = pose.x + (basis[0] * x + basis[3] * y + basis[6] * z)
    out[1] = pose.y + (basis[1] * x + basis[4] * y + basis[7] * z)
    out[2] = pose.z + (basis[2] * x + basis[5] * y + basis[8] * z)
    out[3] = rates[9] + (rates[0] * x + rates[3] * y + rates[6] * z)
    out[4] = rates[10] + (rates[1] * x + rates[4] * y + rates[7] * z)
    out[5] = rates[11] + (rates[2] * x + rates[5] * y + rates[8] * z)
  }
}
