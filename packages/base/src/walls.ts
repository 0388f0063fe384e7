/** Two-sided triangles, in metres. They need not be watertight, or wound in any one way. */
export interface Triangles {
  /** An x, a y and a z for each corner. */
  readonly positions: ArrayLike<number>
  /** Three corners for each triangle. */
  readonly indices: ArrayLike<number>
}

/** A door's leaf, where it stands while it is shut. */
export interface Door extends Triangles {
  readonly name: string
  /** Its parts that can be seen through, such as glass or bars. They stop sound while it is shut, and never hide. */
  readonly panes?: Triangles
}

/** The most triangles that walls may have. */
export const MOST_WALL_TRIANGLES = 4_000_000

/** All that blocks sight in a level. Its own triangles always do, and each of its doors does while that is shut. */
export interface Walls extends Triangles {
  /** Each starts open. */
  readonly doors?: readonly Door[]
}

/** Says what one view can't see. It may answer false for a hidden thing, and NaN is never hidden. */
export interface Hider {
  /** Whether the view surely sees none of a sphere. */
  hidesSphere(x: number, y: number, z: number, radius: number): boolean
  /** Whether the view surely sees none of an axis-aligned box. */
  hidesBox(minX: number, minY: number, minZ: number, maxX: number, maxY: number, maxZ: number): boolean
}
