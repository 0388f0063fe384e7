import type { GLTF } from '@gltf-transform/core'
import { checkNumbers } from './check'

interface SpecularGlossiness {
  diffuseFactor?: number[]
  diffuseTexture?: GLTF.ITextureInfo
  specularFactor?: number[]
  glossinessFactor?: number
  specularGlossinessTexture?: GLTF.ITextureInfo
}

export function surfaceOf(
  path: string,
  { pbrMetallicRoughness = {}, extensions }: GLTF.IMaterial,
): GLTF.IMaterialPbrMetallicRoughness {
  const given: SpecularGlossiness | undefined = extensions?.KHR_materials_pbrSpecularGlossiness ?? undefined
  if (!given) return pbrMetallicRoughness
  const { diffuseFactor, diffuseTexture, glossinessFactor = 1 } = given
  checkNumbers(`The diffuseFactor of ${path}`, diffuseFactor, 4)
  return {
    baseColorFactor: diffuseFactor,
    baseColorTexture: diffuseTexture,
    metallicFactor: 0,
    roughnessFactor: 1 - glossinessFactor,
  }
}
