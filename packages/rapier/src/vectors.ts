import type { Rotation as Quaternion } from '@dimforge/rapier3d-deterministic-compat'
import { checkNumber, type Point, type Rotation } from '@farfield/base'

export const ZERO: Point = { x: 0, y: 0, z: 0 }
export const AXES = ['x', 'y', 'z'] as const

export const dot = (a: Point, b: Point): number => a.x * b.x + a.y * b.y + a.z * b.z
export const plus = (a: Point, b: Point): Point => ({ x: a.x + b.x, y: a.y + b.y, z: a.z + b.z })
export const minus = (a: Point, b: Point): Point => ({ x: a.x - b.x, y: a.y - b.y, z: a.z - b.z })
export const times = ({ x, y, z }: Point, factor: number): Point => ({ x: x * factor, y: y * factor, z: z * factor })
export const lengthOf = (a: Point): number => Math.sqrt(dot(a, a))
export const gapOf = (a: Point, b: Point): number => lengthOf(minus(a, b))
export const isSame = (a: Point, b: Point): boolean => a.x === b.x && a.y === b.y && a.z === b.z
export const pointAt = (numbers: ArrayLike<number>, at: number): Point => ({
  x: numbers[at],
  y: numbers[at + 1],
  z: numbers[at + 2],
})
export const numbersOf = ({ x, y, z }: Point): number[] => [x, y, z]
export const quaternionOf = ({ qx, qy, qz, qw }: Rotation): Quaternion => ({ x: qx, y: qy, z: qz, w: qw })

const cross = (a: Point, b: Point): Point => ({
  x: a.y * b.z - a.z * b.y,
  y: a.z * b.x - a.x * b.z,
  z: a.x * b.y - a.y * b.x,
})

export function rotate(point: Point, by: Quaternion): Point {
  const twice = times(cross(by, point), 2)
  return plus(plus(point, times(twice, by.w)), cross(by, twice))
}

/** Returns a copy. */
export function checkPoint(name: string, point: Point): Point {
  const [x, y, z] = AXES.map((axis) => checkNumber(`The ${axis} of ${name}`, point?.[axis]))
  return { x, y, z }
}
