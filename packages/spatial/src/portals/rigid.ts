import type { Point, Rotation } from '@farfield/base'
import type { RigidTransform } from './layout'

export const createPoint = (): Point => ({ x: 0, y: 0, z: 0 })

export function setPoint(out: Point, x: number, y: number, z: number): void {
  out.x = x
  out.y = y
  out.z = z
}

export function distanceBetween(a: Point, b: Point): number {
  const x = a.x - b.x
  const y = a.y - b.y
  const z = a.z - b.z
  return Math.sqrt(x * x + y * y + z * z)
}

export function turnVector({ qx, qy, qz, qw }: Rotation, vector: Point): void {
  const { x, y, z } = vector
  const tx = 2 * (qy * z - qz * y)
  const ty = 2 * (qz * x - qx * z)
  const tz = 2 * (qx * y - qy * x)
  vector.x = x + qw * tx + qy * tz - qz * ty
  vector.y = y + qw * ty + qz * tx - qx * tz
  vector.z = z + qw * tz + qx * ty - qy * tx
}

export function turnRotation(by: Rotation, rotation: Rotation): void {
  const { qx, qy, qz, qw } = rotation
  rotation.qx = by.qw * qx + by.qx * qw + by.qy * qz - by.qz * qy
  rotation.qy = by.qw * qy - by.qx * qz + by.qy * qw + by.qz * qx
  rotation.qz = by.qw * qz + by.qx * qy - by.qy * qx + by.qz * qw
  rotation.qw = by.qw * qw - by.qx * qx - by.qy * qy - by.qz * qz
}

export function transformPoint(by: RigidTransform, point: Point): void {
  turnVector(by, point)
  point.x += by.x
  point.y += by.y
  point.z += by.z
}

export function inverseOf({ x, y, z, qx, qy, qz, qw }: RigidTransform): RigidTransform {
  const inverse = { x: -x, y: -y, z: -z, qx: -qx, qy: -qy, qz: -qz, qw }
  turnVector(inverse, inverse)
  return inverse
}
