// Houses as obstacles. Logic keeps an occluder of its own, so that what it sees never depends on which chunks have loaded.
import { createArena, type Kernels, type Triangles, type View } from '@farfield/base'
import { createOccluder, type Obstacle, type Occluder } from '@farfield/spatial/occlusion'
import { planBlock, type Walls } from './blocks'
import { BLOCK, CHUNK, modulo, SIGHT } from './grid'

/** A box's walls and top. Its corners are numbered by bits: east, south and up. */
const BOX = [0, 1, 5, 0, 5, 4, 2, 3, 7, 2, 7, 6, 0, 2, 6, 0, 6, 4, 1, 3, 7, 1, 7, 5, 4, 5, 7, 4, 7, 6]
const REACH = Math.ceil(SIGHT / CHUNK)
const SIDE = 2 * REACH + 1

/** Each house of a chunk as a box, from the chunk's corner. */
function housesIn(seed: number, chunkX: number, chunkZ: number): Triangles {
  const positions: number[] = []
  const indices: number[] = []
  for (let block = 0; block < 4; block++) {
    const [i, j] = [block & 1, block >> 1]
    for (const { x, z, width, depth, height } of planBlock(seed, 2 * chunkX + i, 2 * chunkZ + j).houses) {
      indices.push(...BOX.map((corner) => positions.length / 3 + corner))
      for (let corner = 0; corner < 8; corner++) {
        const [east, south] = [corner & 1 ? 0.5 : -0.5, corner & 2 ? 0.5 : -0.5]
        positions.push(i * BLOCK + x + east * width, corner & 4 ? height : 0, j * BLOCK + z + south * depth)
      }
    }
  }
  return { positions, indices }
}

export const addHouses = (occluder: Occluder, seed: number, x: number, z: number): Obstacle =>
  occluder.add(housesIn(seed, x, z), { x: x * CHUNK, z: z * CHUNK })

/** A house is drawn only from outside, so it hides nothing from a camera that has swung into it. */
export const isIndoors = (walls: Walls, { x, y, z }: View): boolean => walls.heightAt(x, z) > y

export type Skyline = ReturnType<typeof createSkyline>

export function createSkyline(seed: number, kernels?: Kernels) {
  const occluder = createOccluder(undefined, { arena: createArena({ bytes: 1 << 22, kernels }) })
  const chunks: { x: number; z: number; houses: Obstacle }[] = []

  /** Draws the houses of the chunks around a view. Each chunk takes the place of the one that is a whole side away. */
  function draw(view: View): Occluder {
    const [left, top] = [Math.floor(view.x / CHUNK) - REACH, Math.floor(view.z / CHUNK) - REACH]
    for (let z = top; z < top + SIDE; z++) {
      for (let x = left; x < left + SIDE; x++) {
        const place = modulo(x, SIDE) * SIDE + modulo(z, SIDE)
        if (chunks[place]?.x === x && chunks[place].z === z) continue
        chunks[place]?.houses.remove()
        chunks[place] = { x, z, houses: addHouses(occluder, seed, x, z) }
      }
    }
    occluder.draw(view)
    return occluder
  }

  return { draw, dispose: () => occluder.dispose() }
}
