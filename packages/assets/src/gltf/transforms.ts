import { type GLTF, MathUtils, type mat4, type vec3, type vec4 } from '@gltf-transform/core'

/** Sixteen numbers, by columns. */
export type Matrix = ArrayLike<number>

export interface Transform {
  position: vec3
  rotation: vec4
  scale: vec3
}

export const IDENTITY: readonly number[] = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]

export function multiply(a: Matrix, b: Matrix): number[] {
  const product = []
  for (let i = 0; i < 16; i++) {
    const row = i & 3
    const column = i & 12
    product.push(
      a[row] * b[column] + a[4 + row] * b[column + 1] + a[8 + row] * b[column + 2] + a[12 + row] * b[column + 3],
    )
  }
  return product
}

/** Exporters round and quantize quaternions, and some write four zeros for no turn. */
export function unitQuaternion(q: ArrayLike<number>): vec4 {
  const length = Math.sqrt(q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3])
  return length > 0 && Number.isFinite(length)
    ? [q[0] / length, q[1] / length, q[2] / length, q[3] / length]
    : [0, 0, 0, 1]
}

export const compose = ({ position, rotation, scale }: Transform): number[] =>
  MathUtils.compose(position, rotation, scale, [...IDENTITY] as mat4)

export function transformOf({
  matrix,
  translation = [0, 0, 0],
  rotation = [0, 0, 0, 1],
  scale = [1, 1, 1],
}: GLTF.INode): Transform {
  const own = { position: [...translation] as vec3, rotation: [...rotation] as vec4, scale: [...scale] as vec3 }
  if (matrix) MathUtils.decompose(matrix as mat4, own.position, own.rotation, own.scale)
  return { ...own, rotation: unitQuaternion(own.rotation) }
}

/** The inverse transpose, up to a factor with the determinant's sign. Cofactors exist even where the inverse doesn't. */
function cofactorsOf(m: Matrix): number[] {
  const cross = (a: number, b: number): number[] => [
    m[a + 1] * m[b + 2] - m[a + 2] * m[b + 1],
    m[a + 2] * m[b] - m[a] * m[b + 2],
    m[a] * m[b + 1] - m[a + 1] * m[b],
    0,
  ]
  return cross(4, 8).concat(cross(8, 0), cross(0, 4))
}

export const isMirror = (m: Matrix): boolean =>
  m[0] * (m[5] * m[10] - m[6] * m[9]) + m[1] * (m[6] * m[8] - m[4] * m[10]) + m[2] * (m[4] * m[9] - m[5] * m[8]) < 0

export const normalMatrixOf = (m: Matrix): Matrix =>
  isMirror(m) ? cofactorsOf(m).map((value) => -value) : cofactorsOf(m)
