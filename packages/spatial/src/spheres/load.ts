import type { Lease, Spheres } from '@farfield/base'
import { createSphereStage } from '../stage-spheres'
import type { Contents } from './contents'
import { SETTLED } from './layer'
import { LARGEST } from './limits'
import wasm from './load.as?wasm'

/** Replaces the contents with the first `count` rows, or those of `ids`. Returns false, having done nothing, if it can't. */
export type Load = (columns: Spheres, count: number, ids?: ArrayLike<number>) => boolean

type Kernel = Record<'areValid' | 'interleave' | 'endOfValid' | 'gather', (...args: number[]) => number>

export function linkLoad(lease: Lease, contents: Contents, keepY: number, keepZ: number): Load {
  const { arena } = lease
  const kernel = arena.link<Kernel>(wasm)
  if (!kernel) return () => false
  const { spheres, states } = contents
  const stage = createSphereStage(lease, states.length)

  const isHeld = (column: ArrayLike<number>): boolean => column instanceof Float64Array && arena.holds(column)

  const loadRows: Load = (columns, count) => {
    const { xs, ys, zs, radii, width, shared } = stage(columns, count)
    if (!kernel.areValid(xs, ys, zs, radii, width, shared, count, LARGEST)) return false
    kernel.interleave(xs, ys, zs, radii, width, shared, count, keepY, keepZ, spheres.byteOffset)
    contents.reset(count)
    return true
  }

  return (columns, count, ids) => {
    if (!ids) return loadRows(columns, count)
    // Copying whole columns into the arena would cost more than a few ids do.
    const { x, y, z, radius } = columns
    const sizes = typeof radius === 'number' ? x : radius
    const isListed =
      (ids instanceof Int32Array || ids instanceof Uint32Array) && ids.length >= count && arena.holds(ids)
    if (
      !(
        isListed &&
        isHeld(x) &&
        isHeld(y) &&
        isHeld(z) &&
        (isHeld(sizes) || (sizes instanceof Float32Array && arena.holds(sizes)))
      )
    )
      return false
    const rows = Math.min(states.length, x.length, y.length, z.length, sizes.length)
    const { xs, ys, zs, radii, width, shared } = stage(columns, rows)
    const end = kernel.endOfValid(xs, ys, zs, radii, width, shared, ids.byteOffset, count, rows, LARGEST)
    if (end === 0) return false
    contents.reset(0)
    contents.end = end
    contents.count = kernel.gather(
      xs,
      ys,
      zs,
      radii,
      width,
      shared,
      ids.byteOffset,
      count,
      keepY,
      keepZ,
      spheres.byteOffset,
      states.byteOffset,
      SETTLED,
    )
    return true
  }
}
