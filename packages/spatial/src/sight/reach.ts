// Where much of a level is in view at once, the pairs of cells grow as the square of its size. Lines are then followed only so
// far, so that the bake's time grows as the level's size does.
import { FANS, type Fan } from './fan'

/** Work is the exits that the fans of all cells hold, and each costs about a microsecond. Any level may take this much. */
const FREE_WORK = 60_000_000
/** A large level may take this much for each cell. */
const WORK_PER_CELL = 12_000
const SAMPLES = 32
/** In voxels. */
const LEAST_REACH = 16
const SHRINKING = 0.85

function isTooMuchWork(fan: Fan): boolean {
  const cellCount = fan.beyond
  const isBarred = new Uint8Array(cellCount + 1).fill(1, cellCount)
  const most = Math.max(FREE_WORK, WORK_PER_CELL * cellCount)
  let work = 0
  for (let sample = 0; sample < SAMPLES && work <= most; sample++) {
    const source = Math.floor(((sample + 0.5) * cellCount) / SAMPLES)
    isBarred[source] = 1
    for (let each = 0; each < FANS; each++) {
      fan.gather(source, each, isBarred)
      work += (fan.exitCount * cellCount) / SAMPLES
    }
    isBarred[source] = 0
  }
  return work > most
}

/** Lowers a fan's reach until a sample of cells says that the bake can afford it. It counts work, so no clock sways it. */
export function limitReach(fan: Fan): void {
  const size = fan.outlines.reduce((most, side) => Math.max(most, side), 0)
  while (fan.reach > LEAST_REACH && isTooMuchWork(fan)) fan.reach = Math.floor(SHRINKING * Math.min(fan.reach, size))
}
