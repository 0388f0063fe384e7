import { pow } from '@farfield/base'

/** The numbers of a paint: the linear red, green and blue that an instance's colour multiplies, and those that it doesn't. */
export const PAINT = 6

/** Indexed triangles whose whole look is in their vertices. */
export interface Surface {
  readonly positions: Float32Array
  readonly normals: Float32Array
  /** A paint for each vertex. */
  readonly colors: Float32Array
  readonly indices: Uint32Array
}

/** By sRGB byte. */
export const LINEAR = /* @__PURE__ */ Float32Array.from({ length: 256 }, (_, byte) =>
  byte <= 10 ? byte / 255 / 12.92 : pow((byte / 255 + 0.055) / 1.055, 2.4),
)
