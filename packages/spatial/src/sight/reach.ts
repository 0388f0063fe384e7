// Where much of a level is in view at once, the pairs of cells grow as the square of its size. Lines are then followed only so
// far, which keeps the bake's time within bounds.
import { FANS, type Fan } from './fan'

/** The exits that all fans of all cells may hold. Each costs about a microsecond. */
const MOST_WORK = 60_000_000
const SAMPLES = 32
/** In voxels. */
const LEAST_REACH = 16
const SHRINKING = 0.85

function isTooMuchWork(fan: Fan): boolean {
  const cellCount = fan.beyond
  const isBarred = new Uint8Array(cellCount + 1).fill(1, cellCount)
  let work = 0
  for (let sample = 0; sample < SAMPLES && work <= MOST_WORK; sample++) {
    const source = Math.floor(((sample + 0.5) * cellCount) / SAMPLES)
    isBarred[source] = 1
    for (let each = 0; each < FANS; each++) {
      fan.gather(source, each, isBarred)
      work += (fan.exitCount * cellCount) / SAMPLES
    }
    isBarred[source] = 0
  }
  return work > MOST_WORK
}

/** Lowers a fan's reach until a sample of cells says that the bake can afford it. It counts work, so no clock sways it. */
export function limitReach(fan: Fan): void {
  const size = fan.outlines.reduce((most, side) => Math.max(most, side), 0)
  while (fan.reach > LEAST_REACH && isTooMuchWork(fan)) fan.reach = Math.floor(SHRINKING * Math.min(fan.reach, size))
}
