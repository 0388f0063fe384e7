// docs/formats.md gives the layout.
import { FarfieldError, SavedValue } from '@farfield/base'
import { type Format, pack, unpack, type Viewer } from '@farfield/base/baked'
import { loadCells } from '../found/find'
import { loadPvs } from '../pvs/load-pvs'
import type { Pvs } from '../pvs/pvs'
import type { BakedLevel, LevelParts } from './level'
import { areSameWalls } from './same-walls'
import { loadPart, savePart } from './saved-parts'
import { type Fetch, type Keep, loadWalls, saveWalls } from './saved-walls'

/** `FFLV`. */
const LEVEL_FORMAT: Format = {
  magic: 0x564c4646,
  version: 1,
  misfit: "This isn't a baked level. Make one with farfield level.",
}

/** Of the cells or the PVS, once unpacked. */
const MOST_BYTES = 256_000_000

function saveLevel({ cells, pvs, walls }: LevelParts): Uint8Array<ArrayBuffer> {
  return pack(LEVEL_FORMAT, (store) => {
    const keep: Keep = (bytes) => savePart(store, bytes)
    return { walls: saveWalls(walls, keep), cells: keep(cells.toBytes()), pvs: pvs && keep(pvs.save()) }
  })
}

export const levelOf = (parts: LevelParts): BakedLevel => ({
  ...parts,
  matches: (walls) => areSameWalls(parts.walls, walls),
  save: () => saveLevel(parts),
})

/** A few bytes of PVS can state a count that takes seconds to fill, so the count in its header is checked first. */
function loadPvsOf(cellCount: number, bytes: Uint8Array): Pvs {
  const stated = bytes.length < 16 ? 0 : new DataView(bytes.buffer, bytes.byteOffset).getUint32(12, true)
  if (stated !== cellCount) throw new FarfieldError(`It has ${cellCount} cells, and a PVS of ${stated}.`)
  return loadPvs(bytes)
}

function assemble(contents: unknown, view: Viewer): BakedLevel {
  const fetch: Fetch = (kept, most) => loadPart(view, kept, most)
  const saved = new SavedValue(contents, 'level')
  const walls = loadWalls(saved.get('walls'), fetch)
  const cells = loadCells(fetch(saved.get('cells'), MOST_BYTES))
  if (JSON.stringify(cells.doors) !== JSON.stringify(walls.doors.map(({ name }) => name)))
    throw new FarfieldError('Its cells and its walls have different doors.')
  const pvs = saved.has('pvs') ? loadPvsOf(cells.cellCount, fetch(saved.get('pvs'), MOST_BYTES)) : undefined
  return levelOf({ cells, pvs, walls })
}

/** Takes what a baked level's `save` returned, or what `farfield level` wrote. Errors start with `file`. */
export function loadLevel(bytes: Uint8Array | ArrayBuffer, { file = 'level' }: { file?: string } = {}): BakedLevel {
  return unpack(LEVEL_FORMAT, bytes, file, assemble)
}
