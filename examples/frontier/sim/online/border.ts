// Where the land is cut in two, and the village on that line at which players arrive.
import type { RegionMap } from '@farfield/net'
import { JITTER, type Land, SPACING } from '../land/land'
import { isSpared } from '../opening'

export const REGIONS = ['west', 'east'] as const

/** Borders follow the edges of chunks. At this size, every other edge runs through a line of villages. */
const CHUNK = 4.5 * SPACING
/** The metres that the first village's green would best lie west of the border. */
const SHORT_WALK = 50

/** The x of the border. It goes through villages, since a border that nobody lives on would show little. */
export const borderOf = ({ columns }: Land): number => (columns % 2 === 0 && columns > 20 ? CHUNK : 0)

export const mapOf = (land: Land): RegionMap => ({
  regions: REGIONS,
  chunkSize: CHUNK,
  ownerOf: ({ x }) => REGIONS[Number(x > borderOf(land))],
  // Rules read the next village along a road.
  halo: { metres: SPACING + 2 * JITTER + 20, extent: (land.columns * SPACING) / 2 },
})

export function findBorderVillage(land: Land): number {
  const x = borderOf(land) - SHORT_WALK
  const first = land.cellAt({ x, y: 0, z: 0 }) % land.columns
  function flawOf(village: number): number {
    const site = land.siteOf(village)
    return Math.abs(site.x - x) + Math.abs(site.z) / SPACING + (isSpared(land, village) ? 0 : SPACING)
  }
  const column = Array.from({ length: land.columns }, (_, row) => row * land.columns + first)
  return column.filter((cell) => land.people[cell] > 0).sort((a, b) => flawOf(a) - flawOf(b))[0]
}
