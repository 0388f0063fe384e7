// What files resolve to. It is plain data, so a game can ship it without the parsers.
import type { FileSpan } from './problems'

export type AttributeType = 'float' | 'int' | 'bool' | 'string' | 'enum' | 'vec2' | 'vec3' | 'vec4' | 'color' | 'ref'

/** A colour is `#rrggbb`. A reference is an actor's whole id, or null. */
export type AttributeValue = number | boolean | string | readonly number[] | null

export type Vector = readonly [number, number, number]

/** What an attribute may hold. */
export interface Kind {
  readonly type: AttributeType
  readonly min?: number
  readonly max?: number
  readonly options?: readonly string[]
}

/** Which layer last said something. `override` is the actor's own entry in its layout. */
export type Origin = 'template' | 'sweep' | 'override'

export interface Attribute extends Kind {
  readonly name: string
  readonly value: AttributeValue
  /** The value as written. Set only if no file states the type, so that `type` is a guess. */
  readonly text?: string
  /** The style guide's field that it draws from, such as `orc.height`, and what sweeps multiply that by. */
  readonly guide?: string
  readonly factor?: number
  readonly origin: Origin
  /** The template whose text gave the value, or for an override the value that it hides. */
  readonly template?: string
  /** For an override, what the attribute would be without it. Absent if it would not exist. */
  readonly inherited?: Attribute
  /** The entry that gave the value. */
  readonly at: FileSpan
}

export interface ActorComponent {
  readonly name: string
  readonly attributes: readonly Attribute[]
  /** The layer that added it, and its entry there. */
  readonly origin: Origin
  readonly at: FileSpan
  /** Its attributes are free-form, so none is unknown. */
  readonly isOpen?: boolean
}

/** In the parent's frame. */
export interface Placement {
  readonly position: Vector
  /** Yaw, pitch and roll, in degrees. */
  readonly rotation: Vector
  readonly scale: number
}

export interface Actor extends Placement {
  /** A child's is its parent's, a slash and its own: `north/torch`. A template's root has the empty id. */
  readonly id: string
  readonly parent: string | null
  readonly template: string | null
  readonly tags: readonly string[]
  readonly components: readonly ActorComponent[]
  /** Its entry in the layout, or in a template if the layout has none. */
  readonly at: FileSpan
}

/** A template or a layout, with every actor written out. Parents come before their children. */
export interface ActorGroup {
  /** A layout's is its file's name, without the folder and the extension. */
  readonly name: string
  readonly file: string
  readonly actors: readonly Actor[]
  /** Only for a map from Tiled that has tile layers. */
  readonly map?: TileMap
}

/** Custom properties, with the names and values that an object's `Properties` would have. */
export type TileProperties = Readonly<Record<string, AttributeValue>>

export interface TileMap {
  /** `orthogonal`, `isometric`, `oblique`, `staggered` or `hexagonal`. */
  readonly orientation: string
  /** `x` or `y`, and `odd` or `even`. They are empty unless the map is staggered or hexagonal. */
  readonly staggerAxis: string
  readonly staggerIndex: string
  /** In pixels. */
  readonly tileWidth: number
  readonly tileHeight: number
  /** The tiles that the layers cover, as `createTiling` takes them. Tiled's y is z. */
  readonly min: { readonly x: number; readonly z: number }
  readonly size: { readonly x: number; readonly z: number }
  readonly properties: TileProperties
  /** By rising `firstGid`. */
  readonly tilesets: readonly Tileset[]
  /** From the lowest to the topmost. */
  readonly layers: readonly TileLayer[]
}

/** Its offset, opacity and visibility take in those of its groups. */
export interface TileLayer {
  readonly name: string
  /** Its class. */
  readonly type: string
  /** In pixels. */
  readonly offset: { readonly x: number; readonly y: number }
  readonly opacity: number
  readonly isVisible: boolean
  readonly properties: TileProperties
  /** For `tileFieldOf`. */
  readonly chunks: readonly TileChunk[]
}

export interface TileChunk {
  readonly x: number
  readonly z: number
  readonly width: number
  readonly height: number
  /** Global ids with their flips, row by row. A number −n stands for n more of the one before it. */
  readonly runs: readonly number[]
}

export interface Tileset {
  readonly name: string
  /** The global id of its tile 0. */
  readonly firstGid: number
  /** A path from the map's folder. It is empty if each tile has its own image. */
  readonly image: string
  readonly columns: number
  readonly tileWidth: number
  readonly tileHeight: number
  readonly margin: number
  readonly spacing: number
  /** Those that its file says something about. */
  readonly tiles: readonly {
    readonly id: number
    readonly type: string
    readonly image: string
    readonly properties: TileProperties
  }[]
}

export interface Library {
  readonly templates: readonly ActorGroup[]
  readonly layouts: readonly ActorGroup[]
  /** The style guides that attributes draw from, each with those that it names written in place. */
  readonly guides: readonly { readonly name: string; readonly definition: unknown }[]
}
