import type { View } from '@farfield/base'
import { BVH, HybridBuilder } from 'bvh.js'
import { Frustum, PerspectiveCamera } from 'three'
import type { Scene } from './scenes'

export function frustumOf({ x, y, z, qx, qy, qz, qw, fieldOfView, width, height, near, far }: View) {
  const camera = new PerspectiveCamera((fieldOfView * 180) / Math.PI, width / height, near, far)
  camera.position.set(x, y, z)
  camera.quaternion.set(qx, qy, qz, qw)
  camera.updateMatrixWorld()
  const matrix = camera.projectionMatrix.multiply(camera.matrixWorldInverse)
  return { elements: matrix.elements, frustum: new Frustum().setFromProjectionMatrix(matrix) }
}

/** Returns the timed part of building a BVH. Its boxes are f64, as our positions are, and making them is not timed. */
export function prepareBvh({ count, x, y, z, radius }: Scene): () => BVH<object, number> {
  const ids = Array.from({ length: count }, (_, id) => id)
  const boxes = ids.map((i) =>
    Float64Array.of(
      x[i] - radius[i],
      x[i] + radius[i],
      y[i] - radius[i],
      y[i] + radius[i],
      z[i] - radius[i],
      z[i] + radius[i],
    ),
  )
  return () => {
    const bvh = new BVH<object, number>(new HybridBuilder(true))
    bvh.createFromArray(ids, boxes)
    return bvh
  }
}
