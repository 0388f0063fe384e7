// Nothing else for the web finds cells, so this compares the slowest level's view with the time that a frame can spare.
import { ok } from 'node:assert'
import type { Triangles } from '@farfield/base'
import { type FoundCells, findCells } from '@farfield/spatial/occlusion'
import {
  columnsOf,
  judge,
  LEVELS,
  type Level,
  loadLevel,
  newPlaces,
  tile,
  viewFrom,
} from '../../../test/support/levels.ts'
import type { OwnJob } from '../job'
import { bytesInUse } from '../memory'

const BUDGET_MS = 0.25
const ROUNDS = 10

const rounded = (value: number): number => Number(value.toPrecision(3))

function cpuMs(): number {
  const { user, system } = process.cpuUsage()
  return (user + system) / 1000
}

function bake(mesh: Triangles) {
  const [before, start] = [bytesInUse(), cpuMs()]
  const found = findCells(mesh)
  const bakeMs = Math.round(cpuMs() - start)
  const keptMB = rounded((bytesInUse() - before) / 1e6)
  return {
    found,
    figures: { bakeMs, keptMB, cells: found.cellCount, portals: found.portalCount, bytes: found.toBytes().length },
  }
}

/** The mean over the listed eyes, in the quickest round. */
function timeView(cells: FoundCells, level: Level): number {
  const [views, spheres] = [level.eyes.map((eye) => viewFrom(eye)), columnsOf(level.spheres)]
  const out = new Uint32Array(level.spheres.length)
  const rounds = Array.from({ length: ROUNDS }, () => {
    const start = cpuMs()
    for (const view of views) cells.cull(view, spheres, out.length, out)
    return cpuMs() - start
  })
  return rounded(Math.min(...rounds) / views.length)
}

function measureLevel(name: string) {
  const level = loadLevel(name)
  const { found, figures } = bake(level.mesh)
  const viewMs = timeView(found, level)
  const [listed, others] = [level, newPlaces(level, 1)].map(({ eyes, spheres }) => {
    const { share, centreShare, visible, wrong } = judge(
      found,
      level.caster,
      eyes.map((eye) => viewFrom(eye)),
      spheres,
    )
    const widest = Math.max(0, ...wrong.map(({ metres }) => metres))
    ok(widest < found.voxelSize, `On ${name}, a sphere was culled that shows through a gap of ${widest} m.`)
    return { culled: rounded(share), ofHiddenCentres: rounded(centreShare), visible, wrong: wrong.length }
  })
  const larger = bake(tile(level.mesh, 10))
  return { ...figures, viewMs, listed, others, tenTimes: { ...larger.figures, viewMs: timeView(larger.found, level) } }
}

/** Two boxes of 10 m, the second of which is `metres` along x and z. */
function twoRooms(metres: number): Triangles {
  const corners = [0, 1, 2, 3, 4, 5, 6, 7].flatMap((corner) => [1, 2, 4].map((bit) => (corner & bit ? 10 : 0)))
  const sides = [
    [0, 1, 3, 2],
    [4, 5, 7, 6],
    [0, 1, 5, 4],
    [2, 3, 7, 6],
    [0, 2, 6, 4],
    [1, 3, 7, 5],
  ]
  const indices = sides.flatMap(([a, b, c, d]) => [a, b, c, a, c, d])
  return {
    positions: [...corners, ...corners.map((value, at) => (at % 3 === 1 ? value : value + metres))],
    indices: [...indices, ...indices.map((corner) => corner + 8)],
  }
}

export const cellsJob: OwnJob = {
  name: 'occlusion.cells',
  peer: 'the budget for a view',
  target: 1,
  run() {
    if (!process.env.FARFIELD_DATA) return 'it needs outside data. Set FARFIELD_DATA to its folder.'
    const levels = LEVELS.map((name) => ({ name, ...measureLevel(name) }))
    const plane = { positions: [0, 0, 0, 1000, 0, 0, 1000, 0, 1000, 0, 0, 1000], indices: [0, 1, 2, 0, 2, 3] }
    const [roomsNear, roomsFar, squareKilometre] = [twoRooms(20), twoRooms(5000), plane].map(
      (mesh) => bake(mesh).figures,
    )
    const ours = Math.max(...levels.map(({ viewMs }) => viewMs))
    return { ours, theirs: BUDGET_MS, notes: { levels, roomsNear, roomsFar, squareKilometre } }
  },
}
