// Nothing else bakes such sets on Node, so the slowest level's time is set against the minute that a bake may take.
import { deepStrictEqual } from 'node:assert'
import { deflateSync } from 'node:zlib'
import type { Walls } from '@farfield/base'
import { bakeSight, findCells } from '@farfield/spatial/occlusion'
import { LEVELS, loadLevel, newPlaces, tile } from '../../../test/support/levels.ts'
import { judgeSight } from '../../../test/support/sight.ts'
import type { OwnJob } from '../job'

const ALLOWED_MS = 60_000
const SURFACE_RAYS = 16

const rounded = (value: number): number => Number(value.toPrecision(3))

function bake(walls: Walls) {
  const cells = findCells(walls)
  const before = process.cpuUsage()
  const pvs = bakeSight(cells)
  const { user, system } = process.cpuUsage(before)
  const saved = pvs.save()
  const figures = {
    cells: cells.cellCount,
    ms: Math.round((user + system) / 1000),
    bytes: saved.length,
    deflatedBytes: deflateSync(saved).length,
  }
  return { cells, pvs, figures }
}

function judgeLevel(name: string) {
  const level = loadLevel(name)
  const { cells, pvs, figures } = bake(level.mesh)
  const [listed, others] = [level, newPlaces(level, 1)].map((places) => {
    const { share, missed } = judgeSight(pvs, cells, level.caster, places, SURFACE_RAYS)
    deepStrictEqual(missed, [], `On ${name}, rays join ${missed.length} pairs that were rejected.`)
    return { rejected: rounded(share), missed: missed.length }
  })
  const hiddenCentres = rounded(1 - level.visible.flat().length / level.eyes.length / level.spheres.length)
  const tenTimes = process.env.FARFIELD_SOAK ? bake(tile(level.mesh, 10)).figures : undefined
  return { name, ...figures, hiddenCentres, listed, others, tenTimes }
}

export const sightJob: OwnJob = {
  name: 'occlusion.sight',
  peer: 'the minute that a bake may take',
  target: 1,
  run() {
    if (!process.env.FARFIELD_DATA) return 'it needs outside data. Set FARFIELD_DATA to its folder.'
    const levels = LEVELS.map(judgeLevel)
    return { ours: Math.max(...levels.map(({ ms }) => ms)), theirs: ALLOWED_MS, notes: { levels } }
  },
}
