import type { Lease, Spheres } from '@farfield/base'
import { LARGEST } from './limits'
import wasm from './load.as?wasm'

/** Copies the first `count` rows into `out`, four numbers each. Returns false, having done nothing, if it can't. */
export type Load = (columns: Spheres, count: number, out: Float64Array) => boolean

export function linkLoad(lease: Lease, capacity: number, keepY: number, keepZ: number): Load {
  const kernel = lease.arena.link<Record<'areValid' | 'interleave', (...args: number[]) => number>>(wasm)
  if (!kernel) return () => false
  const [atX, atY, atZ, atWideRadius] = [0, 1, 2, 3].map(() => lease.stage(Float64Array, capacity))
  const atRadius = lease.stage(Float32Array, capacity)
  return ({ x, y, z, radius }, count, out) => {
    const xs = atX(x, count)
    const ys = atY(y, count)
    const zs = atZ(z, count)
    const width = typeof radius === 'number' ? 0 : radius instanceof Float32Array ? 4 : 8
    const radii = typeof radius === 'number' ? 0 : (width === 4 ? atRadius : atWideRadius)(radius, count)
    const shared = typeof radius === 'number' ? radius : 0
    if (!kernel.areValid(xs, ys, zs, radii, width, shared, count, LARGEST)) return false
    kernel.interleave(xs, ys, zs, radii, width, shared, count, keepY, keepZ, out.byteOffset)
    return true
  }
}
