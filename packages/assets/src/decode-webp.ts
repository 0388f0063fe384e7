import * as embedded from 'decoder:webp'
import type { Pixels } from '@farfield/base'

interface Api {
  decode(bytes: Uint8Array): Pixels | null
}

/** From the file's first chunk, which is lossy, lossless or extended. */
function pixelCountOf(bytes: Uint8Array): number {
  const header = new DataView(bytes.buffer, bytes.byteOffset, bytes.length)
  const bits = (at: number, skipped: number, count: number): number =>
    (header.getUint32(at, true) >>> skipped) & ((1 << count) - 1)
  const kind = String.fromCharCode(bytes[15])
  if (kind === 'L') return (bits(21, 0, 14) + 1) * (bits(21, 14, 14) + 1)
  return kind === 'X' ? (bits(24, 0, 24) + 1) * (bits(26, 8, 24) + 1) : bits(26, 0, 14) * bits(26, 16, 14)
}

/** Each image gets a decoder of its own, whose memory goes with it. */
export async function decode(bytes: Uint8Array, mostPixels: number): Promise<Pixels | undefined> {
  if (pixelCountOf(bytes) > mostPixels) return undefined
  const wasmBinary = Uint8Array.from(atob(embedded.base64), (letter) => letter.charCodeAt(0))
  const api = (await embedded.start({ wasmBinary, locateFile: String, print() {}, printErr() {} })) as Api
  const image = api.decode(bytes)
  return image ? { width: image.width, height: image.height, data: image.data } : undefined
}
