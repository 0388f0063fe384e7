import { type Point, type Rotation, writeBasis } from '@farfield/base'

const basis = /* @__PURE__ */ new Float64Array(9)

export function turned(rotation: Rotation, { x, y, z }: Point): Point {
  writeBasis(rotation, basis)
  const along = (axis: number): number => basis[axis] * x + basis[3 + axis] * y + basis[6 + axis] * z
  return { x: along(0), y: along(1), z: along(2) }
}

export const along = (from: Point, step: Point, times: number): Point => ({
  x: from.x + step.x * times,
  y: from.y + step.y * times,
  z: from.z + step.z * times,
})

export const dot = (a: Point, b: Point): number => a.x * b.x + a.y * b.y + a.z * b.z
