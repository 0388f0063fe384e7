import { type EncodedImage, FarfieldError, type Pixels, type Texture } from '@farfield/base'
import { pixelsOf } from '../decode-image'

const SIDE = 512

/** A browser reads more formats and larger images than the libraries do. */
async function askBrowser({ bytes, mimeType }: EncodedImage): Promise<Pixels> {
  const options = { resizeWidth: SIDE, resizeHeight: SIDE, colorSpaceConversion: 'none' } as const
  const bitmap = await createImageBitmap(new Blob([bytes.slice()], { type: mimeType }), options)
  const context = new OffscreenCanvas(SIDE, SIDE).getContext('2d') as OffscreenCanvasRenderingContext2D
  context.drawImage(bitmap, 0, 0)
  bitmap.close()
  return context.getImageData(0, 0, SIDE, SIDE)
}

/** Gives the pixels of a kind's image. It remembers only the last, since kinds often share one, and images are large. */
export function createDecoder(): (image: Texture['image'], kind: number) => Promise<Pixels> {
  let last: { image: Texture['image']; pixels: Pixels } | undefined
  return async (image, kind) => {
    if (last?.image === image) return last.pixels
    const pixels = 'data' in image ? image : ((await pixelsOf(image)) ?? (await askBrowser(image).catch(() => {})))
    if (!pixels) {
      throw new FarfieldError(
        `Kind ${kind} has a texture (${(image as EncodedImage).mimeType}) that can't be decoded here. It must be a whole PNG, JPEG or WebP of up to 8192 by 8192.`,
      )
    }
    const { width, height, data } = pixels
    if (!(width >= 1 && height >= 1 && data.length >= 4 * width * height))
      throw new FarfieldError(`Kind ${kind} has a texture of ${width} by ${height} with ${data.length} bytes.`)
    last = { image, pixels }
    return pixels
  }
}
