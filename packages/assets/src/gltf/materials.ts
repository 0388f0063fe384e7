import type { Material, Texture } from '@farfield/base'
import type { GLTF } from '@gltf-transform/core'
import { checkNumbers } from './check'
import { clamp, toHex } from './colors'
import { type Coordinates, coordinatesOf, fitInto } from './coordinates'
import { MAX_PIXELS } from './limits'
import { quote, refuse, type Warnings } from './refusal'
import { convert } from './specular'
import type { Textures } from './textures'

/** A material, and what a primitive's `uvs` and `uvs2` must be for it. */
export interface Look {
  readonly material: Material
  readonly coordinates: readonly Coordinates[]
}

interface SpecularGlossiness {
  diffuseFactor?: number[]
  diffuseTexture?: GLTF.ITextureInfo
  specularFactor?: number[]
  glossinessFactor?: number
  specularGlossinessTexture?: GLTF.ITextureInfo
}

const GLOSS = 'KHR_materials_pbrSpecularGlossiness'

/** Reads each material once, and only those that are drawn. */
export class Looks {
  private readonly looks = new Map<number, Look>([[-1, { material: { color: 0xffffff }, coordinates: [] }]])
  /** The pixels of the maps that have been converted. */
  private painted = 0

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
    const { pbrMetallicRoughness: standard = {} } = source
    // A file may have both, and then its author's own conversion is the better one.
    const isConverted = standard.baseColorTexture && !this.json.extensionsRequired?.includes(GLOSS)
    const gloss: SpecularGlossiness | undefined = isConverted ? undefined : (extensions?.[GLOSS] ?? undefined)
    const surface = gloss ? { baseColorFactor: gloss.diffuseFactor, baseColorTexture: gloss.diffuseTexture } : standard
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
    if (!gloss || material.isLit === false) return { material, coordinates }
    return {
      material: { ...material, ...(await this.fromGloss(path, gloss, factor, texture, coordinates)) },
      coordinates,
    }
  }

  private async fromGloss(
    path: string,
    gloss: SpecularGlossiness,
    diffuse: number[],
    diffuseMap: Texture | undefined,
    baked: Coordinates[],
  ): Promise<Material> {
    const { specularFactor, specularGlossinessTexture: info } = gloss
    const specular = [0, 1, 2].map((k) => clamp(this.numberOf(path, 'specularFactor', specularFactor?.[k])))
    const glossiness = clamp(this.numberOf(path, 'glossinessFactor', gloss.glossinessFactor))
    const specularMap = await this.spareMapOf(path, 'specularGlossinessTexture', info, baked)
    const mayPaint = (pixels: number): boolean => {
      this.painted += pixels
      return this.painted <= MAX_PIXELS
    }
    const converted =
      (specularMap || !info) && (await convert({ diffuse, specular, glossiness, diffuseMap, specularMap }, mayPaint))
    if (converted) return converted
    this.warnings.add(
      `The specular-glossiness maps of ${path} can't be converted, so it keeps its diffuse colour and isn't metallic.`,
    )
    return { metallic: 0, roughness: 1 - (info ? glossiness / 2 : glossiness) }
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
    const numberOf = this.numberOf.bind(this, path)
    const mapOf = (name: string, info?: GLTF.ITextureInfo) => this.spareMapOf(path, name, info, coordinates)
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

  private numberOf(path: string, name: string, value: unknown, unset = 1): number {
    if (typeof value === 'number' && Number.isFinite(value)) return value
    if (value !== undefined)
      this.warnings.add(`The ${name} of ${path} must be a number, but is ${quote(value)}. It is taken as ${unset}.`)
    return unset
  }

  private spareMapOf(
    path: string,
    name: string,
    info: GLTF.ITextureInfo | undefined,
    baked: Coordinates[],
  ): Promise<Texture | undefined> {
    const place = `The ${name} of ${path}`
    return this.mapOf(place, info, baked).catch((error) => this.warnings.excuse(error, `${place} is left out.`))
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
