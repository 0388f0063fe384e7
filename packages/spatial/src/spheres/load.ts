import type { Lease, Spheres } from '@farfield/base'
import { createSphereStage } from '../stage-spheres'
import { LARGEST } from './limits'
import wasm from './load.as?wasm'

/** Copies the first `count` rows into `out`, four numbers each. Returns false, having done nothing, if it can't. */
export type Load = (columns: Spheres, count: number, out: Float64Array) => boolean

export function linkLoad(lease: Lease, capacity: number, keepY: number, keepZ: number): Load {
  const kernel = lease.arena.link<Record<'areValid' | 'interleave', (...args: number[]) => number>>(wasm)
  if (!kernel) return () => false
  const stage = createSphereStage(lease, capacity)
  return (columns, count, out) => {
    const { xs, ys, zs, radii, width, shared } = stage(columns, count)
    if (!kernel.areValid(xs, ys, zs, radii, width, shared, count, LARGEST)) return false
    kernel.interleave(xs, ys, zs, radii, width, shared, count, keepY, keepZ, out.byteOffset)
    return true
  }
}
