// Rivers are scenery. They run from corner to corner of the villages' grid, so they pass between villages.
import { type Land, SPACING } from '../../sim/land/land'
import { cloudAt, hashOf } from '../scene/noise'

/** East, south, west and north. Bit n of a corner says that a river leaves it by way n. */
export const WAYS = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
]
const LEVELS = 1000
const [UNREACHED, SEA] = [-1, 4]

/** The sea spreads from corner to corner, always by the lowest pass, and each corner drains the way that it came. */
function flood(altitudes: Float32Array, size: number) {
  const drains = Int8Array.from(altitudes, (altitude) => (altitude < -0.012 ? SEA : UNREACHED))
  const flooded: number[] = []
  /** By level, each as four times a corner plus the way that it would drain. */
  const passes: number[][] = Array.from({ length: LEVELS }, () => [])
  let lowest = 0

  function spreadFrom(at: number): void {
    for (let way = 0; way < 4; way++) {
      const [i, next] = [(at % size) - WAYS[way][0], at - WAYS[way][0] - WAYS[way][1] * size]
      if (i < 0 || i >= size || drains[next] !== UNREACHED) continue
      // Bumps make a river wander.
      const height = altitudes[next] + 0.1 * cloudAt(i / 90, next / size / 90) + 0.05 * hashOf(next, way)
      const level = Math.floor(Math.min(Math.max(height, 0), 0.999) * LEVELS)
      passes[level].push(4 * next + way)
      lowest = Math.min(lowest, level)
    }
  }

  for (let at = 0; at < drains.length; at++) if (drains[at] === SEA) spreadFrom(at)
  while (lowest < LEVELS) {
    const pass = passes[lowest].pop()
    if (pass === undefined) lowest++
    else if (drains[pass >> 2] === UNREACHED) {
      drains[pass >> 2] = pass & 3
      flooded.push(pass >> 2)
      spreadFrom(pass >> 2)
    }
  }
  return { drains, flooded }
}

/** For each corner, its ways and its river's half width in metres. */
export function traceRivers({ columns }: Land, altitudeAt: (x: number, z: number) => number): Uint8Array {
  const size = columns + 1
  const rivers = new Uint8Array(2 * size * size)
  const altitudes = new Float32Array(size * size).map((_, at) =>
    altitudeAt(((at % size) - columns / 2) * SPACING, (Math.floor(at / size) - columns / 2) * SPACING),
  )
  const { drains, flooded } = flood(altitudes, size)
  const rain = new Float32Array(size * size).fill(1)
  const least = Math.max(columns * 0.7, 25)
  for (const at of flooded.reverse()) {
    const way = drains[at]
    const next = at + WAYS[way][0] + WAYS[way][1] * size
    rain[next] += rain[at]
    if (rain[at] < least) continue
    rivers[2 * at] |= 1 << way
    rivers[2 * next] |= 1 << ((way + 2) % 4)
    for (const end of [at, next])
      rivers[2 * end + 1] = Math.max(rivers[2 * end + 1], Math.min(6 * Math.sqrt(rain[at] / least), 26))
  }
  return rivers
}
