import { deepStrictEqual, ok } from 'node:assert'
import { createArena, type Kernels, type Triangles } from '@farfield/base'
import { createOccluder } from '@farfield/spatial/occlusion'
import { columnsOf, judge, LEVELS, loadLevel, newPlaces, tile, viewFrom } from '../../../test/support/levels.ts'
import { type Contender, defineJob } from '../job'

const EYES = 200
/** The radians of a pixel, in the middle of the view. */
const PIXEL = 2 / 256

interface Answer {
  lists: number[][]
  /** For each level, the mean of each view's least time. */
  ms: number[]
}

const rounded = (value: number): number => Number(value.toPrecision(3))

/** A run is one view, and a round is every listed eye of every level. */
function open(kernels: Kernels): Contender<Answer> {
  const arena = createArena({ kernels })
  const levels = LEVELS.map((name) => {
    const { mesh, eyes, spheres } = loadLevel(name)
    const views = eyes.map((eye) => viewFrom(eye))
    return {
      occluder: createOccluder(mesh, { arena }),
      views,
      spheres: columnsOf(spheres),
      least: views.map(() => Infinity),
    }
  })
  const out = new Uint32Array(levels[0].spheres.x.length)
  let turn = 0
  return {
    run() {
      const { occluder, views, spheres, least } = levels[Math.floor(turn / EYES) % levels.length]
      const eye = turn++ % EYES
      const start = performance.now()
      occluder.cull(views[eye], spheres, out.length, out)
      least[eye] = Math.min(least[eye], performance.now() - start)
    },
    answer: () => ({
      lists: levels.flatMap(({ occluder, views, spheres }) =>
        views.map((view) => [...out.subarray(0, occluder.cull(view, spheres, out.length, out))]),
      ),
      ms: levels.map(({ least }) => rounded(least.reduce((sum, ms) => sum + ms) / EYES)),
    }),
  }
}

function build(mesh: Triangles) {
  const start = performance.now()
  const occluder = createOccluder(mesh)
  return { occluder, ms: rounded(performance.now() - start), kB: Math.round(occluder.arena.usedBytes / 1000) }
}

function judgeLevel(name: string) {
  const level = loadLevel(name)
  const { occluder: larger, ...tenTimes } = build(tile(level.mesh, 10))
  const { occluder, ...built } = build(level.mesh)
  const [listed, others] = [level, newPlaces(level, 1)].map(({ eyes, spheres }) => {
    const { share, centreShare, visible, wrong } = judge(
      occluder,
      level.caster,
      eyes.map((eye) => viewFrom(eye)),
      spheres,
    )
    const widest = Math.max(0, ...wrong.map(({ radians }) => radians / PIXEL))
    ok(widest < 1, `On ${name}, a sphere was culled that shows through a gap of ${widest} pixels.`)
    const wrongCentres = wrong.filter(({ view, sphere }) =>
      level.caster.isClear([view.x, view.y, view.z], sphere),
    ).length
    return {
      culled: rounded(share),
      ofHiddenCentres: rounded(centreShare),
      visible,
      wrong: wrong.length,
      wrongCentres,
      widest: rounded(widest),
    }
  })
  const spheres = columnsOf(level.spheres)
  const out = new Uint32Array(level.spheres.length)
  const start = performance.now()
  for (const eye of level.eyes) larger.cull(viewFrom(eye), spheres, out.length, out)
  const viewMs = rounded((performance.now() - start) / EYES)
  occluder.dispose()
  larger.dispose()
  return { built, listed, others, tenTimes: { ...tenTimes, viewMs } }
}

export const depthJob = defineJob<Answer>({
  name: 'occlusion.depth',
  peer: 'our TypeScript twin',
  target: 3,
  skip: process.env.FARFIELD_DATA ? undefined : 'it needs outside data. Set FARFIELD_DATA to its folder.',
  runsPerRound: EYES * LEVELS.length,
  rounds: 7,
  warmUps: 1,
  ours: () => open('simd'),
  theirs: () => open('scalar'),
  compare(ours, theirs) {
    deepStrictEqual(ours.lists, theirs.lists)
    return Object.fromEntries(
      LEVELS.map((name, i) => [name, { ms: ours.ms[i], twinMs: theirs.ms[i], ...judgeLevel(name) }]),
    )
  },
})
