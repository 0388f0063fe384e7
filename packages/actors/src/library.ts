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
}

export interface Library {
  readonly templates: readonly ActorGroup[]
  readonly layouts: readonly ActorGroup[]
  /** The style guides that attributes draw from, each with those that it names written in place. */
  readonly guides: readonly { readonly name: string; readonly definition: unknown }[]
}
