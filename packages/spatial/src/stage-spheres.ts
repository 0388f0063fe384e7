import type { Lease, Spheres } from '@farfield/base'

/** Where a kernel finds columns of spheres. */
export interface StagedSpheres {
  xs: number
  ys: number
  zs: number
  radii: number
  /** The bytes of each radius, or 0 if all have `shared`. Radii are never narrowed. */
  width: number
  shared: number
}

export function createSphereStage(lease: Lease, capacity: number): (spheres: Spheres, count: number) => StagedSpheres {
  const [atX, atY, atZ, atWideRadius] = [0, 1, 2, 3].map(() => lease.stage(Float64Array, capacity))
  const atRadius = lease.stage(Float32Array, capacity)
  const staged = { xs: 0, ys: 0, zs: 0, radii: 0, width: 0, shared: 0 }
  return ({ x, y, z, radius }, count) => {
    staged.xs = atX(x, count)
    staged.ys = atY(y, count)
    staged.zs = atZ(z, count)
    staged.width = typeof radius === 'number' ? 0 : radius instanceof Float32Array ? 4 : 8
    if (typeof radius === 'number') staged.shared = radius
    else staged.radii = (staged.width === 4 ? atRadius : atWideRadius)(radius, count)
    return staged
  }
}
