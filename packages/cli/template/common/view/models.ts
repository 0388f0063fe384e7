import type { MeshChain } from '@farfield/base'

type Triple = [number, number, number]

/** Its colour is linear red, green and blue. */
type Box = { centre: Triple; size: Triple; color: Triple }

export function modelOf(...boxes: Box[]): MeshChain {
  const [positions, normals, colors]: number[][] = [[], [], []]
  for (const { centre, size, color } of boxes) {
    for (let face = 0; face < 6; face++) {
      const [axis, side] = [face % 3, face < 3 ? 1 : -1]
      for (const corner of [0, 1, 3, 0, 3, 2]) {
        const signs = [side, corner & 1 ? side : -side, corner & 2 ? 1 : -1]
        positions.push(...centre.map((middle, i) => middle + (signs[(i - axis + 3) % 3] * size[i]) / 2))
        normals.push(...centre.map((_, i) => (i === axis ? side : 0)))
        colors.push(...color)
      }
    }
  }
  const floats = (numbers: number[]) => Float32Array.from(numbers)
  return { levels: [{ positions: floats(positions), normals: floats(normals), colors: floats(colors) }] }
}

const DARK: Triple = [0.04, 0.03, 0.03]

export const SHEEP = modelOf(
  { centre: [0, 0.8, 0], size: [1, 0.8, 1.4], color: [1, 1, 1] },
  { centre: [0, 1.1, -0.85], size: [0.4, 0.4, 0.5], color: DARK },
  { centre: [0, 0.2, 0], size: [0.6, 0.4, 0.9], color: DARK },
)
