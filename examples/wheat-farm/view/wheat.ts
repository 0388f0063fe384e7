import { touchesFrustum, type View, writeFrustum } from '@farfield/base'
import { uniform } from '@farfield/memento'
import type { Renderer } from '@farfield/webgl2'
import { Batch } from '../../shared/batch'
import type { Game } from '../sim'
import { BLOCKS, STALKS, TUFT } from './models'

const STALK_RANGE = 26
const TUFT_RANGE = 56
/** A block splits in four when it is nearer than this many of its own widths. */
const DETAIL = 12
const WIDEST = 2 ** BLOCKS.length
const TALL = 1.15
const EARTH = 0x6b5230
/** From stubble to ripe. */
const COLORS = [0xa88a55, 0x86944a, 0x5f9e3c, 0x6faa3e, 0x93b545, 0xb9bd4c, 0xf0c550]

function mix(from: number, to: number, share: number): number {
  let color = 0
  for (let shift = 0; shift < 24; shift += 8) {
    color |= (((from >> shift) & 255) * (1 - share) + ((to >> shift) & 255) * share) << shift
  }
  return color
}

/** The last colour is kept for ripe wheat, so that the player can tell it from nearly ripe. */
function colorOf(grown: number): number {
  const along = grown < 1 ? grown * (COLORS.length - 1.7) : COLORS.length - 1
  return mix(COLORS[Math.floor(along)], COLORS[Math.ceil(along)], along % 1)
}

/** From −1 to 1. Sway is a function of place and time, so no stalk has to remember it. */
const windAt = (x: number, z: number, time: number): number =>
  0.6 * Math.sin(x * 0.21 + z * 0.13 - time * 1.9) + 0.4 * Math.sin(x * 0.05 - z * 0.07 - time * 0.9)

/** Draws the field by splitting it into blocks, finer toward the camera. Only the tiles sampled are ever read. */
export function createWheatPainter({ field, scheduler: { time } }: Game, camera: View) {
  const { min, max, crop, tiling } = field
  const stalks = new Batch(STALKS, 4000)
  const tufts = new Batch(TUFT, 4000)
  const blocks = BLOCKS.map((block) => new Batch(block, 4000))
  const planes = new Float64Array(24)
  const centre = new Float64Array(3)
  const half = 2 ** Math.ceil(Math.log2(Math.max(-min.x, max.x + 1, 2)))
  let facing = 0

  function plant(batch: Batch, tile: number, x: number, z: number): void {
    const grown = crop.at(tile, time.steps)
    const wind = windAt(x, z, time.displayed)
    const color = mix(colorOf(grown), 0xfff4d0, 0.07 * (1 + wind) * grown + 0.08 * uniform(3, tile))
    // Young wheat is sunk rather than shrunk, so that it still covers its tile.
    batch.add(x, (grown - 1) * 0.8 * TALL, z, TALL, color).turn(facing + uniform(4, tile) - 0.5, 0, 0.17 * wind * grown)
  }

  /** `x` and `z` are the coordinates of the block's first tile. */
  function visit(x: number, z: number, width: number): void {
    if (x > max.x || z > max.z || x + width <= min.x || z + width <= min.z) return
    const [midX, midZ] = [x + (width - 1) / 2, z + (width - 1) / 2]
    if (!touchesFrustum(planes, midX - camera.x, -camera.y, midZ - camera.z, width * 0.71 + 1.5)) return
    const range = Math.hypot(midX - camera.x, camera.y, midZ - camera.z)
    const isInside = field.tileAt(x, z) >= 0 && field.tileAt(x + width - 1, z + width - 1) >= 0
    const isCoarse = range > Math.max(width * DETAIL, TUFT_RANGE) && width <= WIDEST
    if (width > 2 && !(isCoarse && isInside)) {
      for (let i = 0; i < 4; i++) visit(x + (i & 1 ? width / 2 : 0), z + (i & 2 ? width / 2 : 0), width / 2)
      return
    }
    const tile = field.tileAt(x + width / 2 - 1, z + width / 2 - 1)
    if (tile < 0) return
    const grown = crop.at(tile, time.steps)
    // The ground between stalks rises to become the top of the crop, so the two meet without a seam.
    const cover = Math.min(Math.max((range - 12) / (TUFT_RANGE - 12), 0), 1)
    const shade = 0.02 * (1 - windAt(midX, midZ, time.displayed)) * grown + 0.07 * uniform(5, tile)
    const variety = 0.2 * uniform(6, field.plotOf(x, z)) * cover
    const color = mix(colorOf(grown), EARTH, (0.12 + 0.45 * grown) * (1 - cover) + shade + variety)
    blocks[Math.log2(width) - 1].add(midX, cover * cover * grown * 0.8 * TALL, midZ, 1, color)
    if (range < STALK_RANGE) {
      for (let i = 0; i < 4; i++) {
        const near = field.tileAt(x + (i & 1), z + (i >> 1))
        if (near < 0) continue
        tiling.writeCentre(near, centre)
        plant(stalks, near, centre[0], centre[2])
      }
    } else if (range < TUFT_RANGE) plant(tufts, tile, midX, midZ)
  }

  return (renderer: Renderer, yaw: number): void => {
    facing = yaw
    writeFrustum(camera, planes)
    visit(-half, -half, 2 * half)
    stalks.flush(renderer)
    tufts.flush(renderer)
    for (const batch of blocks) batch.flush(renderer)
  }
}
