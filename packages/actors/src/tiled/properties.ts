import type { AttributeEntry } from '../files/document'
import { LIMITS } from '../limits'
import { type Problems, quote, suggestion } from '../problems'
import { Refusal, readValue } from '../values'
import { childrenOf, type Element, placeAt, textAt } from './elements'

/** By name. A class or a list is an attribute for each member, and is overridden as a whole. */
export type Properties = ReadonlyMap<string, readonly AttributeEntry[]>

const TYPES = ['string', 'int', 'float', 'bool', 'color', 'file', 'object', 'class', 'list']

export class PropertyReader {
  constructor(
    /** Turns a path in this file into one from the map. */
    private readonly rebase: (path: string) => string,
    private readonly problems: Problems,
  ) {}

  read(owner: Element, prefix = ''): Properties {
    const properties = new Map<string, AttributeEntry[]>()
    for (const property of childrenOf(owner, 'properties').flatMap((list) => childrenOf(list, 'property'))) {
      const name = textAt(property, 'name')
      if (properties.has(name))
        this.problems.warn(property.at, `The property ${quote(name)} appears twice. The last counts.`)
      if (name) properties.set(name, this.attributesOf(property, prefix + name))
      else this.problems.error(property.at, 'The name of this property is missing.')
    }
    if (properties.size <= LIMITS.width) return properties
    return this.problems.error(owner.at, `This is over the limit of ${LIMITS.width} properties.`) ?? new Map()
  }

  private attributesOf(property: Element, name: string): AttributeEntry[] {
    const { problems } = this
    const { at } = property
    if (name.length > LIMITS.nameLength) {
      return problems.error(at, `The name of this property is over the limit of ${LIMITS.nameLength} characters.`) ?? []
    }
    const type = textAt(property, 'type').trim().toLowerCase() || 'string'
    // A string with line breaks lies between the tags.
    const text = textAt(property, 'value') || (property.text?.trim() ? property.text : '')
    const valueAt = placeAt(property, 'value')
    const holding = (as: string | undefined, value: string | undefined): AttributeEntry[] => [
      { name, type: as, value, at, places: new Map([['value', valueAt]]) },
    ]
    const refuse = (cause: string): AttributeEntry[] =>
      problems.error(valueAt, `The property ${quote(name)} ${cause}`) ?? []
    if (type !== 'class' && type !== 'list' && property.children.length > 0) {
      return refuse('has members, so its type must be class or list.')
    }
    switch (type) {
      case 'class':
        return [...this.read(property, `${name}.`).values()].flat()
      case 'list':
        return childrenOf(property, 'item').flatMap((item, i) => this.attributesOf(item, `${name}.${i}`))
      case 'int':
      case 'float':
      case 'bool':
        return holding(type, text.trim() || undefined)
      case 'file':
        return holding('string', this.rebase(text))
      case 'color': {
        const digits = /^#?([\da-f]{6}|[\da-f]{8})$/.exec(text.trim().toLowerCase())?.[1]
        if (!digits && text.trim()) return refuse(`must be a colour such as #ffff8800, but is ${quote(text)}.`)
        return holding('string', digits ? `#${digits.padStart(8, 'f')}` : '')
      }
      case 'object': {
        // With no type it resolves to Tiled's number, and a game may still take it as an entity.
        const id = readValue(text.trim() || '0', { type: 'int', min: 0 })
        return id instanceof Refusal ? refuse(id.cause) : holding(undefined, String(id))
      }
      case 'string':
        return holding('string', text)
      default:
        problems.warn(
          placeAt(property, 'type'),
          () => `The type ${quote(type)} is unknown, so this is a string.${suggestion(type, TYPES)}`,
        )
        return holding('string', text)
    }
  }
}
