// What files resolve to. It is plain data, so a game can ship it without the parsers.
import type { FileSpan } from './problems'

export type AttributeType = 'float' | 'int' | 'bool' | 'string' | 'enum' | 'vec2' | 'vec3' | 'vec4' | 'color' | 'ref'

/** A colour is `#rrggbb`. A reference is an actor's whole id, or null. */
export type AttributeValue = number | boolean | string | readonly number[] | null

export type Vector = readonly [number, number, number]

/** What an attribute may hold. */
export interface Kind {
  /** The type that the files state, or else one that is guessed from the value. */
  readonly type: AttributeType
  /** The least value that the files allow. */
  readonly min?: number
  /** The greatest value that the files allow. */
  readonly max?: number
  /** The options of an `enum`. */
  readonly options?: readonly string[]
}

/** Which layer last said something. `override` is the actor's own entry in its layout. */
export type Origin = 'template' | 'sweep' | 'override'

/** One value of an actor's component, with its type, its range and where it came from. */
export interface Attribute extends Kind {
  /** The attribute's name in the files. */
  readonly name: string
  /** The value after every layer has applied. */
  readonly value: AttributeValue
  /** The value as written. Set only if no file states the type, so that `type` is a guess. */
  readonly text?: string
  /** The style guide's field that it draws from, such as `orc.height`. */
  readonly guide?: string
  /** What sweeps multiply a drawn value by. */
  readonly factor?: number
  /** The layer that gave the value. */
  readonly origin: Origin
  /** The template whose text gave the value, or for an override the value that it hides. */
  readonly template?: string
  /** For an override, what the attribute would be without it. Absent if it would not exist. */
  readonly inherited?: Attribute
  /** The entry that gave the value. */
  readonly at: FileSpan
}

/** One component of an actor, as the files describe it. */
export interface ActorComponent {
  /** The component's name in the files. */
  readonly name: string
  /** Its attributes, whether or not the game has fields for them. */
  readonly attributes: readonly Attribute[]
  /** The layer that added the component. */
  readonly origin: Origin
  /** Its entry in that layer. */
  readonly at: FileSpan
  /** Its attributes are free-form, so none is unknown. */
  readonly isOpen?: boolean
}

/** Where an actor is, in its parent's frame. */
export interface Placement {
  /** X, Y and Z, in metres. */
  readonly position: Vector
  /** Yaw, pitch and roll, in degrees. */
  readonly rotation: Vector
  /** One number above 0. */
  readonly scale: number
}

/** One actor as the files describe it, with its templates, sweeps and overrides applied. */
export interface Actor extends Placement {
  /** A child's is its parent's, a slash and its own: `north/torch`. A template's root has the empty id. */
  readonly id: string
  /** The whole id of its parent, if it is a child. */
  readonly parent: string | null
  /** The name of the template that it is made from, if any. */
  readonly template: string | null
  /** Its own tags and those that it inherits. */
  readonly tags: readonly string[]
  /** Its components, whether or not the game has them. */
  readonly components: readonly ActorComponent[]
  /** Its entry in the layout, or in a template if the layout has none. */
  readonly at: FileSpan
}

/** A template or a layout, with every actor written out. Parents come before their children. */
export interface ActorGroup {
  /** A template's name, or a layout's file name without the folder and the extension. */
  readonly name: string
  /** The file that defines it. */
  readonly file: string
  /** Its actors, with parents before their children. */
  readonly actors: readonly Actor[]
  /** Only for a map from Tiled that has tile layers. */
  readonly map?: TileMap
}

/** Custom properties, with the names and values that an object's `Properties` would have. */
export type TileProperties = Readonly<Record<string, AttributeValue>>

/** The tile layers and tilesets of a Tiled map, as plain data. */
export interface TileMap {
  /** `orthogonal`, `isometric`, `oblique`, `staggered` or `hexagonal`. */
  readonly orientation: string
  /** `x` or `y`. It is empty unless the map is staggered or hexagonal. */
  readonly staggerAxis: string
  /** `odd` or `even`. It is empty unless the map is staggered or hexagonal. */
  readonly staggerIndex: string
  /** The width of a tile, in pixels. */
  readonly tileWidth: number
  /** The height of a tile, in pixels. */
  readonly tileHeight: number
  /** The first tile that the layers cover, as `createTiling` takes it. Tiled's y is z. */
  readonly min: { readonly x: number; readonly z: number }
  /** How many tiles the layers cover each way. */
  readonly size: { readonly x: number; readonly z: number }
  /** The map's custom properties. */
  readonly properties: TileProperties
  /** The tilesets, by rising `firstGid`. */
  readonly tilesets: readonly Tileset[]
  /** The tile layers, from the lowest to the topmost. */
  readonly layers: readonly TileLayer[]
}

/** One tile layer of a Tiled map. Its offset, opacity and visibility have those of its groups applied. */
export interface TileLayer {
  /** The layer's name in Tiled. */
  readonly name: string
  /** The layer's class in Tiled. */
  readonly type: string
  /** How far the layer is moved, in pixels. */
  readonly offset: { readonly x: number; readonly y: number }
  /** From 0 for clear to 1 for opaque. */
  readonly opacity: number
  /** Whether Tiled shows the layer. */
  readonly isVisible: boolean
  /** The layer's custom properties. */
  readonly properties: TileProperties
  /** The tiles, which `tileFieldOf` reads. */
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

/** One tileset of a Tiled map. */
export interface Tileset {
  /** The tileset's name in Tiled. */
  readonly name: string
  /** The global id of its tile 0. */
  readonly firstGid: number
  /** A path from the map's folder. It is empty if each tile has its own image. */
  readonly image: string
  /** How many tiles are in a row of the image. */
  readonly columns: number
  /** The width of a tile, in pixels. */
  readonly tileWidth: number
  /** The height of a tile, in pixels. */
  readonly tileHeight: number
  /** The pixels around the tiles in the image. */
  readonly margin: number
  /** The pixels between the tiles in the image. */
  readonly spacing: number
  /** The tiles that the tileset's file says something about. */
  readonly tiles: readonly {
    readonly id: number
    readonly type: string
    readonly image: string
    readonly properties: TileProperties
  }[]
}

/** A set of actor files, resolved to plain data. It knows nothing of a game's code. */
export interface Library {
  /** Every template, with its children written out. */
  readonly templates: readonly ActorGroup[]
  /** Every layout, with its actors written out. */
  readonly layouts: readonly ActorGroup[]
  /** The style guides that attributes draw from, each with those that it names written in place. */
  readonly guides: readonly { readonly name: string; readonly definition: unknown }[]
}
