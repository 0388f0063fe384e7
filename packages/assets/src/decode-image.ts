// A browser's own decoders aren't in Node, and a canvas multiplies colours by alpha, which loses them where it is low.
import type { Pixels, Texture } from '@farfield/base'

const MOST_PIXELS = 8192 * 8192

async function decodePng(bytes: Uint8Array): Promise<Pixels | undefined> {
  const header = new DataView(bytes.buffer, bytes.byteOffset, 24)
  if (header.getUint32(16) * header.getUint32(20) > MOST_PIXELS) return undefined
  const { decode } = await import('fast-png')
  const { width, height, depth, channels, palette, transparency, data: samples } = decode(bytes)
  const most = (1 << depth) - 1
  const stride = depth < 8 ? Math.ceil((width * depth) / 8) : width * channels
  const data = new Uint8ClampedArray(4 * width * height)
  const pixel = [0, 0, 0, 0]
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++, at += 4) {
      if (depth < 8) pixel[0] = (samples[y * stride + ((x * depth) >> 3)] >> (8 - depth - ((x * depth) & 7))) & most
      else for (let k = 0; k < channels; k++) pixel[k] = samples[y * stride + x * channels + k]
      if (palette && channels === 1) {
        for (let k = 0; k < 4; k++) data[at + k] = palette[pixel[0]][k] ?? 255
        continue
      }
      for (let k = 0; k < 3; k++) data[at + k] = (255 * pixel[channels < 3 ? 0 : k]) / most
      const isKeyedOut = transparency?.every((sample, k) => sample === pixel[k])
      data[at + 3] = channels % 2 === 0 ? (255 * pixel[channels - 1]) / most : isKeyedOut ? 0 : 255
    }
  }
  return { width, height, data }
}

async function decodeJpeg(bytes: Uint8Array): Promise<Pixels> {
  const { default: jpeg } = await import('jpeg-js')
  const { width, height, data } = jpeg.decode(bytes, { useTArray: true, maxResolutionInMP: MOST_PIXELS / 1e6 })
  return { width, height, data }
}

const decodeWebp = async (bytes: Uint8Array): Promise<Pixels | undefined> =>
  (await import('./decode-webp')).decode(bytes, MOST_PIXELS)

const DECODERS = new Map<string, (bytes: Uint8Array) => Promise<Pixels | undefined>>([
  ['image/png', decodePng],
  ['image/jpeg', decodeJpeg],
  ['image/webp', decodeWebp],
])

/** Undefined for an image that is damaged, larger than 8192 by 8192, or not PNG, JPEG or WebP. */
export async function pixelsOf(image: Texture['image']): Promise<Pixels | undefined> {
  if ('data' in image) return image
  const decode = DECODERS.get(image.mimeType)
  return decode?.(image.bytes).catch(() => undefined)
}
