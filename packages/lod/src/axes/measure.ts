import { type Lease, type Points, pixelsPerMetre, type Spheres, type View } from '@farfield/base'
import wasm from './measure.as?wasm'

/** Writes one view's values. With `merge`, each keeps the finer of its own and the new one. */
export type Measure<Things> = (out: Float32Array, view: View, things: Things, count: number, merge: boolean) => void

type Exports = Record<'distance' | 'screenSize', (...args: (number | boolean)[]) => void>

const { fround } = Math

/** Keeps a thing at the eye from dividing zero by zero. */
const NEAREST = fround(1e-6)

function distanceScalar(view: View, { x, y, z }: Points, row: number): number {
  const dx = fround(x[row] - view.x)
  const dy = fround(y[row] - view.y)
  const dz = fround(z[row] - view.z)
  return fround(Math.sqrt(fround(fround(fround(dx * dx) + fround(dy * dy)) + fround(dz * dz))))
}

const measureDistanceScalar: Measure<Points> = (out, view, points, count, merge) => {
  for (let row = 0; row < count; row++) {
    const value = distanceScalar(view, points, row)
    out[row] = merge ? Math.min(value, out[row]) : value
  }
}

const measureScreenSizeScalar: Measure<Spheres> = (out, view, spheres, count, merge) => {
  const { radius } = spheres
  const pixels = fround(2 * pixelsPerMetre(view))
  for (let row = 0; row < count; row++) {
    let value = fround(fround(typeof radius === 'number' ? radius : radius[row]) * pixels)
    if (view.projection === 'perspective') value /= Math.max(distanceScalar(view, spheres, row), NEAREST)
    out[row] = merge ? Math.max(value, out[row]) : value
  }
}

const stagePoints = (lease: Lease, capacity: number) => [0, 1, 2].map(() => lease.stage(Float64Array, capacity))

export function linkDistance(lease: Lease, capacity: number): Measure<Points> {
  const kernel = lease.arena.link<Exports>(wasm)
  if (!kernel) return measureDistanceScalar
  const [atX, atY, atZ] = stagePoints(lease, capacity)
  return (out, view, { x, y, z }, count, merge) =>
    kernel.distance(out.byteOffset, atX(x, count), atY(y, count), atZ(z, count), count, view.x, view.y, view.z, merge)
}

export function linkScreenSize(lease: Lease, capacity: number): Measure<Spheres> {
  const kernel = lease.arena.link<Exports>(wasm)
  if (!kernel) return measureScreenSizeScalar
  const [atX, atY, atZ] = stagePoints(lease, capacity)
  const atRadius = lease.stage(Float32Array, capacity)
  return (out, view, { x, y, z, radius }, count, merge) =>
    kernel.screenSize(
      out.byteOffset,
      atX(x, count),
      atY(y, count),
      atZ(z, count),
      count,
      view.x,
      view.y,
      view.z,
      merge,
      typeof radius === 'number' ? 0 : atRadius(radius, count),
      typeof radius === 'number' ? radius : 0,
      2 * pixelsPerMetre(view),
      view.projection === 'perspective',
      NEAREST,
    )
}
