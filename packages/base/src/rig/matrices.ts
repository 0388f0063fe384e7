// Affine matrices as three rows of four, at offsets in flat arrays.
import { MATRIX_SIZE } from './rig'

export type Numbers = Float32Array | Float64Array

export function compose(pose: Numbers, from: number, out: Numbers, at: number): void {
  const x = pose[from + 3]
  const y = pose[from + 4]
  const z = pose[from + 5]
  const w = pose[from + 6]
  const twice = 2 / (x * x + y * y + z * z + w * w)
  const sx = pose[from + 7]
  const sy = pose[from + 8]
  const sz = pose[from + 9]
  out[at] = (1 - twice * (y * y + z * z)) * sx
  out[at + 1] = twice * (x * y - z * w) * sy
  out[at + 2] = twice * (x * z + y * w) * sz
  out[at + 3] = pose[from]
  out[at + 4] = twice * (x * y + z * w) * sx
  out[at + 5] = (1 - twice * (x * x + z * z)) * sy
  out[at + 6] = twice * (y * z - x * w) * sz
  out[at + 7] = pose[from + 1]
  out[at + 8] = twice * (x * z - y * w) * sx
  out[at + 9] = twice * (y * z + x * w) * sy
  out[at + 10] = (1 - twice * (x * x + y * y)) * sz
  out[at + 11] = pose[from + 2]
}

/** The result may be written over `b`. */
export function multiply(a: Numbers, i: number, b: Numbers, j: number, out: Numbers, at: number): void {
  for (let column = 0; column < 4; column++) {
    const x = b[j + column]
    const y = b[j + 4 + column]
    const z = b[j + 8 + column]
    const w = column === 3 ? 1 : 0
    for (let row = 0; row < MATRIX_SIZE; row += 4) {
      out[at + row + column] = a[i + row] * x + a[i + row + 1] * y + a[i + row + 2] * z + a[i + row + 3] * w
    }
  }
}

/** Returns false, and writes nothing, if it has no inverse. */
export function invert(m: Numbers, i: number, out: Numbers, at: number): boolean {
  const minor = (row: number, column: number): number => {
    const top = i + 4 * ((row + 1) % 3)
    const bottom = i + 4 * ((row + 2) % 3)
    const left = (column + 1) % 3
    const right = (column + 2) % 3
    return m[top + left] * m[bottom + right] - m[top + right] * m[bottom + left]
  }
  const scale = 1 / (m[i] * minor(0, 0) + m[i + 1] * minor(0, 1) + m[i + 2] * minor(0, 2))
  if (!Number.isFinite(scale)) return false
  for (let row = 0; row < 3; row++) {
    const to = at + 4 * row
    for (let column = 0; column < 3; column++) out[to + column] = minor(column, row) * scale
    out[to + 3] = -(out[to] * m[i + 3] + out[to + 1] * m[i + 7] + out[to + 2] * m[i + 11])
  }
  return true
}
