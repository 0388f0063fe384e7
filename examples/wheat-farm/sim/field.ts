import { seedOf, uniform } from '@farfield/memento'
import { createGrowth, createTiling, type Growth } from '@farfield/spatial'

/** The crop's clock counts steps, so that its times are whole numbers. */
export const HERTZ = 50
/** Tiles along the side of a plot, all of which was sown on one day. */
const PLOT = 32
const RIPENING = 80 * HERTZ

export type Field = ReturnType<typeof createField>
type Crop = Pick<Growth, 'at' | 'plant' | 'stamps'>

/** A square of one-metre tiles around the origin. Its last row may be short. */
export function createField(seed: number, size: number, fullDetail: boolean) {
  const columns = Math.ceil(Math.sqrt(size))
  const rows = Math.ceil(size / columns)
  const min = { x: -(columns >> 1), z: -(rows >> 1) }
  const max = { x: min.x + columns - 1, z: min.z + rows - 1 }
  const soil = seedOf(seed, 'soil')
  const plots = seedOf(seed, 'plots')
  const tiling = createTiling({ size: { x: columns, z: rows }, min, jitter: 0.6, seed: seedOf(seed, 'jitter') })
  const at = new Int32Array(3)

  const duration = (tile: number): number => Math.round(RIPENING * (0.9 + 0.2 * uniform(soil, tile)))

  /** Plots are numbered along rows, and start on multiples of their size. */
  const plotOf = (x: number, z: number): number => Math.floor(z / PLOT) * 1024 + Math.floor(x / PLOT)

  function plantedAt(tile: number): number {
    tiling.writeCoordinates(tile, at)
    // The harvester starts where four plots meet, and those are ripe.
    const isHome = Math.max(Math.abs(at[0] + 0.5), Math.abs(at[2] + 0.5)) < PLOT
    return -Math.round(RIPENING * (isHome ? 2 : 0.15 + 2.2 * uniform(plots, plotOf(at[0], at[2]))))
  }

  // With no arena, it makes one that is just large enough.
  const growth = createGrowth({ count: size, duration, plantedAt, resolution: 1 })
  // Full detail keeps an age for every tile, which is the work that the stamps save.
  const ages = new Int32Array(fullDetail ? size : 0)
  for (let tile = 0; tile < ages.length; tile++) ages[tile] = -plantedAt(tile)
  const agedCrop: Crop = {
    stamps: growth.stamps,
    at: (tile) => Math.min(1, ages[tile] / duration(tile)),
    plant(tile, now) {
      growth.plant(tile, now)
      ages[tile] = 0
    },
  }

  return {
    size,
    min,
    max,
    tiling,
    plotOf,
    crop: fullDetail ? agedCrop : growth,
    /** The tile under a point, or −1. */
    tileAt(x: number, z: number): number {
      const tile = tiling.tileAt(x, 0, z)
      return tile < size ? tile : -1
    },
    dispose: (): void => growth.dispose(),
    ageEveryTile(): void {
      for (let tile = 0; tile < ages.length; tile++) ages[tile]++
    },
  }
}
