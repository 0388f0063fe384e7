import type { Point, Rotation } from '@farfield/base'

/** Where something is and which way it faces. A collective's `radius` is that of a sphere that holds its members. */
export interface Pose extends Point, Rotation {
  radius: number
}

export interface Sphere extends Point {
  radius: number
}

/** Where a free leaf is, and how it moves. */
export interface Motion {
  /** In the world, in metres. */
  readonly position: Point
  /** In metres a second. Default: at rest. */
  readonly velocity?: Point
  /** Which way it faces, as a quaternion. */
  readonly orientation?: Rotation
}

export const ORIGIN: Readonly<Point> = { x: 0, y: 0, z: 0 }
export const UPRIGHT: Readonly<Rotation> = { qx: 0, qy: 0, qz: 0, qw: 1 }

export const createPose = (): Pose => ({ x: 0, y: 0, z: 0, qx: 0, qy: 0, qz: 0, qw: 1, radius: 0 })

export const squaredLengthOf = (x: number, y: number, z: number): number => x * x + y * y + z * z

export const lengthOf = (x: number, y: number, z: number): number => Math.sqrt(x * x + y * y + z * z)

export function gapOf(a: Point, b: Point): number {
  const x = a.x - b.x
  const y = a.y - b.y
  const z = a.z - b.z
  return Math.sqrt(x * x + y * y + z * z)
}
