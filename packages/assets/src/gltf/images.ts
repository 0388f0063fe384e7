import type { EncodedImage } from '@farfield/base'
import { refuse } from './refusal'

export const isKtx2 = (bytes: Uint8Array): boolean => String.fromCharCode(...bytes.subarray(0, 7)) === '\xabKTX 20'

/** Goes by the bytes, since names and stated types are often wrong. */
export function imageOf(owner: string, bytes: Uint8Array): EncodedImage {
  const start = String.fromCharCode(...bytes.subarray(0, 32))
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length)
  const checked = (mimeType: string, isWhole: boolean): EncodedImage =>
    isWhole ? { mimeType, bytes } : refuse(`${owner} is cut off after ${bytes.length} bytes.`)
  if (start.startsWith('\x89PNG')) {
    return checked(
      'image/png',
      bytes.findLastIndex((_, i) => i + 4 <= bytes.length && view.getUint32(i) === 0x49454e44) > 0,
    )
  }
  if (start.startsWith('\xff\xd8')) {
    return checked('image/jpeg', bytes.findLastIndex((byte, i) => byte === 0xd9 && bytes[i - 1] === 0xff) > 0)
  }
  if (start.startsWith('WEBP', 8)) return checked('image/webp', view.getUint32(4, true) + 8 <= bytes.length)
  if (start.startsWith('ftyp', 4) && start.includes('avif')) {
    let end = 0
    // A box whose length is 0 or 1 runs to the end of the file, or has a longer length that no texture needs.
    while (end + 4 <= bytes.length) end += view.getUint32(end) > 1 ? view.getUint32(end) : bytes.length - end
    return checked('image/avif', end <= bytes.length)
  }
  refuse(`${owner} isn't a PNG, JPEG, WebP, AVIF or KTX2 image.`)
}
