// Chunks' meshes, from workers to the screen. The houses of those that are shown hide what is behind them.
import { type Hider, type Mesh, type MeshChain, touchesFrustum, type View, writeFrustum } from '@farfield/base'
import { createOccluder, type Obstacle } from '@farfield/spatial/occlusion'
import { type ChunkId, createWorkerPool } from '@farfield/stream'
import type { DrawMaterial, Renderer } from '@farfield/webgl2'
import type { GameOptions } from '../sim'
import { CHUNK } from '../sim/grid'
import { addHouses } from '../sim/skyline'

const ONE = { count: 1 }

function topOf({ positions }: Mesh): number {
  let top = 0
  for (let at = 1; at < positions.length; at += 3) top = Math.max(top, positions[at])
  return top
}

export function createScenery(renderer: Renderer, seed: number) {
  const pool = createWorkerPool<{ seed: number; chunk: ChunkId }, Mesh>({
    spawn: () => new Worker(new URL('./chunk-worker.ts', import.meta.url), { type: 'module' }),
    size: 2,
  })
  const occluder = createOccluder()
  const shown = new Map<MeshChain, ChunkId & { top: number; houses: Obstacle }>()
  const position = { x: [0], y: [0], z: [0] }
  const planes = new Float64Array(24)

  const scenery: GameOptions<MeshChain>['scenery'] = {
    load: async (chunk, signal) => ({ levels: [await pool.run({ seed, chunk }, { signal })] }),
    unload: (_, chain) => renderer.free(chain),
    display: {
      show(chunk, chain) {
        shown.set(chain, { ...chunk, top: topOf(chain.levels[0]), houses: addHouses(occluder, seed, chunk.x, chunk.z) })
      },
      hide(_, chain) {
        shown.get(chain)?.houses.remove()
        shown.delete(chain)
      },
    },
  }

  /** Returns how many chunks it drew. */
  function draw(view: View, material?: DrawMaterial, hider?: Hider): number {
    let drawn = 0
    writeFrustum(view, planes)
    for (const [chain, { x, z, top }] of shown) {
      const [west, north] = [x * CHUNK, z * CHUNK]
      if (!touchesFrustum(planes, west + CHUNK / 2 - view.x, 50 - view.y, north + CHUNK / 2 - view.z, 125)) continue
      if (hider?.hidesBox(west, 0, north, west + CHUNK, top, north + CHUNK)) continue
      position.x[0] = west
      position.z[0] = north
      renderer.draw(chain, { position }, ONE, material)
      drawn++
    }
    return drawn
  }

  return { scenery, shown, occluder, draw }
}
