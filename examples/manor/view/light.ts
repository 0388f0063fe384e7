import type { Mesh, Point } from '@farfield/base'
import type { Shape } from '../../shared/shape'

const WARMTH = [1, 0.9, 0.74]

/** Multiplies light into a mesh's colours. A sun would jump as the impossible portal turns you round. */
export function bake(shape: Shape, lightAt: (position: Point, normal: Point) => number): Mesh {
  const mesh = shape.mesh()
  const pointAt = (values: Float32Array, at: number): Point => ({ x: values[at], y: values[at + 1], z: values[at + 2] })
  const colors = mesh.colors?.map((color, i) => {
    const at = i - (i % 3)
    return color * WARMTH[i % 3] * lightAt(pointAt(mesh.positions, at), pointAt(mesh.normals, at))
  })
  return { ...mesh, colors }
}
