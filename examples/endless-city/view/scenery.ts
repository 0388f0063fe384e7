// Chunks' meshes, from workers to the screen.
import { type Mesh, type MeshChain, touchesFrustum, type View, writeFrustum } from '@farfield/base'
import { type ChunkId, createWorkerPool } from '@farfield/stream'
import type { DrawMaterial, Renderer } from '@farfield/webgl2'
import type { GameOptions } from '../sim'
import { CHUNK } from '../sim/grid'

const ONE = { count: 1 }

export function createScenery(renderer: Renderer, seed: number) {
  const pool = createWorkerPool<{ seed: number; chunk: ChunkId }, Mesh>({
    spawn: () => new Worker(new URL('./chunk-worker.ts', import.meta.url), { type: 'module' }),
    size: 2,
  })
  const shown = new Map<MeshChain, ChunkId>()
  const position = { x: [0], y: [0], z: [0] }
  const planes = new Float64Array(24)

  const scenery: GameOptions<MeshChain>['scenery'] = {
    load: async (chunk, signal) => ({ levels: [await pool.run({ seed, chunk }, { signal })] }),
    unload: (_, chain) => renderer.free(chain),
    display: { show: (chunk, chain) => shown.set(chain, chunk), hide: (_, chain) => shown.delete(chain) },
  }

  function draw(view: View, material?: DrawMaterial): void {
    writeFrustum(view, planes)
    for (const [chain, { x, z }] of shown) {
      const isSeen = touchesFrustum(planes, (x + 0.5) * CHUNK - view.x, 50 - view.y, (z + 0.5) * CHUNK - view.z, 125)
      position.x[0] = x * CHUNK
      position.z[0] = z * CHUNK
      if (isSeen) renderer.draw(chain, { position }, ONE, material)
    }
  }

  return { scenery, shown, draw }
}
