// What scripts must know of the painted ground, to stand things on it. The shaders in ground/ have the same formulas.
import { MathUtils } from 'three'
import { HILLS, type Land, SPACING } from '../../sim'
import { WAYS } from '../atlas/rivers'
import { readRelief, type Survey } from '../atlas/survey'
import { ORIGIN_STEP } from '../camera/rig'
import { cloudAt, ridgeAt } from './noise'

export type Terrain = ReturnType<typeof createTerrain>

/** Metres from hedge to hedge. */
export const PLOT = 128
const WAVE = (2 * Math.PI) / ORIGIN_STEP

/** Hedges are the whole numbers of this bent grid. */
export const plotAt = (x: number, z: number): number[] => [
  (x + 150 * Math.sin(WAVE * z + 1) + 30 * Math.sin(WAVE * (2 * x + 3 * z))) / PLOT,
  (z + 130 * Math.sin(WAVE * x) + 26 * Math.sin(WAVE * (4 * x - z) + 2)) / PLOT,
]

export function createTerrain({ columns }: Land, survey: Survey) {
  const { extent, rivers } = survey

  return {
    /** In the land's own measure, which is below 0 at sea. */
    altitudeAt: (x: number, z: number): number => readRelief(survey, x, z, 0),

    /** In metres. Wherever people live it is 0, as it is to logic. */
    heightAt(x: number, z: number): number {
      const above = readRelief(survey, x, z, 0) - HILLS - 0.03
      if (above <= 0) return 0
      const ridge = ridgeAt((8 * x) / extent, (8 * z) / extent)
      return ((above * above) / (above + 0.1)) * extent * (0.004 + 0.007 * ridge)
    },

    /** Trees grow where this is above 0. */
    woodAt: (x: number, z: number): number =>
      0.45 * (cloudAt(x / 11_000, z / 11_000) + cloudAt((x + 0.6 * z) / 29_000, (z - 0.6 * x) / 29_000)) +
      0.65 * cloudAt(x / 2400 + 0.5 * Math.sin(z / 3100), z / 2400 + 0.5 * Math.sin(x / 2700)) +
      0.6 * MathUtils.smoothstep(readRelief(survey, x, z, 3), 0.38, 0.6) -
      0.91,

    /** Metres from the nearest river's bank, or a few hundred if there is none. */
    bankAt(x: number, z: number): number {
      const wander = 42 * Math.sin(3 * WAVE * (x + z))
      const u = (x + wander + 20 * Math.sin(8 * WAVE * z)) / SPACING + columns / 2
      const v = (z + wander + 20 * Math.sin(8 * WAVE * x)) / SPACING + columns / 2
      const [i, j] = [Math.round(u), Math.round(v)]
      const at = 2 * (j * (columns + 1) + i)
      if (i < 0 || i > columns || !rivers[at]) return 500
      const ways = WAYS.filter((_, way) => rivers[at] & (1 << way))
      const [across, down] = [0, 1].map((axis) => ways.reduce((sum, way) => sum + way[axis], 0))
      const isBend = ways.length === 2 && across !== 0
      const off = isBend
        ? Math.abs(Math.hypot(u - i - across / 2, v - j - down / 2) - 0.5)
        : Math.min(
            ...ways.map(([a, b]) => {
              const along = Math.max(a * (u - i) + b * (v - j), 0)
              return Math.hypot(u - i - a * along, v - j - b * along)
            }),
          )
      return off * SPACING - rivers[at + 1]
    },
  }
}
