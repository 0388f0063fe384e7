// One tile of smooth noise, which shaders and scripts both read, so that trees stand where woods are painted.
import { finishHash, mixHash } from '@farfield/base'

export const SIZE = 256

/** From 0 to 1. */
export const hashOf = (a: number, b: number, c = 0): number =>
  (finishHash(mixHash(mixHash(mixHash(7, a), b), c), 12) >>> 0) / 2 ** 32

/** Gradient noise from about −1 to 1, with `cells` cells to a tile. */
function waveAt(u: number, v: number, cells: number): number {
  const [i, j] = [Math.floor(u * cells), Math.floor(v * cells)]
  const [x, y] = [u * cells - i, v * cells - j]
  const corner = (a: number, b: number): number => {
    const angle = 2 * Math.PI * hashOf((i + a) % cells, (j + b) % cells, cells)
    return Math.cos(angle) * (x - a) + Math.sin(angle) * (y - b)
  }
  const [s, t] = [x * x * (3 - 2 * x), y * y * (3 - 2 * y)]
  return 1.6 * ((corner(0, 0) * (1 - s) + corner(1, 0) * s) * (1 - t) + (corner(0, 1) * (1 - s) + corner(1, 1) * s) * t)
}

/** Red is soft clouds, green is ridges, and blue and alpha are the ridges' slopes along x and z. */
function fillTile(): Uint8ClampedArray {
  const texels = new Uint8ClampedArray(4 * SIZE * SIZE)
  const ridges = new Float32Array(SIZE * SIZE)
  for (let at = 0; at < ridges.length; at++) {
    const [a, b, c] = [7, 15, 33].map((cells) => waveAt((at % SIZE) / SIZE, Math.floor(at / SIZE) / SIZE, cells))
    texels[4 * at] = 128 + 100 * (a + b / 2 + c / 4)
    ridges[at] = 1 - Math.abs(a) - 0.42 * Math.abs(b) - 0.15 * Math.abs(c)
  }
  const crestAt = (i: number, j: number): number => ridges[(j & (SIZE - 1)) * SIZE + (i & (SIZE - 1))]
  for (let at = 0; at < ridges.length; at++) {
    const [i, j] = [at % SIZE, Math.floor(at / SIZE)]
    texels[4 * at + 1] = 255 * ridges[at]
    texels[4 * at + 2] = 128 + 600 * (crestAt(i + 1, j) - crestAt(i - 1, j))
    texels[4 * at + 3] = 128 + 600 * (crestAt(i, j + 1) - crestAt(i, j - 1))
  }
  return texels
}

export const tile = fillTile()

/** Reads a channel as a shader's `texture(noise, vec2(u, v))` does. */
const readerOf =
  (channel: number) =>
  (u: number, v: number): number => {
    const [x, y] = [u * SIZE - 0.5, v * SIZE - 0.5]
    const [i, j] = [Math.floor(x), Math.floor(y)]
    const at = (a: number, b: number): number =>
      tile[4 * (((j + b) & (SIZE - 1)) * SIZE + ((i + a) & (SIZE - 1))) + channel]
    const [s, t] = [x - i, y - j]
    return ((at(0, 0) * (1 - s) + at(1, 0) * s) * (1 - t) + (at(0, 1) * (1 - s) + at(1, 1) * s) * t) / 255
  }

export const [cloudAt, ridgeAt] = [readerOf(0), readerOf(1)]
