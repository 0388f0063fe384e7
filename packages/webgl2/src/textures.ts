import { type EncodedImage, FarfieldError, type Pixels, type Texture } from '@farfield/base'
import { largestSide } from './limits'

/** Makes a texture on the active unit, and leaves it bound. A `LINEAR_MIPMAP_LINEAR` one has room for mipmaps. */
export function createTexture(
  gl: WebGL2RenderingContext,
  format: number,
  width: number,
  height: number,
  filter: number,
): WebGLTexture {
  const texture = gl.createTexture()
  const hasMipmaps = filter === gl.LINEAR_MIPMAP_LINEAR
  gl.bindTexture(gl.TEXTURE_2D, texture)
  gl.texStorage2D(gl.TEXTURE_2D, hasMipmaps ? 32 - Math.clz32(Math.max(width, height)) : 1, format, width, height)
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, filter)
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, hasMipmaps ? gl.LINEAR : filter)
  for (const axis of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T]) gl.texParameteri(gl.TEXTURE_2D, axis, gl.CLAMP_TO_EDGE)
  return texture
}

type Image = Pixels | EncodedImage

const AS_IT_IS = { premultiplyAlpha: 'none', colorSpaceConversion: 'none' } as const

const isSound = ({ width, height, data }: Pixels): boolean => data.length === width * height * 4

/** Images that are decoded, and scaled down if the device needs that. They outlive a lost context. */
export class Images {
  private readonly bitmaps = new WeakMap<Image, ImageBitmap>()
  private readonly decodings = new WeakMap<Image, Promise<void>>()

  constructor(private readonly gl: WebGL2RenderingContext) {}

  decode(image: Image): Promise<void> {
    if (this.needsNoWork(image)) return Promise.resolve()
    const decoding = this.decodings.get(image) ?? this.start(image)
    this.decodings.set(image, decoding)
    return decoding
  }

  /** Undefined until it is decoded. Only `decode` reports an image that never will be. */
  get(image: Image): Pixels | ImageBitmap | undefined {
    if (this.needsNoWork(image)) return image as Pixels
    const bitmap = this.bitmaps.get(image)
    if (bitmap && !this.fits(bitmap)) this.forget(image)
    if (!this.decodings.has(image)) this.decode(image).catch(() => {})
    return this.bitmaps.get(image)
  }

  forget(image: Image): void {
    this.bitmaps.delete(image)
    this.decodings.delete(image)
  }

  private fits({ width, height }: Pixels | ImageBitmap): boolean {
    return Math.max(width, height) <= largestSide(this.gl)
  }

  /** Unsound pixels are left for `uploadTexture` to refuse. */
  private needsNoWork(image: Image): boolean {
    return 'data' in image && (this.fits(image) || !isSound(image))
  }

  private async start(image: Image): Promise<void> {
    const whole =
      'data' in image
        ? new ImageData(new Uint8ClampedArray(image.data), image.width)
        : await createImageBitmap(new Blob([image.bytes.slice()], { type: image.mimeType }), AS_IT_IS).catch(() => {
            throw new FarfieldError(`A texture of ${image.bytes.length} bytes can't be decoded as ${image.mimeType}.`)
          })
    const [resizeWidth, resizeHeight] = [whole.width, whole.height].map((side) => Math.min(side, largestSide(this.gl)))
    const smaller = { ...AS_IT_IS, resizeWidth, resizeHeight, resizeQuality: 'high' } as const
    this.bitmaps.set(image, 'close' in whole && this.fits(whole) ? whole : await createImageBitmap(whole, smaller))
  }
}

export function uploadTexture(
  gl: WebGL2RenderingContext,
  { wrap = ['repeat', 'repeat'], magFilter, minFilter, mipFilter }: Texture,
  image: Pixels | ImageBitmap,
  isLinear: boolean,
): WebGLTexture {
  const { width, height } = image
  if (!(Math.min(width, height) >= 1))
    throw new FarfieldError(`A texture is ${width} by ${height} pixels, but needs at least 1 by 1.`)
  if ('data' in image && !isSound(image)) {
    throw new FarfieldError(
      `A texture of ${width} by ${height} pixels needs ${width * height * 4} bytes, but has ${image.data.length}.`,
    )
  }
  const shrinking = minFilter === 'nearest' ? 'NEAREST' : 'LINEAR'
  const hasMipmaps = mipFilter !== 'none'
  const format = isLinear ? gl.RGBA8 : gl.SRGB8_ALPHA8
  const texture = createTexture(gl, format, width, height, hasMipmaps ? gl.LINEAR_MIPMAP_LINEAR : gl[shrinking])
  const modes = { repeat: gl.REPEAT, mirror: gl.MIRRORED_REPEAT, clamp: gl.CLAMP_TO_EDGE }
  if ('data' in image) gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, image.data)
  else gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, gl.RGBA, gl.UNSIGNED_BYTE, image)
  if (hasMipmaps) {
    gl.generateMipmap(gl.TEXTURE_2D)
    const filter = gl[`${shrinking}_MIPMAP_${mipFilter === 'nearest' ? 'NEAREST' : 'LINEAR'}`]
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, filter)
  }
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, magFilter === 'nearest' ? gl.NEAREST : gl.LINEAR)
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, modes[wrap[0]])
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, modes[wrap[1]])
  return texture
}
