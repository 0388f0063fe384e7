import { createArena } from '@farfield/base'
import { createGrid, createOctree, type SpatialIndex } from '@farfield/spatial'
import { octree } from 'd3-octree'
import Flatbush from 'flatbush'
import KDBush from 'kdbush'
import { type Contender, defineJob, type Job } from '../job'
import { clusteredScene, copyInto, type Scene, uniformScene } from '../scenes'
import { prepareBvh } from '../spatial-peers'
import { cullJobs } from './spatial-cull'

const POINTS = 100_000
export const QUERIES = 10_000
/** About eight points of a uniform scene lie within these. */
export const RADIUS = 12.5
const FLAT_RADIUS = 16

type Query = (x: number, y: number, z: number, out: Uint32Array) => number

/** Asks at each point of a scene. The answer is how many matched, and the sum of their ids. */
export function asking({ count, x, y, z }: Scene, query: Query): Contender<number[]> {
  const out = new Uint32Array(POINTS)
  return {
    run() {
      for (let i = 0; i < count; i++) query(x[i], y[i], z[i], out)
    },
    answer() {
      const totals = [0, 0]
      for (let i = 0; i < count; i++) {
        const found = query(x[i], y[i], z[i], out)
        totals[0] += found
        for (let j = 0; j < found; j++) totals[1] += out[j]
      }
      return totals
    },
  }
}

function filled<T extends SpatialIndex>(index: T, scene: Scene): T {
  index.build(scene, scene.count)
  return index
}

function radiusJob(
  name: string,
  target: number,
  radius: number,
  scene: (count: number, seed: number) => Scene,
  create: () => SpatialIndex,
): Job {
  return {
    name,
    peer: 'bvh.js',
    target,
    runsPerRound: 2,
    ours() {
      const index = filled(create(), scene(POINTS, 1))
      return asking(scene(QUERIES, 2), (x, y, z, out) => index.withinRadius(x, y, z, radius, out))
    },
    theirs() {
      const bvh = prepareBvh(scene(POINTS, 1))()
      const centre = new Float64Array(3)
      return asking(scene(QUERIES, 2), (x, y, z, out) => {
        let count = 0
        centre[0] = x
        centre[1] = y
        centre[2] = z
        bvh.intersectsSphere(centre, radius, (id) => {
          out[count++] = id
          return false
        })
        return count
      })
    },
  }
}

const nearestClustered = defineJob({
  name: 'spatial.nearest-clustered',
  peer: 'bvh.js',
  target: 2,
  runsPerRound: 2,
  ours() {
    const index = filled(createOctree({ capacity: POINTS }), clusteredScene(POINTS, 1))
    return asking(clusteredScene(QUERIES, 2), (x, y, z, out) => index.nearest(x, y, z, 1, out))
  },
  theirs() {
    const scene = clusteredScene(POINTS, 1)
    const bvh = prepareBvh(scene)()
    const point = new Float64Array(3)
    return asking(clusteredScene(QUERIES, 2), (x, y, z, out) => {
      let least = Number.POSITIVE_INFINITY
      point[0] = x
      point[1] = y
      point[2] = z
      bvh.closestPointToPoint(point, (id) => {
        const [dx, dy, dz] = [scene.x[id] - x, scene.y[id] - y, scene.z[id] - z]
        const squared = dx * dx + dy * dy + dz * dz
        if (squared < least) out[0] = id
        least = Math.min(least, squared)
        return squared
      })
      return 1
    })
  },
})

/** Every point moves, untimed, and then `reindex` is timed. */
function moving(scene: Scene, reindex: () => void, nearest: Query): Contender {
  const steps = uniformScene(POINTS, { seed: 3 })
  return {
    prepare() {
      for (const axis of ['x', 'y', 'z'] as const)
        for (let i = 0; i < POINTS; i++) scene[axis][i] += steps[axis][i] / steps.side - 0.5
    },
    run: reindex,
    answer: asking({ ...steps, count: 1000 }, nearest).answer,
  }
}

const move = defineJob({
  name: 'spatial.move',
  peer: 'd3-octree rebuild',
  target: 28,
  runsPerRound: 3,
  ours() {
    const arena = createArena()
    const scene = copyInto(arena, uniformScene(POINTS))
    const grid = createGrid({ cellSize: 2 * RADIUS, capacity: POINTS, arena })
    return moving(
      scene,
      () => grid.build(scene, POINTS),
      (x, y, z, out) => grid.nearest(x, y, z, 1, out),
    )
  },
  theirs() {
    const scene = uniformScene(POINTS)
    const ids = Array.from({ length: POINTS }, (_, id) => id)
    const create = () =>
      octree(
        ids,
        (id) => scene.x[id],
        (id) => scene.y[id],
        (id) => scene.z[id],
      )
    let tree = create()
    const reindex = (): void => {
      tree = create()
    }
    return moving(scene, reindex, (x, y, z, out) => {
      out[0] = tree.find(x, y, z)
      return 1
    })
  },
})

const MILLION = 1_000_000
const flatScene = (count: number, seed = 1): Scene => uniformScene(count, { isFlat: true, seed })

function copyOut(ids: number[], out: Uint32Array): number {
  for (let i = 0; i < ids.length; i++) out[i] = ids[i]
  return ids.length
}

const build2d = defineJob({
  name: 'spatial.build-2d',
  peer: 'flatbush',
  target: 5,
  runsPerRound: 1,
  ours() {
    const scene = flatScene(MILLION)
    const grid = createGrid({ cellSize: 2 * FLAT_RADIUS, capacity: MILLION, plane: 'xy' })
    const { answer } = asking(flatScene(QUERIES, 2), (x, y, _, out) => grid.withinBox(x, y, 0, x + 30, y + 30, 0, out))
    return { run: () => grid.build(scene, MILLION), answer }
  },
  theirs() {
    const scene = flatScene(MILLION)
    let index: Flatbush
    return {
      run() {
        index = new Flatbush(MILLION)
        for (let i = 0; i < MILLION; i++) index.add(scene.x[i], scene.y[i])
        index.finish()
      },
      answer: asking(flatScene(QUERIES, 2), (x, y, _, out) => copyOut(index.search(x, y, x + 30, y + 30), out)).answer,
    }
  },
})

const radius2d = defineJob({
  name: 'spatial.radius-2d',
  peer: 'kdbush',
  target: 5,
  runsPerRound: 4,
  ours() {
    const grid = filled(createGrid({ cellSize: 2 * FLAT_RADIUS, capacity: POINTS, plane: 'xy' }), flatScene(POINTS))
    return asking({ ...flatScene(POINTS, 2), count: QUERIES }, (x, y, _, out) =>
      grid.withinRadius(x, y, 0, FLAT_RADIUS, out),
    )
  },
  theirs() {
    const scene = flatScene(POINTS)
    const index = new KDBush(POINTS)
    for (let i = 0; i < POINTS; i++) index.add(scene.x[i], scene.y[i])
    index.finish()
    return asking({ ...flatScene(POINTS, 2), count: QUERIES }, (x, y, _, out) =>
      index.withinInto(x, y, FLAT_RADIUS, out),
    )
  },
})

const uniformSample = (count: number, seed: number): Scene => ({ ...uniformScene(POINTS, { seed }), count })

export const spatialJobs = [
  ...cullJobs,
  move,
  radiusJob('spatial.radius', 25, RADIUS, uniformSample, () => createGrid({ cellSize: 2 * RADIUS, capacity: POINTS })),
  radiusJob('spatial.radius-clustered', 8, 4, clusteredScene, () => createOctree({ capacity: POINTS })),
  nearestClustered,
  build2d,
  radius2d,
]
