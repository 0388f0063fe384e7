import { BufferAttribute, BufferGeometry } from 'three'
import type { Shape } from '../../../shared/shape'

/** Faces of this colour, or of any other grey, take each copy's tint. */
export const TINTED = 0xffffff

/** Models face −z. */
export function modelOf(shape: Shape): BufferGeometry {
  const { positions, normals, colors = new Float32Array() } = shape.mesh()
  const color = colors.map((linear) => linear ** (1 / 2.2))
  return new BufferGeometry()
    .setAttribute('position', new BufferAttribute(positions, 3))
    .setAttribute('normal', new BufferAttribute(normals, 3))
    .setAttribute('color', new BufferAttribute(color, 3))
}
