// docs/formats.md gives the layout.
import { FarfieldError, hashBytes } from '@farfield/base'
import type { Contents } from './contents'
import { ABSENT } from './layer'
import type { IndexOptions } from './spatial-index'

const MAGIC = 0x58494646
const VERSION = 1
const HEADER_BYTES = 32
const ROW_BYTES = 36
const PLANES = [undefined, 'xy', 'xz'] as const

export interface Header {
  readonly capacity: number
  readonly plane: IndexOptions['plane']
  /** 0 for an octree. */
  readonly cellSize: number
}

const checksumOf = ({ buffer, byteOffset, byteLength }: DataView): number =>
  hashBytes(new Uint8Array(buffer, byteOffset + 12, byteLength - 12)) | 0

export function writeIndex(
  { capacity, plane, cellSize }: Header,
  { count, end, states, spheres }: Contents,
): ArrayBuffer {
  const view = new DataView(new ArrayBuffer(HEADER_BYTES + count * ROW_BYTES))
  for (const [word, value] of [MAGIC, VERSION, 0, count, capacity, PLANES.indexOf(plane)].entries())
    view.setUint32(word * 4, value, true)
  view.setFloat64(24, cellSize, true)
  for (let id = 0, at = HEADER_BYTES; id < end; id++) {
    if (states[id] === ABSENT) continue
    view.setUint32(at, id, true)
    for (let part = 0; part < 4; part++) view.setFloat64(at + 4 + part * 8, spheres[id * 4 + part], true)
    at += ROW_BYTES
  }
  view.setInt32(8, checksumOf(view), true)
  return view.buffer
}

export function readHeader(view: DataView): Header {
  const refuse = (problem: string): never => {
    throw new FarfieldError(`This can't be loaded as a spatial index: ${problem}.`)
  }
  if (view.byteLength < 8 || view.getUint32(0, true) !== MAGIC)
    refuse('it does not start with "FFIX", as what save returns does')
  const version = view.getUint32(4, true)
  if (version !== VERSION) refuse(`it has version ${version}, and this @farfield/spatial reads only ${VERSION}`)
  const expected = HEADER_BYTES + (view.byteLength < HEADER_BYTES ? 0 : view.getUint32(12, true) * ROW_BYTES)
  if (view.byteLength !== expected) refuse(`it has ${view.byteLength} bytes, where its header needs ${expected}`)
  if (view.getInt32(8, true) !== checksumOf(view)) refuse('its checksum is wrong, so it was damaged')
  const plane = view.getUint32(20, true)
  if (plane >= PLANES.length) refuse(`byte 20 names plane ${plane}, which is unknown`)
  return { capacity: view.getUint32(16, true), plane: PLANES[plane], cellSize: view.getFloat64(24, true) }
}

export function readSpheres(
  view: DataView,
  into: { set(id: number, x: number, y: number, z: number, radius: number): void },
): void {
  for (let at = HEADER_BYTES; at < view.byteLength; at += ROW_BYTES) {
    into.set(
      view.getUint32(at, true),
      view.getFloat64(at + 4, true),
      view.getFloat64(at + 12, true),
      view.getFloat64(at + 20, true),
      view.getFloat64(at + 28, true),
    )
  }
}
