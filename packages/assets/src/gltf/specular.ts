// Turns specular and glossiness into metallic and roughness, by solving the equations that define the second pair.
import type { EncodedImage, Material, Pixels, Texture } from '@farfield/base'
import { pixelsOf } from '../decode-image'
import { clamp, fromSrgbByte, toHex, toSrgbByte } from './colors'

type Color = ArrayLike<number>

/** The colours are linear, and the maps multiply them. */
export interface Gloss {
  readonly diffuse: Color
  readonly specular: Color
  readonly glossiness: number
  readonly diffuseMap?: Texture
  readonly specularMap?: Texture
}

/** The share of light that a surface which isn't metal reflects. */
const DIELECTRIC = 0.04
const SHADES = 4095

const brightnessOf = (color: Color): number =>
  Math.sqrt(0.299 * color[0] * color[0] + 0.587 * color[1] * color[1] + 0.114 * color[2] * color[2])

/** Writes the base colour, and returns the metallic. */
function solve(diffuse: Color, specular: Color, base: Float64Array): number {
  const unreflected = (1 - Math.max(specular[0], specular[1], specular[2])) / (1 - DIELECTRIC)
  const shine = brightnessOf(specular)
  const b = brightnessOf(diffuse) * unreflected + shine - 2 * DIELECTRIC
  const metallic =
    shine > DIELECTRIC ? clamp((Math.sqrt(b * b + 4 * DIELECTRIC * (shine - DIELECTRIC)) - b) / (2 * DIELECTRIC)) : 0
  for (let k = 0; k < 3; k++) {
    // Each of the two equations gives a base colour, and the more metal it is, the more the second one counts.
    const fromDiffuse = diffuse[k] * unreflected * (1 + metallic)
    base[k] = clamp(fromDiffuse + metallic * (specular[k] - DIELECTRIC * (1 - metallic)))
  }
  return metallic
}

/** Reads the pixel that is at the same place in an image of any size. */
function read(
  { width, height, data }: Pixels,
  u: number,
  v: number,
  factor: Color,
  linear: Float64Array,
  out: Float64Array,
): number {
  const at = 4 * (Math.floor(v * height) * width + Math.floor(u * width))
  for (let k = 0; k < 3; k++) out[k] = factor[k] * linear[data[at + k]]
  return data[at + 3]
}

async function repaint(gloss: Gloss, diffuseMap: Pixels, specularMap: Pixels): Promise<EncodedImage[]> {
  const width = Math.max(diffuseMap.width, specularMap.width)
  const height = Math.max(diffuseMap.height, specularMap.height)
  const linear = new Float64Array(256).map((_, byte) => fromSrgbByte(byte))
  const srgb = new Uint8Array(SHADES + 1).map((_, shade) => toSrgbByte(shade / SHADES))
  const [diffuse, specular, base] = [0, 1, 2].map(() => new Float64Array(3))
  const colors = new Uint8Array(4 * width * height)
  const packed = new Uint8Array(3 * width * height)
  for (let i = 0; i < width * height; i++) {
    const u = ((i % width) + 0.5) / width
    const v = (Math.floor(i / width) + 0.5) / height
    colors[4 * i + 3] = read(diffuseMap, u, v, gloss.diffuse, linear, diffuse)
    packed[3 * i + 1] = Math.round(255 - gloss.glossiness * read(specularMap, u, v, gloss.specular, linear, specular))
    packed[3 * i + 2] = Math.round(255 * solve(diffuse, specular, base))
    for (let k = 0; k < 3; k++) colors[4 * i + k] = srgb[Math.round(SHADES * base[k])]
  }
  // As pixels, they would be many times larger in a baked file.
  const { encode } = await import('fast-png')
  return [colors, packed].map((data, i) => ({
    mimeType: 'image/png',
    bytes: encode({ width, height, data, channels: 4 - i }),
  }))
}

const WHITE: Pixels = { width: 1, height: 1, data: Uint8Array.of(255, 255, 255, 255) }

const readingOf = ({ uvSet, transform }: Texture): string => `${uvSet} ${transform}`

/** Undefined if the maps can't be decoded, don't share their coordinates, or are refused by `mayPaint`. */
export async function convert(gloss: Gloss, mayPaint: (pixels: number) => boolean): Promise<Material | undefined> {
  const { diffuseMap, specularMap } = gloss
  const sampled = diffuseMap ?? specularMap
  if (!sampled || (!specularMap && brightnessOf(gloss.specular) <= DIELECTRIC + 1e-6)) {
    const base = new Float64Array(3)
    const metallic = solve(gloss.diffuse, gloss.specular, base)
    return { color: toHex(base), metallic, roughness: 1 - gloss.glossiness }
  }
  if (!mayPaint(0) || readingOf(sampled) !== readingOf(specularMap ?? sampled)) return undefined
  const diffuse = await pixelsOf(diffuseMap?.image ?? WHITE)
  const specular = await pixelsOf(specularMap?.image ?? WHITE)
  if (!diffuse || !specular) return undefined
  if (!mayPaint(Math.max(diffuse.width, specular.width) * Math.max(diffuse.height, specular.height))) return undefined
  const [texture, metallicRoughnessTexture] = (await repaint(gloss, diffuse, specular)).map((image) => ({
    ...sampled,
    image,
  }))
  return { color: 0xffffff, texture, metallic: 1, roughness: 1, metallicRoughnessTexture }
}
