import { cos, type EncodedImage, type Material, pow, sin, type Texture, type Wrap } from '@farfield/base'
import type { GLTF } from '@gltf-transform/core'
import { checkNumbers, follow } from './check'
import { quote, refuse } from './refusal'

/** A material, and how a primitive's texture coordinates are made for it. */
export interface Look {
  readonly material: Material
  readonly uvSet: number
  /** Two rows of three. */
  readonly uvTransform: readonly number[]
}

interface TextureTransform {
  offset?: number[]
  rotation?: number
  scale?: number[]
  texCoord?: number
}

const WRAPS: Record<number, Wrap> = { 33071: 'clamp', 33648: 'mirror' }

const clamp = (value: number): number => Math.min(Math.max(value, 0), 1)

const toSrgbByte = (linear: number): number =>
  Math.round(255 * clamp(linear <= 0.0031308 ? 12.92 * linear : 1.055 * pow(linear, 1 / 2.4) - 0.055))

/** Goes by the bytes, since names and stated types are often wrong. */
function identify(owner: string, bytes: Uint8Array): EncodedImage {
  const start = String.fromCharCode(...bytes.subarray(0, 12))
  const end = String.fromCharCode(...bytes.subarray(-1024))
  const checked = (mimeType: string, isWhole: boolean): EncodedImage =>
    isWhole ? { mimeType, bytes } : refuse(`${owner} is cut off after ${bytes.length} bytes.`)
  if (start.startsWith('\x89PNG')) return checked('image/png', end.includes('IEND'))
  if (start.startsWith('\xff\xd8')) {
    return checked('image/jpeg', bytes.findLastIndex((byte, i) => byte === 0xd9 && bytes[i - 1] === 0xff) > 0)
  }
  if (start.slice(8) !== 'WEBP') refuse(`${owner} isn't a PNG, JPEG or WebP image.`)
  return checked('image/webp', new DataView(bytes.buffer, bytes.byteOffset).getUint32(4, true) + 8 <= bytes.length)
}

/** Reads each material, texture and image once, and only those that are drawn. */
export class Looks {
  private readonly looks = new Map<number | undefined, Look>()
  private readonly textures = new Map<GLTF.ITexture, Texture>()
  private readonly images = new Map<GLTF.IImage, EncodedImage>()

  constructor(
    private readonly json: GLTF.IGLTF,
    private readonly readImage: (owner: string, image: GLTF.IImage) => Promise<Uint8Array>,
  ) {}

  async of(index: number | undefined): Promise<Look> {
    const look = this.looks.get(index) ?? (await this.read(`materials[${index}]`, this.json.materials?.[index ?? -1]))
    this.looks.set(index, look)
    return look
  }

  private async read(path: string, source: GLTF.IMaterial = {}): Promise<Look> {
    const { alphaMode = 'OPAQUE', alphaCutoff = 0.5, doubleSided, extensions } = source
    const { baseColorFactor = [1, 1, 1, 1], baseColorTexture: info } = source.pbrMetallicRoughness ?? {}
    const transform: TextureTransform = info?.extensions?.KHR_texture_transform ?? {}
    const { offset = [0, 0], rotation = 0, scale = [1, 1], texCoord = info?.texCoord ?? 0 } = transform
    checkNumbers(`The baseColorFactor of ${path}`, baseColorFactor, 4)
    checkNumbers(`The texture's offset, rotation and scale in ${path}`, [offset, rotation, scale].flat(), 5)
    if (!Number.isFinite(alphaCutoff)) refuse(`${path}.alphaCutoff must be a number, but is ${quote(alphaCutoff)}.`)
    const [red, green, blue] = baseColorFactor.map(toSrgbByte)
    const material: Material = {
      color: (red << 16) | (green << 8) | blue,
      ...(info && { texture: await this.textureOf(`The texture of ${path}`, info.index) }),
      ...(alphaMode !== 'OPAQUE' && { opacity: clamp(baseColorFactor[3]) }),
      ...(alphaMode === 'MASK' && { cutoff: alphaCutoff }),
      ...(alphaMode === 'BLEND' && { isBlended: true }),
      ...(doubleSided && { isDoubleSided: true }),
      ...(extensions?.KHR_materials_unlit !== undefined && { isLit: false }),
    }
    const [c, s] = [cos(rotation), sin(rotation)]
    const uvTransform = [c * scale[0], s * scale[1], offset[0], -s * scale[0], c * scale[1], offset[1]]
    return { material, uvSet: texCoord, uvTransform }
  }

  private async textureOf(place: string, index: number): Promise<Texture> {
    const { textures, images, samplers } = this.json
    const source = follow(place, index, textures)
    const webp: { source?: number } = source.extensions?.EXT_texture_webp ?? {}
    const imageIndex = source.source ?? webp.source
    const file = follow(`textures[${index}].source`, imageIndex, images)
    const owner = `images[${imageIndex}]`
    const name = /^(?!data:)./.test(file.uri ?? '') ? `${owner}, ${quote(file.uri)},` : owner
    const image = this.images.get(file) ?? identify(name, await this.readImage(owner, file))
    this.images.set(file, image)
    const { wrapS = 0, wrapT = 0 } =
      source.sampler === undefined ? {} : follow(`textures[${index}].sampler`, source.sampler, samplers)
    const texture = this.textures.get(source) ?? { image, wrap: [WRAPS[wrapS] ?? 'repeat', WRAPS[wrapT] ?? 'repeat'] }
    this.textures.set(source, texture)
    return texture
  }
}
