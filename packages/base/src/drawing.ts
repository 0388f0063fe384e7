import type { Points } from './shapes'

/** Triangles, anticlockwise from outside. Each three numbers of `positions`, `normals` and `colors` are a vertex. */
export interface Mesh {
  readonly positions: Float32Array
  readonly normals: Float32Array
  /** Linear red, green and blue. Default white. */
  readonly colors?: Float32Array
  /** Default: every three vertices in turn. */
  readonly indices?: Uint16Array | Uint32Array
}

/** The meshes of one thing, finest first. */
export interface MeshChain {
  readonly levels: readonly Mesh[]
}

/** Columns that place copies of a mesh. Component and table columns fit as they are. */
export interface Instances {
  readonly position: Points
  readonly orientation?: Points & { readonly w: ArrayLike<number> }
  readonly scale?: ArrayLike<number>
  /** sRGB as 0xRRGGBB. It multiplies the mesh's colours. */
  readonly color?: ArrayLike<number>
}

/** Which instances one view draws, and at which level. */
export interface DrawList {
  readonly count: number
  /** Rows of the instances. Default: the first `count`. */
  readonly ids?: ArrayLike<number>
  /** Mesh levels by row. Default 0. */
  readonly levels?: ArrayLike<number>
}
