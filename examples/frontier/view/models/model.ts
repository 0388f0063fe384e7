import { BufferGeometry, Float32BufferAttribute } from 'three'
import type { Shape } from '../../../shared/shape'

export const LIMBS = { leftLeg: 1, rightLeg: 2, leftArm: 3, rightArm: 4 }
/** Faces of this colour, or of any other grey, take each copy's tint. */
export const TINTED = 0xffffff

/** Joins a body and any limbs, which swing. Models face −z. */
export function modelOf(body: Shape, limbs: Partial<Record<keyof typeof LIMBS, Shape>> = {}): BufferGeometry {
  const columns = { position: [] as number[], normal: [] as number[], color: [] as number[], role: [] as number[] }
  for (const [name, shape] of Object.entries({ body, ...limbs })) {
    const { positions, normals = [], colors = [] } = shape.mesh()
    columns.position.push(...positions)
    columns.normal.push(...normals)
    columns.color.push(...Array.from(colors, (linear) => linear ** (1 / 2.2)))
    for (let at = 0; at < colors.length; at += 3) {
      const isGrey = colors[at] === colors[at + 1] && colors[at] === colors[at + 2]
      columns.role.push(LIMBS[name as keyof typeof LIMBS] ?? 0, Number(isGrey))
    }
  }
  const geometry = new BufferGeometry()
  for (const [name, values] of Object.entries(columns))
    geometry.setAttribute(name, new Float32BufferAttribute(values, name === 'role' ? 2 : 3))
  return geometry
}
