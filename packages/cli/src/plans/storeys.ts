import type { Triangles } from '@farfield/base'
import type { Bounds } from '@farfield/spatial/occlusion'
import { Ground } from './ground'

/** The y of the normal of a slope of 45 degrees. */
export const LEAST_UPNESS = 0.7
/** These are all in metres. */
const HEADROOM = 1.8
const HIGHEST_CEILING = 12
const STEP = 0.25
const CUT_ABOVE_FLOOR = 1.3
const STOREY = 2.2

const MOST_STOREYS = 6
/** Roofs and the land outside count for this much of a room's floor. */
const OPEN_AIR = 0.03
/** Of the largest storey's floor. */
const LEAST_SHARE = 0.04

/** How much floor there is with room to stand on it, by its height in steps. */
function floorsOf(walls: Triangles, { min, max }: Bounds): Map<number, number> {
  const ground = new Ground({ minX: min.x, minZ: min.z, maxX: max.x, maxZ: max.z }, 256)
  const columns = Array.from({ length: ground.width * ground.height }, () => new Map<number, boolean>())
  ground.forEachSurface(walls, (pixel, y, upness) => {
    const step = Math.round(y / STEP)
    if (y >= min.y && y <= max.y) columns[pixel].set(step, columns[pixel].get(step) || upness >= LEAST_UPNESS)
  })
  const floors = new Map<number, number>()
  for (const column of columns) {
    const steps = [...column.keys()].sort((a, b) => a - b)
    for (const [i, step] of steps.entries()) {
      const room = STEP * ((steps[i + 1] ?? Number.POSITIVE_INFINITY) - step)
      if (column.get(step) && room >= HEADROOM)
        floors.set(step, (floors.get(step) ?? 0) + (room <= HIGHEST_CEILING ? 1 : OPEN_AIR))
    }
  }
  return floors
}

/** The heights at which to cut plans, from the lowest: about chest height over each of the largest floors. */
export function findCuts(walls: Triangles, bounds: Bounds): number[] {
  const floors = [...floorsOf(walls, bounds)].sort(([, a], [, b]) => b - a)
  const chosen: number[] = []
  for (const [step, size] of floors) {
    if (chosen.length === MOST_STOREYS || size < LEAST_SHARE * floors[0][1]) break
    if (chosen.every((floor) => Math.abs(floor - STEP * step) >= STOREY)) chosen.push(STEP * step)
  }
  const cuts = chosen.map((floor) => Number((floor + CUT_ABOVE_FLOOR).toFixed(2))).filter((y) => y < bounds.max.y)
  return cuts.length > 0 ? cuts.sort((a, b) => a - b) : [(bounds.min.y + bounds.max.y) / 2]
}
