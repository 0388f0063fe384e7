import {
  type Arena,
  buildOnLease,
  checkInteger,
  checkRows,
  type Spheres,
  touchesFrustum,
  type View,
  writeFrustum,
} from '@farfield/base'
import { copyIds } from './copy-ids'
import wasm from './cull.as?wasm'
import { createSphereStage } from './stage-spheres'

/** Frustum culling with no index, which is the quickest way when most things move. */
export interface Culler {
  readonly arena: Arena
  /** Writes the rows below `count` that the view may see, in rising order. Returns how many, even if `out` is short. */
  cull(view: View, spheres: Spheres, count: number, out: Uint32Array): number
  /** Gives its memory back to the arena. */
  dispose(): void
}

export interface CullerOptions {
  /** The most spheres that one call tests. */
  capacity: number
  /** The arena to allocate from. Default: one of its own. */
  arena?: Arena
}

function cullScalar(
  out: Uint32Array,
  { x, y, z, radius }: Spheres,
  count: number,
  planes: Float64Array,
  eye: View,
): number {
  let found = 0
  for (let row = 0; row < count; row++) {
    const size = typeof radius === 'number' ? radius : radius[row]
    if (touchesFrustum(planes, x[row] - eye.x, y[row] - eye.y, z[row] - eye.z, size)) out[found++] = row
  }
  return found
}

/** Makes a culler, which tests every sphere against a view's frustum. It suits things that all move. */
export function createCuller({ capacity, arena }: CullerOptions): Culler {
  checkInteger("A culler's capacity", capacity, 1, 0x4000000)
  return buildOnLease('culler', arena, capacity * 40, (lease) => {
    const kernel = lease.arena.link<{ cull(...args: number[]): number }>(wasm)
    const planes = lease.allocate(Float64Array, 24)
    const rows = lease.allocate(Uint32Array, capacity)
    const widePlanes = lease.allocate(Float32Array, 72)
    const stage = createSphereStage(lease, capacity)

    return {
      arena: lease.arena,
      cull(view, spheres, count, out) {
        lease.checkOpen()
        checkRows(spheres, count, capacity)
        writeFrustum(view, planes)
        if (!kernel) return cullScalar(out, spheres, count, planes, view)
        const { xs, ys, zs, radii, width, shared } = stage(spheres, count)
        const found = kernel.cull(
          rows.byteOffset,
          xs,
          ys,
          zs,
          radii,
          width,
          shared,
          count,
          planes.byteOffset,
          widePlanes.byteOffset,
          view.x,
          view.y,
          view.z,
        )
        return copyIds(rows, found, out)
      },
      dispose: lease.dispose,
    }
  })
}
