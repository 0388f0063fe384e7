// Where the villages are, and the roads between them. A village's number is that of its cell in a square grid.
import { checkInteger, type Point } from '@farfield/base'
import { seedOf, uniform } from '@farfield/memento'
import { createTerrain } from './terrain'

/** Metres from one cell to the next, and the most that a village stands from its cell's centre along each axis. */
export const SPACING = 1000
export const JITTER = 140

/** Villages average 500 people, and about this share of the cells is farmland. */
const PEOPLE_PER_CELL = 500 * 0.5
const TOWN_SHARE = 1 / 64
const ROAD_SHARE = 0.8

export type Land = ReturnType<typeof createLand>

export function distanceOf(a: Point, b: Point): number {
  return Math.sqrt((a.x - b.x) * (a.x - b.x) + (a.z - b.z) * (a.z - b.z))
}

/** A land that starts with exactly `size` people. It depends on nothing else, and never changes. */
export function createLand(seed: number, size: number) {
  const columns = Math.max(Math.ceil(Math.sqrt(checkInteger('The size', size, 100, 1e9) / PEOPLE_PER_CELL)), 2)
  const cells = columns * columns
  const terrain = createTerrain(seed, columns * SPACING)
  const [acrossSeed, downSeed, townSeed, roadSeed] = ['across', 'down', 'town', 'road'].map((key) => seedOf(key, seed))

  /** From the centre of a cell to its village. */
  const shiftOf = (cell: number): Point => ({
    x: JITTER * (2 * uniform(acrossSeed, cell) - 1),
    y: 0,
    z: JITTER * (2 * uniform(downSeed, cell) - 1),
  })

  function siteOf(cell: number): Point {
    const [{ x, z }, middle] = [shiftOf(cell), (columns - 1) / 2]
    return {
      x: ((cell % columns) - middle) * SPACING + x,
      y: 0,
      z: (Math.floor(cell / columns) - middle) * SPACING + z,
    }
  }

  const lineAt = (metres: number) => Math.min(Math.max(Math.floor(metres / SPACING + columns / 2), 0), columns - 1)
  const cellAt = ({ x, z }: Point): number => lineAt(z) * columns + lineAt(x)
  const isTown = (cell: number): boolean => uniform(townSeed, cell) < TOWN_SHARE

  // Each cell's share of the people is rounded along a running sum, so that none is lost.
  const sums = new Float64Array(cells + 1)
  for (let cell = 0; cell < cells; cell++) {
    const { x, z } = siteOf(cell)
    const share = terrain.groundAt(x, z) !== 'farmland' ? 0 : isTown(cell) ? 4 : 0.6 + 0.8 * terrain.soilAt(x, z)
    sums[cell + 1] = sums[cell] + share
  }
  const upTo = (cell: number) => Math.round((sums[cell] / sums[cells]) * size)
  /** By cell, how many live there at the start. It is 0 where there is no village. */
  const people = new Uint16Array(cells).map((_, cell) => upTo(cell + 1) - upTo(cell))

  /** The villages that roads lead to. Roads are straight, and join cells that share a side. */
  function roadsFrom(village: number): number[] {
    const column = village % columns
    const beside = [column + 1 < columns ? village + 1 : -1, village + columns, column > 0 ? village - 1 : -1]
    return [...beside, village - columns].filter(
      (other) => people[village] > 0 && people[other] > 0 && hasRoad(village, other),
    )
  }

  /** Some roads from north to south are missing, but never at the western edge, so even the smallest land is joined up. */
  const hasRoad = (a: number, b: number) =>
    Math.abs(a - b) === 1 || a % columns === 0 || uniform(roadSeed, a + b) < ROAD_SHARE

  return { ...terrain, seed, size, columns, cells, people, shiftOf, siteOf, cellAt, isTown, roadsFrom }
}
