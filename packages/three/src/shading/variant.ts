import { Material } from 'three'
import { addStages, type Effect } from './effect'

/** three.js writes these as it renders. A variant that kept its own would no longer follow its source. */
const SHARED = ['version', 'side', 'uniformsNeedUpdate']

/**
 * A material with effects added to its shaders. To three.js it is another material, with programs of its own. It inherits
 * all else from `source`, so it follows each change to that, and `source` draws elsewhere as it did before.
 */
export function createVariant(source: Material, effects: readonly Effect[]): Material {
  const { id, uuid } = new Material() as Material & { id: number }
  const key = effects.map((effect) => effect.key).join()
  const cacheKey = (): string => `${source.customProgramCacheKey()} ${key}`
  const compile: Material['onBeforeCompile'] = (shader, renderer) => {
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
  const forward = (name: string, get: () => unknown = () => Reflect.get(source, name)): PropertyDescriptor => ({
    get,
    set: (value) => Reflect.set(source, name, value),
  })
  return Object.create(source, {
    id: { value: id },
    uuid: { value: uuid },
    _listeners: { value: undefined, writable: true },
    // An outfit deals with a scene's override material itself.
    allowOverride: forward('allowOverride', () => false),
    onBeforeCompile: forward('onBeforeCompile', () => compile),
    customProgramCacheKey: forward('customProgramCacheKey', () => cacheKey),
    ...Object.fromEntries(SHARED.map((name) => [name, forward(name)])),
  })
}
