// A million spheres against a hundred thousand, at the same density and for the same amount of work.
import { ok } from 'node:assert'
import { createGrid, createOctree, type SpatialIndex } from '@farfield/spatial'
import { type Contender, defineJob, type Job } from '../job'
import { uniformScene } from '../scenes'
import { asking, QUERIES, RADIUS } from './spatial'

const [SMALL, LARGE] = [100_000, 1_000_000]

/** `local` queries stay in a corner the size of the small scene, so both sides read as much memory. */
const WORK = ['build', 'local', 'scattered'] as const

const KINDS: Record<string, (capacity: number) => SpatialIndex> = {
  grid: (capacity) => createGrid({ cellSize: 2 * RADIUS, capacity }),
  octree: (capacity) => createOctree({ capacity }),
}

function scaleJob(kind: string, work: (typeof WORK)[number]): Job {
  function atSize(count: number): Contender<{ matches: number; bytesPerSphere: number }> {
    const scene = uniformScene(count)
    const index = KINDS[kind](count)
    const queries = asking(
      { ...uniformScene(work === 'local' ? SMALL : count, { seed: 2 }), count: QUERIES },
      (x, y, z, out) => index.withinRadius(x, y, z, RADIUS, out),
    )
    function buildMillion(): void {
      for (let built = 0; built < LARGE; built += count) index.build(scene, count)
    }
    buildMillion()
    return {
      run: work === 'build' ? buildMillion : queries.run,
      answer: () => ({
        matches: (queries.answer() as number[])[0],
        bytesPerSphere: Math.round(index.arena.usedBytes / count),
      }),
    }
  }
  return defineJob({
    name: `scale.${kind}-${work}`,
    peer: 'itself',
    target: 1,
    runsPerRound: 1,
    ours: () => atSize(LARGE),
    theirs: () => atSize(SMALL),
    compare(large, small) {
      ok(Math.abs(large.matches / small.matches - 1) < 0.05, 'The two sizes do not have the same density.')
      return { bytesPerSphere: { [SMALL]: small.bytesPerSphere, [LARGE]: large.bytesPerSphere } }
    },
  })
}

export const scaleJobs = Object.keys(KINDS).flatMap((kind) => WORK.map((work) => scaleJob(kind, work)))
