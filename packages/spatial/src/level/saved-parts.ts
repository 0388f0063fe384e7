import type { SavedValue } from '@farfield/base'
import type { Store, Viewer } from '@farfield/base/baked'
// Unlike pako, this leaves nothing in the bundle of a game that uses only the depth buffer.
import { deflateSync, Inflate } from 'fflate'

/** DEFLATE can't pack more bytes than this into one. */
const GREATEST_RATIO = 1032
/** Unpacking goes by slices, so that it stops soon after it passes the stated length. */
const SLICE = 16_384

export const savePart = (store: Store, bytes: Uint8Array) => ({
  length: bytes.length,
  packed: store(deflateSync(bytes)),
})

export function loadPart(view: Viewer, part: SavedValue, mostBytes: number): Uint8Array {
  const [at, size] = part.get('packed').list(2)
  const packed = view(Uint8Array, [at.number(), size.number()])
  const bytes = new Uint8Array(part.get('length').integer(0, Math.min(mostBytes, GREATEST_RATIO * packed.length)))
  const misfit = (): never => part.get('length').refuse('the length of what is packed')
  let filled = 0
  const inflater = new Inflate((chunk) => {
    if (filled + chunk.length > bytes.length) misfit()
    bytes.set(chunk, filled)
    filled += chunk.length
  })
  for (let start = 0; start < packed.length; start += SLICE)
    inflater.push(packed.subarray(start, start + SLICE), start + SLICE >= packed.length)
  return filled === bytes.length ? bytes : misfit()
}
