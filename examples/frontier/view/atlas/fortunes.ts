// How every village fares, as one texel each. The rolls are read a slice in each frame.
import { DataTexture, LinearFilter, RGFormat } from 'three'
import { PLENTY } from '../../sim'
import type { Shown } from '../shown'

const ROWS_A_FRAME = 24_000

/** Red is how empty the granary is, and green is how many go hungry. */
export function createFortunes({ land, living, Village }: Shown) {
  const texels = new Uint8Array(2 * land.cells)
  const texture = new DataTexture(texels, land.columns, land.columns, RGFormat)
  texture.magFilter = texture.minFilter = LinearFilter
  let next = 0

  function read(rows = ROWS_A_FRAME): void {
    const [{ kept, living: people }] = living.rollsOf(Village)
    for (const end = Math.min(next + rows, land.cells); next < end; next++) {
      if (land.people[next] === 0) continue
      const heads = Math.max(people[next], 1)
      texels[2 * next] = 255 * Math.max(1 - kept.Stores.food[next] / (0.7 * PLENTY * heads), 0)
      texels[2 * next + 1] = kept.Farm.hungry[next] > 0 ? 255 * Math.min(0.5 + kept.Farm.hungry[next] / heads, 1) : 0
    }
    if (next < land.cells) return
    next = 0
    texture.needsUpdate = true
  }

  read(land.cells)
  const wantAt = (cell: number): number => Math.max(0.6 * texels[2 * cell], texels[2 * cell + 1]) / 255
  return { texture, read, wantAt }
}
