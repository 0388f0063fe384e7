// The words that a depth buffer hands its kernel or its twin. raster.as.ts has the same offsets, in bytes.
//
// A corner becomes X, Y and Z, where Z is metres ahead and a sample's column is X / Z, or X in an orthographic view. A sample holds
// a nearness, 1 / Z or −Z, which is linear across a triangle on the screen. Samples lie in bands of four rows, a column at a time.

/** The eye among a tree's corners, and then three rows of four that turn an offset from it into X, Y and Z. */
export const EYE = 0
export const ROW_X = 3
export const ROW_Y = 7
export const ROW_Z = 11
export const NEAR = 15
/** The nearness of the near plane. */
export const NEAREST = 16
export const LAST_COLUMN = 17
export const LAST_ROW = 18
/** How far f32 may misplace X or Y, and Z, for each unit of a corner's offset. */
export const DOUBT_ACROSS = 19
export const DOUBT_AHEAD = 20
/** The metres between samples, one metre ahead. */
export const PITCH_X = 21
export const PITCH_Y = 22
/** The centre of the sphere being tested, in view space, its radius squared, and the nearness of its front. */
export const SPHERE = 23
export const REACH = 26
export const FRONT = 27
export const FRAME_WORDS = 28

/** Draws into one buffer, and tests against it. */
export interface Raster {
  draw(tree: Float32Array, links: Int32Array): void
  /** Whether any of these samples sees to the sphere. */
  shows(left: number, right: number, top: number, bottom: number): boolean
}

export interface Canvas {
  readonly frame: Float32Array
  samples: Float32Array
  columns: number
  isPerspective: boolean
}
