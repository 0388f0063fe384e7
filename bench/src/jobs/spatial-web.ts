// The web's best case against the grid: one viewer that moves a little between queries.
import { createGrid } from '@farfield/spatial'
import { createWeb } from '@farfield/spatial/experimental'
import { defineJob, type Job } from '../job'
import { clusteredScene, type Scene, uniformScene } from '../scenes'
import { asking, QUERIES, RADIUS } from './spatial'

const POINTS = 100_000

/** Steps of about a metre, on a knot of that reach around one of the scene's points. */
function walkIn(scene: Scene, reach: number): Scene {
  const distanceFromMiddle = (id: number): number =>
    Math.hypot(...[scene.x, scene.y, scene.z].map((column) => column[id] - scene.side / 2))
  const centre = [...scene.x.keys()].reduce((best, id) =>
    distanceFromMiddle(id) < distanceFromMiddle(best) ? id : best,
  )
  const [x, y, z] = [scene.x, scene.y, scene.z].map((column, axis) =>
    Float64Array.from(
      { length: QUERIES },
      (_, i) => column[centre] + reach * Math.sin((i * (0.7 + 0.13 * axis)) / reach),
    ),
  )
  return { ...scene, count: QUERIES, x, y, z }
}

const webJob = (name: string, createScene: () => Scene, radius: number, reach: number): Job =>
  defineJob({
    name,
    peer: 'our grid',
    target: 1,
    runsPerRound: 1,
    ours() {
      const scene = createScene()
      const web = createWeb(scene, POINTS)
      return asking(walkIn(scene, reach), (x, y, z, out) => web.withinRadius(web.nextStart, x, y, z, radius, out))
    },
    theirs() {
      const scene = createScene()
      const grid = createGrid({ cellSize: 2 * radius, capacity: POINTS })
      grid.build(scene, POINTS)
      return asking(walkIn(scene, reach), (x, y, z, out) => grid.withinRadius(x, y, z, radius, out))
    },
  })

export const webJobs = [
  webJob('web.uniform', () => uniformScene(POINTS), RADIUS, 150),
  webJob('web.clustered', () => clusteredScene(POINTS), 4, 15),
]
