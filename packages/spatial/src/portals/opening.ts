import { checkNumber, FarfieldError } from '@farfield/base'
import type { Portal, RigidTransform } from './layout'
import { Polygon } from './polygon'
import { inverseOf } from './rigid'

/** One way through a portal, in the space of the cell that it leaves. Its normal points out of that cell. */
export class Opening {
  /** What is open of the frame now. */
  shape: Polygon
  /** False if the door is shut, or its shape has no area. */
  isClear: boolean

  constructor(
    /** Twice the portal's number, plus 1 for the way back. */
    readonly index: number,
    readonly source: number,
    readonly target: number,
    readonly frame: Polygon,
    readonly transform: RigidTransform | undefined,
  ) {
    this.shape = frame
    this.isClear = frame.area > 0
  }
}

/** Rounding in the quaternion would otherwise stretch things a little more at every crossing. */
function normalised({ x, y, z, qx, qy, qz, qw }: RigidTransform, portal: number): RigidTransform {
  const length = Math.sqrt(qx * qx + qy * qy + qz * qz + qw * qw)
  checkNumber(`The sum of x, y and z in the transform of portal ${portal}`, x + y + z)
  if (!(Math.abs(length - 1) < 1e-3)) {
    throw new FarfieldError(
      `The transform of portal ${portal} must have a unit quaternion, but has (${qx}, ${qy}, ${qz}, ${qw}).`,
    )
  }
  return { x, y, z, qx: qx / length, qy: qy / length, qz: qz / length, qw: qw / length }
}

export function openingsOf({ from, to, polygon, transform }: Portal, portal: number): Opening[] {
  if (from === to && !transform)
    throw new FarfieldError(`Portal ${portal} joins cell ${from} to itself, so it needs a transform.`)
  const frame = new Polygon().set(polygon)
  const there = transform && normalised(transform, portal)
  return [
    new Opening(portal * 2, from, to, frame, there),
    new Opening(portal * 2 + 1, to, from, new Polygon().reverse(frame, there), there && inverseOf(there)),
  ]
}
