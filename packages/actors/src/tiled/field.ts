// Between a layer as a library holds it, and a value for each tile of a tiling.
import { FarfieldError } from '@farfield/base'
import type { TileLayer } from '../library'
import { LIMITS } from '../limits'

/** The four bits above these say how a tile is flipped. */
export const ID_BITS = 0x0fffffff

/** The bits of `flips`. On a hexagonal map, `diagonal` is a turn of 60° clockwise, and `turned` one of 120°. */
export const FLIP = { horizontal: 8, vertical: 4, diagonal: 2, turned: 1 } as const

/** One layer's tiles, with a value for each tile of a tiling. */
export interface TileField {
  /** Tiled's global id of each tile, or 0 where there is none. */
  readonly gids: Uint32Array
  /** How each tile is flipped or turned, as the bits of `FLIP`. */
  readonly flips: Uint8Array
}

/** What a field needs of a tiling. One from `@farfield/spatial` fits. */
export interface FieldTiling {
  readonly count: number
  tileOf(x: number, y: number, z: number): number
}

export function runsOf(gids: Uint32Array): number[] {
  const runs: number[] = []
  for (let i = 0, end = 0; i < gids.length; i = end) {
    while (gids[end] === gids[i]) end++
    runs.push(gids[i])
    if (end > i + 1) runs.push(i + 1 - end)
  }
  return runs
}

/** A layer's tiles, numbered as the tiling numbers them. Tiled's y is the tiling's z, and what is outside is left out. */
export function tileFieldOf({ chunks }: TileLayer, tiling: FieldTiling): TileField {
  if (!(tiling.count <= LIMITS.tiles)) {
    throw new FarfieldError(
      `A field of ${tiling.count} tiles is over the limit of ${LIMITS.tiles}. Make a tiling for a part of the map.`,
    )
  }
  const [gids, flips] = [new Uint32Array(tiling.count), new Uint8Array(tiling.count)]
  for (const { x, z, width, runs } of chunks) {
    let [cell, gid] = [0, 0]
    for (const run of runs) {
      if (run >= 0) gid = run
      const end = cell + Math.max(1, -run)
      for (; cell < end && gid !== 0; cell++) {
        const tile = tiling.tileOf(x + (cell % width), 0, z + Math.floor(cell / width))
        if (tile < 0) continue
        gids[tile] = gid & ID_BITS
        flips[tile] = gid >>> 28
      }
      cell = end
    }
  }
  return { gids, flips }
}
