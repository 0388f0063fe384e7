import type { Arena, Hider, Point, Rotation, Spheres, Triangles, View } from '@farfield/base'

export interface OccluderOptions {
  /** About how many pixels the depth buffer has. They are laid out in the shape of each view. Default 36,864: 256 × 144. */
  pixels?: number
  /** The arena to allocate from. Default: one of its own, of 256 MiB. */
  arena?: Arena
}

export interface Pose extends Point, Rotation {
  scale: number
}

/** Triangles that move as one. Change its fields freely. */
export interface Obstacle extends Pose {
  /** Whether it hides anything now. */
  isSolid: boolean
  /** Takes it out of the occluder for good. */
  remove(): void
}

/** The last view's depth buffer, in rows from the top. */
export interface DepthPicture {
  readonly width: number
  readonly height: number
  /** For each corner of a pixel, the metres from the view's plane to the nearest triangle, or infinity. */
  readonly metres: Float32Array
}

/** Finds what triangles hide, by drawing them into a small depth buffer. As a `Hider`, it answers for the last view drawn. */
export interface Occluder extends Hider {
  readonly arena: Arena
  /** How many spheres the last `cull` was given, how many of them were in the frustum, and how many it listed. */
  readonly tally: { readonly spheres: number; readonly inView: number; readonly shown: number }
  /** Draws the view, and writes the rows below `count` that it may see, in rising order. Returns how many, even if `out` is short. */
  cull(view: View, spheres: Spheres, count: number, out: Uint32Array): number
  /** Draws a view, for `hidesSphere` and `hidesBox` to answer about. */
  draw(view: View): void
  /**
   * Whether a sphere is hidden from a point, whichever way one looks from there. It keeps the last view's picture. It draws what
   * it needs for each new point, and keeps that for the last eight.
   */
  hidesFrom(eye: Point, x: number, y: number, z: number, radius: number): boolean
  /**
   * The metres from `from` to the first triangle on the straight line to `to`, or infinity if the line is clear. It draws
   * nothing, so it suits many eyes that each ask about a few points.
   */
  castRay(from: Point, to: Point): number
  /** Adds triangles that can move, or come and go, such as a lorry's or a chunk's. Obstacles of one `mesh` share its memory. */
  add(mesh: Triangles, pose?: Partial<Pose>): Obstacle
  /** Doors start open. */
  setDoorOpen(name: string, isOpen: boolean): void
  /** Gives the last view's depths, for a debugging display. */
  picture(): DepthPicture
  /** Gives its memory back to the arena. */
  dispose(): void
}
