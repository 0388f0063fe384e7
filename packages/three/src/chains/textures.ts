import { type EncodedImage, FarfieldError, type Pixels, type Texture } from '@farfield/base'
import * as three from 'three'
import { Shared } from './shared'

interface Image {
  /** Holds the pixels. Each texture of the image is a clone of it, and shares them. */
  readonly original: three.Texture
  /** For a file: resolves to whether it could be decoded. */
  readonly decoded?: Promise<boolean>
}

export interface Sampled extends Pick<Image, 'decoded'> {
  readonly map: three.Texture
}

function minFilterOf({ minFilter = 'linear', mipFilter = 'linear' }: Texture): three.MinificationTextureFilter {
  return {
    linear: {
      linear: three.LinearMipmapLinearFilter,
      nearest: three.LinearMipmapNearestFilter,
      none: three.LinearFilter,
    },
    nearest: {
      linear: three.NearestMipmapLinearFilter,
      nearest: three.NearestMipmapNearestFilter,
      none: three.NearestFilter,
    },
  }[minFilter][mipFilter]
}

function setSampler(map: three.Texture, texture: Texture): void {
  const { wrap = ['repeat', 'repeat'], magFilter, mipFilter, uvSet = 0, transform } = texture
  const wraps = { repeat: three.RepeatWrapping, mirror: three.MirroredRepeatWrapping, clamp: three.ClampToEdgeWrapping }
  map.wrapS = wraps[wrap[0]]
  map.wrapT = wraps[wrap[1]]
  map.magFilter = magFilter === 'nearest' ? three.NearestFilter : three.LinearFilter
  map.minFilter = minFilterOf(texture)
  map.generateMipmaps = mipFilter !== 'none'
  map.channel = uvSet
  map.flipY = false
  if (!transform) return
  const [a, b, c, d, e, f] = transform
  map.matrix.set(a, c, e, b, d, f, 0, 0, 1)
  map.matrixAutoUpdate = false
}

/** Turns Farfield's textures into three.js's. An image is decoded once, however many textures read it. */
export class Textures {
  private readonly decoding = new Set<Promise<boolean>>()
  private failure: FarfieldError | undefined
  private readonly images = new Shared<Pixels | EncodedImage, Image>(
    (image) =>
      'data' in image ? { original: new three.DataTexture(image.data, image.width, image.height) } : this.decode(image),
    ({ original, decoded }) => decoded?.then((isDecoded) => isDecoded && (original.image as ImageBitmap).close()),
  )
  readonly colors = this.share(three.SRGBColorSpace)
  readonly numbers = this.share(three.NoColorSpace)

  async ready(): Promise<void> {
    await Promise.all(this.decoding)
    const { failure } = this
    this.failure = undefined
    if (failure) throw failure
  }

  private share(colorSpace: three.ColorSpace): Shared<Texture, Sampled> {
    return new Shared<Texture, Sampled>(
      (texture) => {
        const { original, decoded } = this.images.take(texture.image)
        const map = original.clone()
        map.colorSpace = colorSpace
        setSampler(map, texture)
        return { map, decoded: original.image ? undefined : decoded }
      },
      ({ map }, { image }) => {
        map.dispose()
        this.images.giveBack(image)
      },
    )
  }

  private decode({ bytes, mimeType }: EncodedImage): Image {
    const original = new three.Texture()
    const read = async (): Promise<boolean> => {
      const file = new Blob([new Uint8Array(bytes)], { type: mimeType })
      original.image = await createImageBitmap(file, { premultiplyAlpha: 'none', colorSpaceConversion: 'none' })
      original.needsUpdate = true
      return true
    }
    const decoded = read().catch((cause) => {
      const what = `${bytes.length} bytes of ${mimeType}`
      this.failure ??= new FarfieldError(`A texture's ${what} could not be decoded, so it is left out.`, { cause })
      return false
    })
    this.decoding.add(decoded)
    decoded.then(() => this.decoding.delete(decoded))
    return { original, decoded }
  }
}
