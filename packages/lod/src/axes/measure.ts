import { type Lease, type Points, pixelsPerMetre, type Spheres, type View } from '@farfield/base'
import wasm from './measure.as?wasm'

/** The rows to measure. Every run but the last must be a multiple of four long. */
export interface Runs {
  /** The first row and the end of each run, in rising order. It lies in the arena. */
  readonly edges: Int32Array
  count: number
}

/** Writes one view's values for the runs, end to end. With `merge`, each keeps the finer of its own and the new one. */
export type Measure<Things> = (out: Float32Array, view: View, things: Things, runs: Runs, merge: boolean) => void

type Exports = Record<'distance' | 'screenSize', (...args: (number | boolean)[]) => void>

const { fround } = Math

/** Keeps a thing at the eye from dividing zero by zero. */
export const NEAREST = fround(1e-6)

/** The length of an offset, rounded at every step as the kernels round it. */
export function lengthOf(x: number, y: number, z: number): number {
  const dx = fround(x)
  const dy = fround(y)
  const dz = fround(z)
  return fround(Math.sqrt(fround(fround(fround(dx * dx) + fround(dy * dy)) + fround(dz * dz))))
}

/** A thing's diameter in pixels per metre of its radius, before perspective. */
export const pixelsPerRadius = (view: View): number => fround(2 * pixelsPerMetre(view))

const distanceScalar = (view: View, { x, y, z }: Points, row: number): number =>
  lengthOf(x[row] - view.x, y[row] - view.y, z[row] - view.z)

const measureDistanceScalar: Measure<Points> = (out, view, points, { edges, count }, merge) => {
  for (let run = 0, at = 0; run < count; run++) {
    for (let row = edges[run * 2], end = edges[run * 2 + 1]; row < end; row++, at++) {
      const value = distanceScalar(view, points, row)
      out[at] = merge ? Math.min(value, out[at]) : value
    }
  }
}

const measureScreenSizeScalar: Measure<Spheres> = (out, view, spheres, { edges, count }, merge) => {
  const { radius } = spheres
  const pixels = pixelsPerRadius(view)
  for (let run = 0, at = 0; run < count; run++) {
    for (let row = edges[run * 2], end = edges[run * 2 + 1]; row < end; row++, at++) {
      let value = fround(fround(typeof radius === 'number' ? radius : radius[row]) * pixels)
      if (view.projection === 'perspective') value /= Math.max(distanceScalar(view, spheres, row), NEAREST)
      out[at] = merge ? Math.max(value, out[at]) : value
    }
  }
}

const stagePoints = (lease: Lease, capacity: number) => [0, 1, 2].map(() => lease.stage(Float64Array, capacity))

const endOf = ({ edges, count }: Runs): number => (count > 0 ? edges[count * 2 - 1] : 0)

/** Fractions that were passed as arguments would each be boxed on the heap. */
function placeEye(eye: Float64Array, view: View): number {
  eye[0] = view.x
  eye[1] = view.y
  eye[2] = view.z
  return eye.byteOffset
}

export function linkDistance(lease: Lease, capacity: number): Measure<Points> {
  const kernel = lease.arena.link<Exports>(wasm)
  if (!kernel) return measureDistanceScalar
  const [atX, atY, atZ] = stagePoints(lease, capacity)
  const eye = lease.allocate(Float64Array, 5)
  return (out, view, { x, y, z }, runs, merge) => {
    const end = endOf(runs)
    kernel.distance(
      out.byteOffset,
      atX(x, end),
      atY(y, end),
      atZ(z, end),
      runs.edges.byteOffset,
      runs.count,
      placeEye(eye, view),
      merge,
    )
  }
}

export function linkScreenSize(lease: Lease, capacity: number): Measure<Spheres> {
  const kernel = lease.arena.link<Exports>(wasm)
  if (!kernel) return measureScreenSizeScalar
  const [atX, atY, atZ] = stagePoints(lease, capacity)
  const eye = lease.allocate(Float64Array, 5)
  const atRadius = lease.stage(Float32Array, capacity)
  return (out, view, { x, y, z, radius }, runs, merge) => {
    const end = endOf(runs)
    eye[3] = pixelsPerRadius(view)
    if (typeof radius === 'number') eye[4] = radius
    kernel.screenSize(
      out.byteOffset,
      atX(x, end),
      atY(y, end),
      atZ(z, end),
      runs.edges.byteOffset,
      runs.count,
      placeEye(eye, view),
      merge,
      typeof radius === 'number' ? 0 : atRadius(radius, end),
      view.projection === 'perspective',
      NEAREST,
    )
  }
}
