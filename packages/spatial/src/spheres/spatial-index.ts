import type { Arena, Hider, Spheres, View } from '@farfield/base'

/** What an octree and a grid both take. */
export interface IndexOptions {
  /** Ids are below this. At most 16,777,216. */
  capacity: number
  /** For 2D games: the third coordinate of every sphere, point and direction counts as 0. */
  plane?: 'xy' | 'xz'
  /** The arena to allocate from. Default: one of its own. */
  arena?: Arena
}

export interface GridOptions extends IndexOptions {
  /** About twice the usual query radius works best. */
  cellSize: number
}

/**
 * Spheres by id, with no world bounds. A query writes ids into `out` and returns how many matched, even if `out` is
 * too short. Touching counts. Unless a query says otherwise, the order of its ids depends on earlier calls.
 */
export interface SpatialIndex {
  readonly arena: Arena
  readonly capacity: number
  /** How many spheres it holds. */
  readonly count: number
  /** Inserts or moves a sphere. */
  set(id: number, x: number, y: number, z: number, radius: number): void
  /** Returns whether it was there. */
  delete(id: number): boolean
  has(id: number): boolean
  /** Replaces the contents with the first `count` rows of the columns, or with the `count` rows that `ids` lists. */
  build(spheres: Spheres, count: number, ids?: ArrayLike<number>): void
  /** The spheres that touch a sphere. */
  withinRadius(x: number, y: number, z: number, radius: number, out: Uint32Array): number
  /** The spheres that touch an axis-aligned box. */
  withinBox(
    minX: number,
    minY: number,
    minZ: number,
    maxX: number,
    maxY: number,
    maxZ: number,
    out: Uint32Array,
  ): number
  /** The spheres that reach inside all six planes of the view's frustum, less those that `hider` hides from it. */
  withinView(view: View, out: Uint32Array, hider?: Hider): number
  /** The spheres that the ray meets within `length` metres, in the order that it enters them. */
  alongRay(
    x: number,
    y: number,
    z: number,
    towardX: number,
    towardY: number,
    towardZ: number,
    length: number,
    out: Uint32Array,
  ): number
  /** The `k` nearest by centre, nearest first. Of two as near, the lower id comes first. */
  nearest(x: number, y: number, z: number, k: number, out: Uint32Array): number
  /** Writes two ids, the lower first, for each two spheres at most `gap` apart. Returns how many pairs there are. */
  closePairs(gap: number, out: Uint32Array): number
  /** A buffer for `loadIndex`, which can be stored or transferred to a worker. */
  save(): ArrayBuffer
  /** Gives its memory back to the arena. */
  dispose(): void
}

/** An index of uniform cells, which is the quickest to rebuild. */
export interface Grid extends SpatialIndex {
  readonly cellSize: number
  /** The cell that a coordinate is in, along any axis. */
  cellOf(coordinate: number): number
}
