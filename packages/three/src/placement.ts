import type { DrawList, Instances, Points } from '@farfield/base'
import type { Quaternion, Vector3 } from 'three'

export type Moment = Pick<DrawList, 'now' | 'blend'>

const NO_LIMIT = 0x3fffffff
export const lengthOf = (column?: ArrayLike<number> | number): number =>
  typeof column === 'object' ? column.length : NO_LIMIT
const rowsIn = (points?: Points): number =>
  points ? Math.min(points.x.length, points.y.length, points.z.length) : NO_LIMIT

/** How many rows every column has. */
export function rowsOf(instances: Instances, { blend, levels }: Moment & Pick<DrawList, 'levels'>): number {
  const { position, orientation, scale, color, previous, velocity, clock } = instances
  return Math.min(
    Math.min(rowsIn(position), rowsIn(orientation), rowsIn(previous), rowsIn(velocity)),
    Math.min(lengthOf(orientation?.w), lengthOf(color), lengthOf(clock), lengthOf(blend), lengthOf(levels)),
    scale && 'x' in scale ? rowsIn(scale) : lengthOf(scale),
  )
}

/** Where a row is shown: between its last two ticks if it has both, or else carried on by its velocity. */
export function readPosition(instances: Instances, moment: Moment, row: number, out: Vector3): void {
  const { position, previous, velocity, clock } = instances
  out.x = position.x[row]
  out.y = position.y[row]
  out.z = position.z[row]
  if (previous && !Number.isNaN(previous.x[row])) {
    const { blend = 1 } = moment
    const back = 1 - (typeof blend === 'number' ? blend : blend[row])
    out.x += (previous.x[row] - out.x) * back
    out.y += (previous.y[row] - out.y) * back
    out.z += (previous.z[row] - out.z) * back
  } else if (velocity && clock && moment.now !== undefined) {
    const ahead = moment.now - clock[row]
    out.x += velocity.x[row] * ahead
    out.y += velocity.y[row] * ahead
    out.z += velocity.z[row] * ahead
  }
}

/** Leaves an output as it is if it has no column. */
export function readShape({ orientation, scale }: Instances, row: number, rotation: Quaternion, size: Vector3): void {
  if (orientation) rotation.set(orientation.x[row], orientation.y[row], orientation.z[row], orientation.w[row])
  if (!scale) return
  if ('x' in scale) {
    size.x = scale.x[row]
    size.y = scale.y[row]
    size.z = scale.z[row]
  } else size.x = size.y = size.z = scale[row]
}
