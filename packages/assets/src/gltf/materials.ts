import { type Material, pow, type Texture } from '@farfield/base'
import type { GLTF } from '@gltf-transform/core'
import { checkNumbers } from './check'
import { type Coordinates, coordinatesOf, fitInto } from './coordinates'
import { quote, refuse, type Warnings } from './refusal'
import { surfaceOf } from './specular'
import type { Textures } from './textures'

/** A material, and what a primitive's `uvs` and `uvs2` must be for it. */
export interface Look {
  readonly material: Material
  readonly coordinates: readonly Coordinates[]
}

const clamp = (value: number): number => Math.min(Math.max(value, 0), 1)

const toSrgbByte = (linear: number): number =>
  Math.round(255 * clamp(linear <= 0.0031308 ? 12.92 * linear : 1.055 * pow(linear, 1 / 2.4) - 0.055))

const toHex = ([red, green, blue]: readonly number[]): number =>
  (toSrgbByte(red) << 16) | (toSrgbByte(green) << 8) | toSrgbByte(blue)

/** Reads each material once, and only those that are drawn. */
export class Looks {
  private readonly looks = new Map<number, Look>([[-1, { material: { color: 0xffffff }, coordinates: [] }]])

  constructor(
    private readonly json: GLTF.IGLTF,
    private readonly textures: Textures,
    private readonly warnings: Warnings,
  ) {}

  async of(index = -1): Promise<Look> {
    const look = this.looks.get(index) ?? (await this.read(`materials[${index}]`, this.json.materials?.[index]))
    this.looks.set(index, look)
    return look
  }

  private async read(path: string, source: GLTF.IMaterial = {}): Promise<Look> {
    const { alphaMode, alphaCutoff = 0.5, doubleSided, extensions } = source
    const surface = surfaceOf(path, source)
    const { baseColorFactor: given = [1, 1, 1, 1], baseColorTexture } = surface
    const factor = Array.isArray(given) && given.length === 3 ? [...given, 1] : given
    checkNumbers(`The baseColorFactor of ${path}`, factor, 4)
    if (!Number.isFinite(alphaCutoff)) refuse(`${path}.alphaCutoff must be a number, but is ${quote(alphaCutoff)}.`)
    const coordinates: Coordinates[] = []
    const texture = await this.mapOf(`The baseColorTexture of ${path}`, baseColorTexture, coordinates)
    const material: Material = {
      color: toHex(factor),
      ...(texture && { texture }),
      ...(alphaMode === 'MASK' && { opacity: clamp(factor[3]), cutoff: alphaCutoff }),
      ...(alphaMode === 'BLEND' && { opacity: clamp(factor[3]), isBlended: true }),
      ...(doubleSided && { isDoubleSided: true }),
      ...(extensions?.KHR_materials_unlit === undefined
        ? await this.shadingOf(path, source, surface, coordinates)
        : { isLit: false }),
    }
    return { material, coordinates }
  }

  /** A model is recognisable without any of these, so a fault in one gets a warning. */
  private async shadingOf(
    path: string,
    {
      normalTexture: normal,
      occlusionTexture: occlusion,
      emissiveTexture: glow,
      emissiveFactor,
      extensions,
    }: GLTF.IMaterial,
    { metallicFactor, roughnessFactor, metallicRoughnessTexture: packed }: GLTF.IMaterialPbrMetallicRoughness,
    coordinates: Coordinates[],
  ): Promise<Material> {
    const numberOf = (name: string, value: unknown, unset = 1): number => {
      if (typeof value === 'number' && Number.isFinite(value)) return value
      if (value !== undefined)
        this.warnings.add(`The ${name} of ${path} must be a number, but is ${quote(value)}. It is taken as ${unset}.`)
      return unset
    }
    const mapOf = (name: string, info: GLTF.ITextureInfo | undefined): Promise<Texture | undefined> =>
      this.mapOf(`The ${name} of ${path}`, info, coordinates).catch((error) =>
        this.warnings.excuse(error, `The ${name} of ${path} is left out.`),
      )
    const light = [0, 1, 2].map((k) => numberOf('emissiveFactor', emissiveFactor?.[k], 0))
    const { emissiveStrength }: { emissiveStrength?: number } = extensions?.KHR_materials_emissive_strength ?? {}
    // Older exporters give strength as a factor above 1.
    const excess = Math.max(1, ...light)
    const strength = excess * Math.max(0, numberOf('emissiveStrength', emissiveStrength))
    const emissive = toHex(light.map((value) => value / excess))
    const normalTexture = await mapOf('normalTexture', normal)
    const metallicRoughnessTexture = await mapOf('metallicRoughnessTexture', packed)
    const emissiveTexture = emissive === 0 ? undefined : await mapOf('emissiveTexture', glow)
    const occlusionTexture = await mapOf('occlusionTexture', occlusion)
    return {
      metallic: clamp(numberOf('metallicFactor', metallicFactor)),
      roughness: clamp(numberOf('roughnessFactor', roughnessFactor)),
      ...(metallicRoughnessTexture && { metallicRoughnessTexture }),
      ...(normalTexture && { normalTexture, normalScale: numberOf('normal scale', normal?.scale) }),
      ...(occlusionTexture && {
        occlusionTexture,
        occlusionStrength: clamp(numberOf('occlusion strength', occlusion?.strength)),
      }),
      ...(emissive !== 0 && { emissive, emissiveStrength: strength }),
      ...(emissiveTexture && { emissiveTexture }),
    }
  }

  private async mapOf(
    place: string,
    info: GLTF.ITextureInfo | undefined,
    baked: Coordinates[],
  ): Promise<Texture | undefined> {
    const texture = info && (await this.textures.of(place, info.index))
    if (!info || !texture) return undefined
    const reading = fitInto(baked, place, coordinatesOf(place, info))
    return reading.uvSet || reading.transform ? { ...texture, ...reading } : texture
  }
}
