import type { Texture, Wrap } from '@farfield/base'
import type { GLTF } from '@gltf-transform/core'
import { follow } from './check'
import { imageOf, isKtx2 } from './images'
import { MAX_PIXELS } from './limits'
import { quote, type Warnings } from './refusal'
import type { Views } from './views'

const WRAPS = new Map<unknown, Wrap>([
  [33071, 'clamp'],
  [33648, 'mirror'],
])
const NEAREST = 9728
const MIN_FILTERS = new Map<unknown, Pick<Texture, 'minFilter' | 'mipFilter'>>([
  [NEAREST, { minFilter: 'nearest', mipFilter: 'none' }],
  [9729, { mipFilter: 'none' }],
  [9984, { minFilter: 'nearest', mipFilter: 'nearest' }],
  [9985, { mipFilter: 'nearest' }],
  [9986, { minFilter: 'nearest' }],
])

/** A plain image comes before these, since it needs no decoder. */
const OTHER_SOURCES = ['EXT_texture_webp', 'KHR_texture_basisu', 'EXT_texture_avif']

/** Reads each texture and image once, and only those that are drawn. */
export class Textures {
  private readonly textures = new Map<GLTF.ITexture, Texture>()
  private readonly images = new Map<unknown, Promise<Texture['image']>>()
  private pixels = 0

  constructor(
    private readonly json: GLTF.IGLTF,
    private readonly views: Views,
    private readonly warnings: Warnings,
  ) {}

  async of(place: string, index: number): Promise<Texture | undefined> {
    const { textures, images, samplers } = this.json
    // Some exporters write −1 for none.
    if (index === -1) return undefined
    const source = follow(place, index, textures)
    const known = this.textures.get(source)
    if (known) return known
    const others = OTHER_SOURCES.map((name): { source?: number } => source.extensions?.[name] ?? {})
    const imageIndex = [source, ...others].find((each) => (each.source ?? -1) !== -1)?.source
    const file = imageIndex === undefined ? {} : follow(`textures[${index}].source`, imageIndex, images)
    if (!file.uri && file.bufferView === undefined) {
      this.warnings.add(`textures[${index}] has no image, and is left out.`)
      return undefined
    }
    const { wrapS, wrapT, magFilter, minFilter } = samplers?.[source.sampler ?? -1] ?? {}
    const texture: Texture = {
      image: await this.imageAt(`images[${imageIndex}]`, file),
      wrap: [WRAPS.get(wrapS) ?? 'repeat', WRAPS.get(wrapT) ?? 'repeat'],
      ...(magFilter === NEAREST && { magFilter: 'nearest' }),
      ...MIN_FILTERS.get(minFilter),
    }
    this.textures.set(source, texture)
    return texture
  }

  private imageAt(owner: string, file: GLTF.IImage): Promise<Texture['image']> {
    const name = typeof file.uri === 'string' && !file.uri.startsWith('data:') ? `${owner}, ${quote(file.uri)},` : owner
    const key = file.bufferView ?? file.uri
    const image = this.images.get(key) ?? this.views.imageOf(owner, file).then((bytes) => this.decode(name, bytes))
    this.images.set(key, image)
    return image
  }

  private async decode(name: string, bytes: Uint8Array): Promise<Texture['image']> {
    if (!isKtx2(bytes)) return imageOf(name, bytes)
    const pixels = await (await import('./ktx2')).transcode(name, bytes, MAX_PIXELS - this.pixels, this.warnings)
    this.pixels += pixels.width * pixels.height
    return pixels
  }
}
