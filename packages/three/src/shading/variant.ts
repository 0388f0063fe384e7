import { Material } from 'three'
import { addStages, type Effect } from './effect'

/**
 * A material with effects added to its shaders. To three.js it is another material, with programs of its own. All else
 * is read from and written to `source`, so the two never differ, and `source` draws elsewhere as it did before.
 */
export function createVariant(source: Material, effects: readonly Effect[]): Material {
  const { id, uuid } = new Material() as Material & { id: number }
  const key = effects.map((effect) => effect.key).join()
  const own: Partial<Material> & Record<PropertyKey, unknown> = Object.assign(Object.create(null), {
    id,
    uuid,
    _listeners: undefined,
    // An outfit deals with a scene's override material itself.
    allowOverride: false,
  })
  own.customProgramCacheKey = () => `${source.customProgramCacheKey()} ${key}`
  own.onBeforeCompile = (shader, renderer) => {
    source.onBeforeCompile(shader, renderer)
    shader.vertexShader = addStages(
      shader.vertexShader,
      effects.map((effect) => effect.vertex),
    )
    shader.fragmentShader = addStages(
      shader.fragmentShader,
      effects.map((effect) => effect.fragment),
    )
    // A `ShaderMaterial` passes its own uniforms, not a copy.
    if ('isShaderMaterial' in source) shader.uniforms = Object.create(shader.uniforms)
    for (const { uniforms } of effects) Object.assign(shader.uniforms, uniforms)
  }
  return new Proxy(own, {
    get: (_, name) => (name in own ? own[name] : Reflect.get(source, name)),
    set: (_, name, value) => Reflect.set(name === '_listeners' ? own : source, name, value),
    has: (_, name) => name in source,
    getPrototypeOf: () => Object.getPrototypeOf(source),
  }) as Material
}
