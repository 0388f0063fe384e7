import type { Material, Texture } from '@farfield/base'
import { TEXTURE_SLOTS } from '@farfield/base/internal'
import type { Device } from './device'
import { linearOf } from './frame'
import { type Program, UNITS } from './program'
import { FEATURES } from './variants'

/** In the order of `TEXTURE_SLOTS`. */
const MAPS = [
  { unit: UNITS.uTexture, feature: FEATURES.TEXTURED, isLinear: false },
  { unit: UNITS.ffFinishes, feature: FEATURES.FINISH_MAP, isLinear: true },
  { unit: UNITS.uNormals, feature: FEATURES.NORMAL_MAP, isLinear: true },
  { unit: UNITS.ffOcclusions, feature: FEATURES.OCCLUSION_MAP, isLinear: true },
  { unit: UNITS.ffGlows, feature: FEATURES.GLOW_MAP, isLinear: false },
]
const UNMOVED = [1, 0, 0, 1, 0, 0]
const placements = /* @__PURE__ */ new Float32Array(40)

export const texturesOf = (material: Material): Texture[] => TEXTURE_SLOTS.flatMap((slot) => material[slot] ?? [])

/** A part's material under a draw's, with every default filled in. */
export class Look {
  color = 0xffffff
  opacity = 1
  cutoff = 0
  isBlended = false
  isDoubleSided = false
  isLit = true
  isTinted = true
  isPhysical = false
  metallic = 0
  roughness = 1
  normalScale = 1
  occlusionStrength = 1
  emissive = 0
  emissiveStrength = 1
  texture: Texture | undefined
  metallicRoughnessTexture: Texture | undefined
  normalTexture: Texture | undefined
  occlusionTexture: Texture | undefined
  emissiveTexture: Texture | undefined

  setLook(own: Material, given: Material): void {
    this.color = given.color ?? own.color ?? 0xffffff
    this.opacity = given.opacity ?? own.opacity ?? 1
    this.cutoff = given.cutoff ?? own.cutoff ?? 0
    this.isBlended =
      given.isBlended ??
      (own.isBlended ||
        (this.opacity < 1 && this.cutoff === 0 && (given.opacity !== undefined || own.isBlended !== false)))
    this.isDoubleSided = given.isDoubleSided ?? own.isDoubleSided ?? false
    this.isLit = given.isLit ?? own.isLit ?? true
    this.isTinted = given.isTinted ?? own.isTinted ?? true
    this.isPhysical = (given.metallic ?? own.metallic ?? given.roughness ?? own.roughness) !== undefined
    this.metallic = given.metallic ?? own.metallic ?? 0
    this.roughness = given.roughness ?? own.roughness ?? 1
    this.normalScale = given.normalScale ?? own.normalScale ?? 1
    this.occlusionStrength = given.occlusionStrength ?? own.occlusionStrength ?? 1
    this.emissive = given.emissive ?? own.emissive ?? 0
    this.emissiveStrength = given.emissiveStrength ?? own.emissiveStrength ?? 1
    this.texture = given.texture ?? own.texture
    this.metallicRoughnessTexture = given.metallicRoughnessTexture ?? own.metallicRoughnessTexture
    this.normalTexture = given.normalTexture ?? own.normalTexture
    this.occlusionTexture = given.occlusionTexture ?? own.occlusionTexture
    this.emissiveTexture = given.emissiveTexture ?? own.emissiveTexture
  }

  /** Binds the textures that are decoded, and returns their features. An outline needs only the first. */
  bindTextures(device: Device, isOutline: boolean, hasUvs2: boolean): number {
    let features = 0
    for (let slot = 0; slot < (isOutline ? 1 : MAPS.length); slot++) {
      const texture = this[TEXTURE_SLOTS[slot]]
      if (!texture) continue
      const { unit, feature, isLinear } = MAPS[slot]
      if (!device.bindTexture(texture, unit, isLinear)) continue
      const { transform = UNMOVED } = texture
      const isSecond = hasUvs2 && texture.uvSet === 1
      features |= feature | (isSecond || transform !== UNMOVED ? FEATURES.PLACED : 0)
      for (let i = 0; i < 6; i++) placements[slot * 8 + i] = transform[i]
      placements[slot * 8 + 6] = isSecond ? 1 : 0
    }
    return features
  }

  /** The features that its numbers need, given those of its textures. */
  lightingWith(maps: number): number {
    // With no texture yet, a glow would light the whole surface.
    const isGlowing = this.emissive !== 0 && (!this.emissiveTexture || maps & FEATURES.GLOW_MAP)
    return (this.isPhysical && this.isLit ? FEATURES.PHYSICAL : 0) | (isGlowing ? FEATURES.GLOWING : 0)
  }

  writeUniforms(gl: WebGL2RenderingContext, program: Program, features: number): void {
    const { color, emissive, emissiveStrength } = this
    gl.uniform4f(program.at('uColor'), linearOf(color >> 16), linearOf(color >> 8), linearOf(color), this.opacity)
    gl.uniform1f(program.at('uCutoff'), this.cutoff)
    gl.uniform1i(program.at('uIsLit'), this.isLit ? 1 : 0)
    gl.uniform1i(program.at('uIsBlended'), this.isBlended ? 1 : 0)
    if (features & FEATURES.PLACED) gl.uniformMatrix4x2fv(program.at('ffPlacements'), false, placements)
    if (features & (FEATURES.PHYSICAL | FEATURES.NORMAL_MAP | FEATURES.OCCLUSION_MAP)) {
      gl.uniform4f(program.at('ffFactors'), this.metallic, this.roughness, this.normalScale, this.occlusionStrength)
    }
    if (!(features & FEATURES.GLOWING)) return
    gl.uniform4f(
      program.at('ffGlow'),
      linearOf(emissive >> 16),
      linearOf(emissive >> 8),
      linearOf(emissive),
      emissiveStrength,
    )
  }
}
