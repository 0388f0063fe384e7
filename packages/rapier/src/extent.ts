// Rapier's bindings don't give bounds, so these come from the shapes.
import { Collider, HalfSpace, type RigidBody, type Shape } from '@dimforge/rapier3d-deterministic-compat'
import type { Point } from '@farfield/base'
import { gapOf, lengthOf, rotate, ZERO } from './vectors'

/** A body, or a collider that has none. */
export type Solid = RigidBody | Collider

/** The fields that one shape or another has. */
interface Measures extends Partial<Record<'halfExtents' | 'a' | 'b' | 'c' | 'scale' | 'voxelSize', Point>> {
  radius?: number
  halfHeight?: number
  borderRadius?: number
  vertices?: ArrayLike<number>
  heights?: ArrayLike<number>
  data?: ArrayLike<number>
  shapes?: Shape[]
  positions?: Point[]
}

function largestOf(values: ArrayLike<number> = []): number {
  let largest = 0
  for (let i = 0; i < values.length; i++) largest = Math.max(largest, Math.abs(values[i]))
  return largest
}

function radiusOfShape(shape: Shape): number {
  const { radius = 0, halfHeight = 0, borderRadius = 0, ...rest } = shape as Measures
  const { halfExtents, a, b, c, scale, voxelSize, vertices, heights, data, shapes = [], positions = [] } = rest
  // Voxels are given either as points or as the numbers of their cells.
  const voxels = voxelSize ? (largestOf(data) + 1) * Math.max(lengthOf(voxelSize), 2) : 0
  const field = scale ? lengthOf({ x: scale.x / 2, y: scale.y * largestOf(heights), z: scale.z / 2 }) : 0
  const corners = [halfExtents, a, b, c].map((corner) => lengthOf(corner ?? ZERO))
  const parts = shapes.map((part, i) => lengthOf(positions[i]) + radiusOfShape(part))
  const hull = Math.sqrt(3) * largestOf(vertices)
  return radius + halfHeight + borderRadius + largestOf([voxels, field, hull, ...corners, ...parts])
}

export const collidersOf = (solid: Solid): Collider[] =>
  solid instanceof Collider ? [solid] : Array.from({ length: solid.numColliders() }, (_, i) => solid.collider(i))

/** Of a sphere around its translation that holds it. It is rounded, since a loaded shape has its measures in f32. */
export function radiusOf(solid: Solid): number {
  const radii = collidersOf(solid).map(
    (each) => radiusOfShape(each.shape) + (each === solid ? 0 : gapOf(each.translationWrtParent() ?? ZERO, ZERO)),
  )
  return Math.ceil(16 * largestOf(radii) + 0.01) / 16
}

/** Which way it faces, if it is only a half-space. */
export function normalOf(solid: Solid): Point | null {
  const [first, second] = collidersOf(solid)
  return !second && first?.shape instanceof HalfSpace ? rotate(first.shape.normal, first.rotation()) : null
}
