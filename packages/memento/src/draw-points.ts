// Round shapes are sampled by rejection, which needs no trigonometry.
import type { Point } from '@farfield/base'
import { nthUniform } from './seed'

const nthSigned = (stream: number, n: number): number => 2 * nthUniform(stream, n) - 1

/** Adding 0 turns the −0 of a flat shape into 0. */
const pointAt = (x: number, y: number, z: number): Point => ({ x: x + 0, y: y + 0, z: z + 0 })

export function drawInDisc(stream: number, radius: number): Point {
  for (let n = 0; ; n += 2) {
    const x = nthSigned(stream, n)
    const z = nthSigned(stream, n + 1)
    if (x * x + z * z < 1) return pointAt(x * radius, 0, z * radius)
  }
}

export function drawInSphere(stream: number, radius: number): Point {
  for (let n = 0; ; n += 3) {
    const x = nthSigned(stream, n)
    const y = nthSigned(stream, n + 1)
    const z = nthSigned(stream, n + 2)
    if (x * x + y * y + z * z < 1) return pointAt(x * radius, y * radius, z * radius)
  }
}

/** George Marsaglia's map from the disc, which keeps areas in proportion. */
export function drawOnSphere(stream: number, radius: number): Point {
  const { x, z } = drawInDisc(stream, 1)
  const squared = x * x + z * z
  const stretch = 2 * Math.sqrt(1 - squared)
  return pointAt(x * stretch * radius, (1 - 2 * squared) * radius, z * stretch * radius)
}

export function drawInBox(stream: number, width: number, height: number, depth: number): Point {
  const x = nthUniform(stream, 0) - 0.5
  const y = nthUniform(stream, 1) - 0.5
  const z = nthUniform(stream, 2) - 0.5
  return pointAt(x * width, y * height, z * depth)
}
