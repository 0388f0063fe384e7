import { type EncodedImage, FarfieldError, type Pixels, type Texture } from '@farfield/base'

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

/** Decoded images, which outlive a lost context. */
export class Images {
  private readonly bitmaps = new WeakMap<EncodedImage, ImageBitmap>()
  private readonly decodings = new WeakMap<EncodedImage, Promise<void>>()

  decode(image: Pixels | EncodedImage): Promise<void> {
    if ('data' in image) return Promise.resolve()
    const decoding = this.decodings.get(image) ?? this.start(image)
    this.decodings.set(image, decoding)
    return decoding
  }

  /** Undefined until it is decoded. Only `decode` reports an image that never will be. */
  get(image: Pixels | EncodedImage): Pixels | ImageBitmap | undefined {
    if ('data' in image) return image
    if (!this.decodings.has(image)) this.decode(image).catch(() => {})
    return this.bitmaps.get(image)
  }

  private async start(image: EncodedImage): Promise<void> {
    const { bytes, mimeType } = image
    const options = { premultiplyAlpha: 'none', colorSpaceConversion: 'none' } as const
    const bitmap = await createImageBitmap(new Blob([bytes.slice()], { type: mimeType }), options).catch(() => {
      throw new FarfieldError(`A texture of ${bytes.length} bytes can't be decoded as ${mimeType}.`)
    })
    this.bitmaps.set(image, bitmap)
  }
}

export function uploadTexture(
  gl: WebGL2RenderingContext,
  { wrap = ['repeat', 'repeat'] }: Texture,
  image: Pixels | ImageBitmap,
): WebGLTexture {
  const { width, height } = image
  const most = gl.getParameter(gl.MAX_TEXTURE_SIZE)
  if (!(Math.min(width, height) >= 1 && Math.max(width, height) <= most)) {
    throw new FarfieldError(`A texture is ${width} by ${height} pixels, but this browser allows from 1 to ${most}.`)
  }
  if ('data' in image && image.data.length !== width * height * 4) {
    throw new FarfieldError(
      `A texture of ${width} by ${height} pixels needs ${width * height * 4} bytes, but has ${image.data.length}.`,
    )
  }
  const texture = createTexture(gl, gl.SRGB8_ALPHA8, width, height, gl.LINEAR_MIPMAP_LINEAR)
  const modes = { repeat: gl.REPEAT, mirror: gl.MIRRORED_REPEAT, clamp: gl.CLAMP_TO_EDGE }
  if ('data' in image) gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, image.data)
  else gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, gl.RGBA, gl.UNSIGNED_BYTE, image)
  gl.generateMipmap(gl.TEXTURE_2D)
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, modes[wrap[0]])
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, modes[wrap[1]])
  return texture
}
