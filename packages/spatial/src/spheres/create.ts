import { type Arena, buildOnLease, checkInteger, checkNumber, checkPositive, FarfieldError } from '@farfield/base'
import { MAX_CAPACITY } from './limits'
import { type Header, readHeader, readSpheres } from './saved-index'
import type { Grid, GridOptions, IndexOptions, SpatialIndex } from './spatial-index'
import { SphereIndex } from './sphere-index'

/** Enough for every layer at its worst, as they grow. Only the pages that are written cost anything. */
const RESERVED_PER_SPHERE = 1024
const LEAST_RESERVED = 65536
const MOST_RESERVED = 4000 * 1024 * 1024

function createIndex(header: Header, arena: Arena | undefined, fill?: (index: SphereIndex) => void): SphereIndex {
  const { capacity, plane } = header
  checkInteger("An index's capacity", capacity, 0, MAX_CAPACITY)
  if (plane !== undefined && plane !== 'xy' && plane !== 'xz') {
    throw new FarfieldError(`An index's plane must be 'xy' or 'xz', but is '${plane}'.`)
  }
  const bytes = Math.min(LEAST_RESERVED + capacity * RESERVED_PER_SPHERE, MOST_RESERVED)
  return buildOnLease('index', arena, bytes, (lease) => {
    const index = new SphereIndex(lease, header)
    fill?.(index)
    return index
  })
}

/** The quickest for small queries among evenly spread things, and to rebuild when most of them move. */
export const createGrid = ({ cellSize, capacity, plane, arena }: GridOptions): Grid =>
  createIndex({ capacity, plane, cellSize: checkPositive("A grid's cellSize", cellSize) }, arena)

/** Needs no tuning, and suits clusters, mixed sizes, views, rays and nearest neighbours. */
export const createOctree = ({ capacity, plane, arena }: IndexOptions): SpatialIndex =>
  createIndex({ capacity, plane, cellSize: 0 }, arena)

/** Makes the grid or octree that was saved, ready to query and to edit. */
export function loadIndex(saved: ArrayBufferLike | ArrayBufferView, { arena }: { arena?: Arena } = {}): SpatialIndex {
  const view = ArrayBuffer.isView(saved)
    ? new DataView(saved.buffer, saved.byteOffset, saved.byteLength)
    : new DataView(saved)
  const header = readHeader(view)
  checkNumber("A saved index's cellSize", header.cellSize, 0)
  return createIndex(header, arena, (index) => {
    readSpheres(view, index)
    index.sort()
  })
}
