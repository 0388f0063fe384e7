import { blend } from '../triangle'
import { vertexCountOf, writeFaceNormal } from '../vertices'
import { findSmooth, isFlat } from './level'
import type { Welded } from './weld'

/** What nobody notices: about 8 of an sRGB byte's 255 steps, a quarter of a texel of 2,048, and about 14°. */
const COLOR_TOLERANCE = 0.03
const UV_TOLERANCE = 1 / 8192
const NORMAL_TOLERANCE = 0.25

/** How each point of a mesh looks, as channels: its normal, its colour, its texture coordinates and its part. */
export class Looks {
  readonly width: number
  /** `width` for each vertex. */
  readonly values: Float32Array
  /** Colours are the channels from 3 to this, and texture coordinates those from here to the last, which is the part. */
  readonly firstUv: number
  private readonly isSmooth: Uint8Array
  private readonly face = new Float32Array(3)

  constructor(private readonly welded: Welded) {
    const { normals, colors, uvs, uvs2 } = welded.vertices
    const count = vertexCountOf(welded.vertices)
    const sets = [uvs, uvs2].filter((set) => set !== undefined)
    const colorWidth = (colors?.length ?? 0) / count
    this.firstUv = 3 + colorWidth
    this.width = this.firstUv + 4 * sets.length + 1
    this.isSmooth = findSmooth(welded)
    const values = new Float32Array(this.width * count)
    for (let i = 0, at = 0; i < count; i++) {
      for (let k = 0; k < 3; k++) values[at++] = normals[3 * i + k]
      for (let k = 0; colors && k < colorWidth; k++) values[at++] = colors[colorWidth * i + k]
      for (const set of sets) {
        // With the diagonals too, a slide in any direction shows at least 92% of its length in some channel.
        values[at++] = set[2 * i]
        values[at++] = set[2 * i + 1]
        values[at++] = set[2 * i] + set[2 * i + 1]
        values[at++] = set[2 * i] - set[2 * i + 1]
      }
      values[at++] = welded.partOf[i]
    }
    this.values = values
  }

  /** As the fine mesh has it. */
  read(out: Float64Array, corners: Uint32Array, triangle: number, s: number, t: number): void {
    blend(out, this.values, corners, triangle, s, t)
    const length = Math.sqrt(out[0] * out[0] + out[1] * out[1] + out[2] * out[2]) || 1
    for (let k = 0; k < 3; k++) out[k] /= length
    out[this.width - 1] = this.welded.partOf[corners[3 * triangle]]
  }

  /** Gives a coarse triangle that is flat-shaded the normal that its level will have. */
  flatten(out: Float64Array, corners: Uint32Array, triangle: number): void {
    const at = 3 * triangle
    if (!isFlat(this.isSmooth, corners, at)) return
    writeFaceNormal(this.face, 0, this.welded.vertices.positions, corners[at], corners[at + 1], corners[at + 2])
    for (let k = 0; k < 3; k++) out[k] = this.face[k]
  }

  /** How far a channel of a look can move unnoticed. */
  toleranceOf(channel: number, look: Float64Array): number {
    if (channel < 3) return NORMAL_TOLERANCE
    if (channel >= this.firstUv) return UV_TOLERANCE
    // The eye goes by about the square root of a colour, and a bright channel drowns a dark one.
    const level = Math.max(look[channel], look[3] / 4, look[4] / 4, look[5] / 4, 0)
    return COLOR_TOLERANCE * (2 * Math.sqrt(level) + COLOR_TOLERANCE)
  }

  /** Whether two points differ in more than their normals. */
  differInPaint(a: Float64Array, b: Float64Array): boolean {
    for (let k = 3; k < this.width; k++) if (Math.abs(a[k] - b[k]) > this.toleranceOf(k, a)) return true
    return false
  }
}
