import type { MeshChain } from '@farfield/base'

type Ring = readonly [height: number, radius: number]

/** A flat-shaded solid of revolution. With four sides, a radius of √½ makes a square of side 1. */
function lathe(sides: number, ...rings: Ring[]): MeshChain {
  const positions: number[] = []
  const normals: number[] = []
  const profile: Ring[] = [[0, 0], ...rings, [1, 0]]
  const step = (2 * Math.PI) / sides
  for (let i = 1; i < profile.length; i++) {
    const [low, high] = [profile[i - 1], profile[i]]
    const out = high[0] - low[0]
    const up = (low[1] - high[1]) * Math.cos(step / 2)
    const length = Math.hypot(out, up)
    for (let side = 0; side < sides && length > 0; side++) {
      const angle = side * step
      for (const corner of [0, 1, 3, 0, 3, 2]) {
        const [height, radius] = corner & 2 ? high : low
        const around = angle + ((corner & 1) - 0.5) * step
        positions.push(radius * Math.sin(around), height, radius * Math.cos(around))
        normals.push((out * Math.sin(angle)) / length, up / length, (out * Math.cos(angle)) / length)
      }
    }
  }
  return { levels: [{ positions: Float32Array.from(positions), normals: Float32Array.from(normals) }] }
}

/** Stands for an actor that has no shape. */
export const MARKER = 'marker'

/** Each stands on its origin, and fills a cube of side 1. */
export function createMeshes(): Map<string, MeshChain> {
  const latitudes = [1, 2, 3, 4, 5].map(
    (i): Ring => [(1 - Math.cos((i * Math.PI) / 6)) / 2, Math.sin((i * Math.PI) / 6) / 2],
  )
  return new Map([
    ['box', lathe(4, [0, Math.SQRT1_2], [1, Math.SQRT1_2])],
    ['cylinder', lathe(12, [0, 0.5], [1, 0.5])],
    ['cone', lathe(12, [0, 0.5])],
    ['sphere', lathe(10, ...latitudes)],
    [MARKER, lathe(4, [0.7, 0.5])],
  ])
}
