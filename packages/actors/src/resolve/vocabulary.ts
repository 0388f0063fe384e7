import type { Body } from '../files/document'
import type { AttributeType, Kind } from '../library'
import { typeNamed } from '../values'

export interface KnownAttribute {
  readonly name: string
  /** Each type that some template gives it. */
  readonly types: Set<AttributeType>
  readonly options: Set<string>
}

export interface KnownComponent {
  readonly name: string
  readonly attributes: Map<string, KnownAttribute>
}

/** Every component and attribute that some template has, by name in lower case. */
export type Vocabulary = Map<string, KnownComponent>

export function learn(vocabulary: Vocabulary, { components, children }: Body): void {
  for (const { name, attributes, isRemoved } of components) {
    if (isRemoved) continue
    const component = vocabulary.get(name.toLowerCase()) ?? { name, attributes: new Map<string, KnownAttribute>() }
    vocabulary.set(name.toLowerCase(), component)
    for (const { name, type = '', options = [], multiply } of attributes) {
      if (multiply !== undefined) continue
      const known = component.attributes.get(name.toLowerCase()) ?? { name, types: new Set(), options: new Set() }
      component.attributes.set(name.toLowerCase(), known)
      const stated = typeNamed(type)
      if (stated) known.types.add(stated)
      for (const option of options) known.options.add(option)
    }
  }
  for (const child of children) learn(vocabulary, child)
}

/** Only if the templates agree on it. Ranges are each template's own affair. */
export function kindKnownFor(known: KnownAttribute | undefined): Kind | undefined {
  if (known?.types.size !== 1) return undefined
  const [type] = known.types
  return type === 'enum' && known.options.size > 0 ? { type, options: [...known.options] } : { type }
}
