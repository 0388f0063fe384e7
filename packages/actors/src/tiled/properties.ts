import { type AttributeEntry, placeOfKey } from '../files/document'
import type { TileProperties } from '../library'
import { LIMITS } from '../limits'
import { type Problems, quote, suggestion } from '../problems'
import { defaultOf, Refusal, readValue, typeNamed } from '../values'
import { childrenOf, type Element, placeAt, textAt } from './elements'
import { follow, isUrl, referenceTo } from './paths'

/** By name. A class or a list is an attribute for each member, and is overridden as a whole. */
export type Properties = ReadonlyMap<string, readonly AttributeEntry[]>

const TYPES = ['string', 'int', 'float', 'bool', 'color', 'file', 'object', 'class', 'list']

/** As `#aarrggbb`, or empty if it is unset. */
export function readColor(text: string): string | Refusal {
  const digits = /^#?([\da-f]{6}|[\da-f]{8})$/.exec(text.trim().toLowerCase())?.[1]
  if (!digits && text.trim()) return new Refusal(`must be a colour such as #ffff8800, but is ${quote(text)}.`)
  return digits ? `#${digits.padStart(8, 'f')}` : ''
}

/** Reads the properties in one file: a map, or one of its templates or tilesets. */
export class PropertyReader {
  /** Both paths are from as high a folder as is known. */
  constructor(
    private readonly mapPath: string,
    private readonly problems: Problems,
    private readonly path = mapPath,
  ) {}

  /** For a file that this one names. */
  forFile(reference: string): PropertyReader {
    return new PropertyReader(this.mapPath, this.problems, follow(this.path, reference))
  }

  /** Turns a path in this file into one from the map. */
  rebase(file: string): string {
    return file === '' || isUrl(file) ? file : referenceTo(this.mapPath, follow(this.path, file))
  }

  /** For what is not an actor, and so is never resolved. */
  valuesOf(owner: Element): TileProperties {
    const entries = [...this.read(owner).values()].flat().flatMap((entry) => {
      const kind = { type: typeNamed(entry.type ?? '') ?? 'int' }
      const value = entry.value === undefined ? defaultOf(kind) : readValue(entry.value, kind)
      if (!(value instanceof Refusal)) return [[entry.name, value] as const]
      return this.problems.error(placeOfKey(entry, 'value'), `The property ${quote(entry.name)} ${value.cause}`) ?? []
    })
    return Object.fromEntries(entries)
  }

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
        const color = readColor(text)
        return color instanceof Refusal ? refuse(color.cause) : holding('string', color)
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
