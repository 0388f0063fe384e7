// One file as written, the same for XML and JSON. Values are still text, since their types may be in other files.
import type { TileMap } from '../library'
import type { FileSpan } from '../problems'
import type { JsonNode } from './json'
import type { Source } from './source'
import type { XmlElement } from './xml'

export type Format = 'xml' | 'json'

export interface Entry {
  /** The whole element, or in JSON the object. For an entry that its key names, the key too. */
  readonly at: FileSpan
  /** Where each key's value is, by the key's name in lower case. */
  readonly places?: ReadonlyMap<string, FileSpan>
  /** In JSON, the entry's value. */
  readonly syntax?: XmlElement | JsonNode
}

export interface AttributeEntry extends Entry {
  readonly name: string
  readonly type?: string
  /** JSON's 0.5, true, [1, 2] and null are `0.5`, `true`, `1 2` and the empty text. */
  readonly value?: string
  readonly min?: string
  readonly max?: string
  readonly options?: readonly string[]
  readonly guide?: string
  readonly multiply?: string
}

export interface ComponentEntry extends Entry {
  readonly name: string
  readonly isRemoved?: boolean
  /** For formats with free-form properties: no attribute is unknown, and an actor may change an attribute's type. */
  readonly isOpen?: boolean
  readonly attributes: readonly AttributeEntry[]
}

/** What templates and actors both have. */
export interface Body extends Entry {
  readonly tags: readonly string[]
  readonly position?: string
  readonly rotation?: string
  readonly scale?: string
  readonly components: readonly ComponentEntry[]
  readonly children: readonly ActorEntry[]
}

export interface ActorEntry extends Body {
  readonly id: string
  readonly template?: string
  /** For a child that is inherited. */
  readonly isRemoved?: boolean
}

export interface TemplateEntry extends Body {
  readonly name: string
  readonly extends?: string
  readonly mixins: readonly string[]
}

export interface SweepEntry extends Entry {
  /** An actor must have each, and none that starts with `!`. */
  readonly tags: readonly string[]
  readonly components: readonly ComponentEntry[]
}

/** One actor file as it is written, with offsets. It has the same shape for XML and JSON. */
export interface ActorDocument {
  /** The file's name and decoded text. */
  readonly source: Source
  /** Whether the file is XML or JSON. */
  readonly format: Format
  /** The templates that the file defines. */
  readonly templates: readonly TemplateEntry[]
  /** The file's sweeps, in the order written. */
  readonly sweeps: readonly SweepEntry[]
  /** The layout's entries, or null if the file is not a layout. */
  readonly actors: readonly ActorEntry[] | null
  /** The tile layers, if the file is a Tiled map that has any. */
  readonly map?: TileMap
  /** The top-level elements, or JSON's top object. */
  readonly syntax?: readonly XmlElement[] | JsonNode
  /** It is a file of style guides, and has nothing else. */
  readonly hasGuides?: boolean
}

export const placeOfKey = (entry: Entry, key: string): FileSpan => entry.places?.get(key) ?? entry.at
