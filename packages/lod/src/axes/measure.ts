import { type Lease, type Points, pixelsPerMetre, type Spheres, type View } from '@farfield/base'
import wasm from './measure.as?wasm'

/** The rows to measure. Every run but the last must be a multiple of four long. */
export interface Runs {
  /** The first row and the end of each run, in rising order. It lies in the arena. */
  readonly edges: Int32Array
  count: number
}

/** Writes one view's values for the runs, end to end. With `merge`, each keeps the finer of its own and the new one. */
export interface Measure<Things> {
  (out: Float32Array, view: View, things: Things, runs: Runs, merge: boolean): void
  /** Describes the work for the kernel that chooses, and returns the block's address, or 0 if that kernel can't do it. */
  describe?(view: View, things: Things, count: number): number
}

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

const endOf = ({ edges, count }: Runs): number => (count > 0 ? edges[count * 2 - 1] : 0)

const DISTANCE = 1
const SCREEN_SIZE = 2

/**
 * What the kernels measure. Five f64 are the eye, the pixels per radius and a shared radius. Five words follow: the
 * addresses of x, y, z and the radii, and the axis. The second half is the kernel's to use. Fractions that were
 * passed as arguments would each be boxed.
 */
function createBlock(lease: Lease, capacity: number, axis: number) {
  const numbers = lease.allocate(Float64Array, 16)
  const words = new Uint32Array(numbers.buffer, numbers.byteOffset + 40, 5)
  const [atX, atY, atZ] = [0, 1, 2].map(() => lease.stage(Float64Array, capacity))
  words[4] = axis
  function place(view: View, { x, y, z }: Points, count: number): number {
    numbers[0] = view.x
    numbers[1] = view.y
    numbers[2] = view.z
    words[0] = atX(x, count)
    words[1] = atY(y, count)
    words[2] = atZ(z, count)
    return numbers.byteOffset
  }
  return { numbers, words, place }
}

export function linkDistance(lease: Lease, capacity: number): Measure<Points> {
  const kernel = lease.arena.link<Exports>(wasm)
  if (!kernel) return measureDistanceScalar
  const { words, place } = createBlock(lease, capacity, DISTANCE)
  const measure: Measure<Points> = (out, view, points, runs, merge) => {
    const block = place(view, points, endOf(runs))
    kernel.distance(out.byteOffset, words[0], words[1], words[2], runs.edges.byteOffset, runs.count, block, merge)
  }
  measure.describe = place
  return measure
}

export function linkScreenSize(lease: Lease, capacity: number): Measure<Spheres> {
  const kernel = lease.arena.link<Exports>(wasm)
  if (!kernel) return measureScreenSizeScalar
  const { numbers, words, place } = createBlock(lease, capacity, SCREEN_SIZE)
  const atRadius = lease.stage(Float32Array, capacity)
  function placeSpheres(view: View, spheres: Spheres, count: number): number {
    const { radius } = spheres
    numbers[3] = pixelsPerRadius(view)
    if (typeof radius === 'number') numbers[4] = radius
    words[3] = typeof radius === 'number' ? 0 : atRadius(radius, count)
    return place(view, spheres, count)
  }
  const measure: Measure<Spheres> = (out, view, spheres, runs, merge) => {
    const block = placeSpheres(view, spheres, endOf(runs))
    kernel.screenSize(
      out.byteOffset,
      words[0],
      words[1],
      words[2],
      runs.edges.byteOffset,
      runs.count,
      block,
      merge,
      words[3],
      view.projection === 'perspective',
      NEAREST,
    )
  }
  measure.describe = (view, spheres, count) =>
    view.projection === 'perspective' ? placeSpheres(view, spheres, count) : 0
  return measure
}
