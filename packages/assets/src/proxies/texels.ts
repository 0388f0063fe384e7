import type { Pixels, Texture, Wrap } from '@farfield/base'
import { scatter } from '../triangle'
import { LINEAR } from './surface'

const FEWEST_SAMPLES = 4
const MOST_SAMPLES = 1024

function texelOf(coordinate: number, size: number, wrap: Wrap): number {
  const whole = Math.floor(coordinate)
  const isFlipped = wrap === 'mirror' && whole % 2 !== 0
  const share = wrap === 'clamp' ? coordinate : isFlipped ? 1 - (coordinate - whole) : coordinate - whole
  return Math.max(0, Math.min(size - 1, Math.floor(share * size))) || 0
}

/**
 * Averages a texture over a triangle, given as three pairs of coordinates. `coverOf` says how much a texel with some alpha
 * shows. It writes the linear colour of what shows, and then the mean cover. It takes at most `budget` samples.
 */
export function averageTexels(
  out: Float64Array,
  { wrap = ['repeat', 'repeat'], transform: [a, b, c, d, e, f] = [1, 0, 0, 1, 0, 0] }: Texture,
  { width, height, data }: Pixels,
  [u0, v0, u1, v1, u2, v2]: readonly number[],
  coverOf: (alpha: number) => number,
  budget: number,
): void {
  // By its sides and not its area, which is 0 where a triangle lies along a ramp of colours.
  const sides = (Math.abs(u1 - u0) + Math.abs(v1 - v0) + Math.abs(u2 - u0) + Math.abs(v2 - v0)) * (width + height)
  const count = Math.max(FEWEST_SAMPLES, Math.min(Math.ceil(sides * sides) || 0, MOST_SAMPLES, budget))
  out.fill(0)
  for (let i = 1; i <= count; i++) {
    const [s, t] = scatter(i)
    const u = u0 + s * (u1 - u0) + t * (u2 - u0)
    const v = v0 + s * (v1 - v0) + t * (v2 - v0)
    const at = 4 * (texelOf(b * u + d * v + f, height, wrap[1]) * width + texelOf(a * u + c * v + e, width, wrap[0]))
    const cover = coverOf(data[at + 3] / 255)
    for (let k = 0; k < 3; k++) out[k] += cover * LINEAR[data[at + k]]
    out[3] += cover
  }
  for (let k = 0; k < 3; k++) out[k] /= out[3] || 1
  out[3] /= count
}
