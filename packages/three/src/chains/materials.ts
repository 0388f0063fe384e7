import { FarfieldError, type Material } from '@farfield/base'
import { TEXTURE_SLOTS } from '@farfield/base/internal'
import * as three from 'three'
import { Shared } from './shared'
import { Textures } from './textures'

export type MadeMaterial = three.MeshStandardMaterial | three.MeshLambertMaterial | three.MeshBasicMaterial
export type OnMaterial = (made: MadeMaterial, source: Material) => three.Material | undefined

export interface Made {
  /** What the painter made, or what the game put in its place. */
  readonly shown: three.Material
  dispose(): void
}

const MAPS = {
  texture: ['map'],
  metallicRoughnessTexture: ['metalnessMap', 'roughnessMap'],
  normalTexture: ['normalMap'],
  occlusionTexture: ['aoMap'],
  emissiveTexture: ['emissiveMap'],
} as const

export const isPhysical = ({ metallic, roughness }: Material): boolean =>
  metallic !== undefined || roughness !== undefined

export const isBlended = ({ isBlended, opacity = 1, cutoff }: Material): boolean =>
  isBlended ?? (opacity < 1 && cutoff === undefined)

function createSurface(material: Material): MadeMaterial {
  if (material.isLit === false) return new three.MeshBasicMaterial()
  const { metallic = 0, roughness = 1, normalScale = 1, occlusionStrength = 1 } = material
  const { emissive = 0, emissiveStrength = 1 } = material
  // glTF's v runs down an image, so the tangents that three.js works out from it have y the other way up.
  const lit = { emissive, normalScale: new three.Vector2(normalScale, -normalScale) }
  const strengths = { emissiveIntensity: emissiveStrength, aoMapIntensity: occlusionStrength }
  return isPhysical(material)
    ? new three.MeshStandardMaterial({ ...lit, ...strengths, metalness: metallic, roughness })
    : new three.MeshLambertMaterial({ ...lit, ...strengths })
}

function reads(material: three.Material, map: three.Texture): boolean {
  const uniforms = Object.values((material as three.ShaderMaterial).uniforms ?? {})
  return Object.values(material).includes(map) || uniforms.some(({ value }) => value === map)
}

/** Turns Farfield's materials into three.js's. Chains that share a material or a texture share the result. */
export class Materials {
  readonly textures = new Textures()
  readonly plain = this.share(false)
  readonly withVertexColors = this.share(true)

  constructor(private readonly onMaterial?: OnMaterial) {}

  /** Makes a material that is not shared. It goes through `change`, if there is one. */
  create(material: Material, vertexColors: boolean, change?: OnMaterial): Made {
    const { color = 0xffffff, opacity = 1, cutoff = 0, isDoubleSided, isLit = true } = material
    const made = createSurface(material)
    const transparent = isBlended(material)
    const side = isDoubleSided ? three.DoubleSide : three.FrontSide
    made.setValues({ color, opacity, vertexColors, transparent, depthWrite: !transparent, alphaTest: cutoff, side })
    const maps = TEXTURE_SLOTS.flatMap((slot) => {
      const texture = material[slot]
      if (!(texture && MAPS[slot][0] in made && (isLit || slot === 'texture'))) return []
      const shared = slot === 'texture' || slot === 'emissiveTexture' ? this.textures.colors : this.textures.numbers
      const { map, decoded } = shared.take(texture)
      for (const name of MAPS[slot]) Object.assign(made, { [name]: map })
      return [{ names: MAPS[slot], map, decoded, giveBack: () => shared.giveBack(texture) }]
    })
    const dispose = (): void => {
      made.dispose()
      for (const { giveBack } of maps) giveBack()
    }
    let shown: three.Material
    try {
      shown = change?.(made, material) ?? made
      if (!shown.isMaterial || 'isRawShaderMaterial' in shown) {
        throw new FarfieldError(`onMaterial must return nothing or a material that isn't raw, but gave ${shown.type}.`)
      }
    } catch (error) {
      dispose()
      throw error
    }
    // A part would be black until its images arrive.
    const awaited = new Set(maps.filter(({ map }) => !map.image && reads(shown, map)))
    const { visible } = shown
    if (awaited.size > 0) shown.visible = false
    for (const each of awaited) {
      each.decoded?.then((isDecoded) => {
        for (const name of isDecoded ? [] : each.names) {
          if (Reflect.get(shown, name) === each.map) Object.assign(shown, { [name]: null, needsUpdate: true })
        }
        awaited.delete(each)
        if (awaited.size === 0 && visible) shown.visible = true
      })
    }
    return { shown, dispose }
  }

  /** Makes a material that is not shared, and lets the game change it. */
  createForGame(material: Material, vertexColors: boolean): Made {
    return this.create(material, vertexColors, this.onMaterial)
  }

  private share(vertexColors: boolean): Shared<Material, Made> {
    return new Shared(
      (material) => this.createForGame(material, vertexColors),
      (made) => made.dispose(),
    )
  }
}
