// docs/formats.md describes the file.
import type { Material, Wrap } from '@farfield/base'

/** `FFMC`, as a little-endian word. */
export const MAGIC = 0x434d4646
export const VERSION = 1
export const HASHED_FROM = 12
export const HEADER_BYTES = 20

/** A byte offset from the end of the JSON, and a number of elements. */
export type Span = readonly [number, number]

export interface LevelRecord {
  readonly error?: number
  readonly positions: Span
  readonly normals: Span
  readonly colors?: Span
  readonly uvs?: Span
  readonly indices16?: Span
  readonly indices32?: Span
  readonly parts?: readonly { readonly first: number; readonly count: number; readonly material: number }[]
}

export type ImageRecord = { readonly bytes: Span } & (
  | { readonly mimeType: string }
  | { readonly width: number; readonly height: number }
)

/** Materials, textures and images go by their places in these lists, so that what was shared stays shared. */
export interface Contents {
  readonly levels: readonly LevelRecord[]
  readonly materials: readonly (Omit<Material, 'texture'> & { readonly texture?: number })[]
  readonly textures: readonly { readonly image: number; readonly wrap?: readonly [Wrap, Wrap] }[]
  readonly images: readonly ImageRecord[]
  readonly impostor?: { readonly pixels: number }
}
