import { finishHash, type Mesh, mixHash, pow } from '@farfield/base'

export type Land = ReturnType<typeof createLand>

/** A number in [0, 1) for each three integers. */
export const hashOf = (seed: number, a: number, b: number): number =>
  (finishHash(mixHash(mixHash(seed, a), b), 8) >>> 0) / 0x1_0000_0000

export const linearOf = (color: number): number[] => [16, 8, 0].map((shift) => pow(((color >> shift) & 255) / 255, 2.2))

const ease = (t: number): number => (t <= 0 ? 0 : t >= 1 ? 1 : t * t * (3 - 2 * t))
const mix = (a: number, b: number, t: number): number => a + (b - a) * t

/** Smooth, from 0 to 1, with bumps about one unit apart. */
export function noise(seed: number, x: number, z: number): number {
  const i = Math.floor(x)
  const k = Math.floor(z)
  const u = ease(x - i)
  return mix(
    mix(hashOf(seed, i, k), hashOf(seed, i + 1, k), u),
    mix(hashOf(seed, i, k + 1), hashOf(seed, i + 1, k + 1), u),
    ease(z - k),
  )
}

const MOST_CELLS = 224
const [SAND, GRASS, MOSS, STONE] = [0xc9bb8e, 0x7d9a48, 0x4f7038, 0x8f8d84].map(linearOf)

/** An island with lakes, centred on the origin. The sea is at a height of 0. */
export function createLand(seed: number, side: number) {
  const cells = Math.min(MOST_CELLS, Math.ceil(side / 16))
  const step = side / cells
  const row = cells + 1
  const heights = Float32Array.from({ length: row * row }, (_, at) => {
    const x = (at % row) * step - side / 2
    const z = Math.floor(at / row) * step - side / 2
    const range = noise(seed, x / 1300 + 0.5, z / 1300 + 0.5)
    const hills =
      330 * range * range * range + 90 * noise(seed + 1, x / 420, z / 420) + 22 * noise(seed + 2, x / 130, z / 130) - 48
    const fromMiddle = Math.sqrt(x * x + z * z)
    // The middle is always dry, so the smallest island has somewhere to plant.
    const inland = Math.max(hills * Math.min(1, side / 2500), 12 - fromMiddle / 12)
    return mix(-12, inland, ease((side / 2 - fromMiddle) / Math.min(side / 5, 600)))
  })

  /** On the very triangles of the mesh. */
  function heightAt(x: number, z: number): number {
    const across = Math.min(Math.max((x + side / 2) / step, 0), cells - 1e-6)
    const down = Math.min(Math.max((z + side / 2) / step, 0), cells - 1e-6)
    const at = Math.floor(down) * row + Math.floor(across)
    const u = across - Math.floor(across)
    const v = down - Math.floor(down)
    return u + v < 1
      ? heights[at] * (1 - u - v) + heights[at + 1] * u + heights[at + row] * v
      : heights[at + row + 1] * (u + v - 1) + heights[at + 1] * (1 - v) + heights[at + row] * (1 - u)
  }

  /** The chance that a spot has a tree. */
  const woodAt = (x: number, y: number, z: number): number =>
    ease((noise(seed + 3, x / 170, z / 170) - 0.16) * 6) * ease((y - 1.5) / 4) * ease((290 - y) / 70)

  function mesh(): Mesh {
    const [positions, normals, colors] = [0, 1, 2].map(() => new Float32Array(3 * heights.length))
    const indices: number[] = []
    heights.forEach((y, at) => {
      const x = (at % row) * step - side / 2
      const z = Math.floor(at / row) * step - side / 2
      const dx = (heightAt(x - step, z) - heightAt(x + step, z)) / (2 * step)
      const dz = (heightAt(x, z - step) - heightAt(x, z + step)) / (2 * step)
      const length = Math.sqrt(dx * dx + 1 + dz * dz)
      const green = GRASS.map((grass, i) => mix(grass, MOSS[i], woodAt(x, y, z)))
      positions.set([x, y, z], 3 * at)
      normals.set([dx / length, 1 / length, dz / length], 3 * at)
      colors.set(
        green.map((part, i) => mix(mix(SAND[i], part, ease(y / 4)), STONE[i], ease((y - 230) / 70))),
        3 * at,
      )
      if (at % row < cells && at < row * cells) indices.push(at, at + row, at + 1, at + 1, at + row, at + row + 1)
    })
    return { positions, normals, colors, indices: Uint16Array.from(indices) }
  }

  return { side, heightAt, woodAt, mesh }
}
