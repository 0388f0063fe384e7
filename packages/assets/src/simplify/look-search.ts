import { foot, nextCorner, toSegment, toTriangle } from '../triangle'
import type { Looks } from './looks'
import type { Seeker, Surface } from './surface'

/** The cosine past which a triangle is the back of something thin, and says nothing about the front. */
const BACK = -0.5

/**
 * Asks whether a mesh has a look near a point. A pixel shows a blend of what is under it, so the look need only lie, in
 * each channel, between two that are there. Demand 2k is that channel k be high enough, and 2k + 1 low enough.
 */
export class LookSearch implements Seeker {
  readonly point = new Float64Array(3)
  /** The normal that the point's vertices had. */
  readonly facing = new Float64Array(3)
  readonly look: Float64Array
  /** The first `unmet` are those that no triangle has met yet. */
  private readonly demands: Uint8Array
  private unmet = 0
  private readonly bounds: Float64Array
  private readonly peaks: Float32Array
  private readonly margins = new Float64Array(3)
  private readonly cut = new Float64Array(6)
  private part = 0
  private square = 0

  constructor(
    private readonly fine: Surface,
    private readonly looks: Looks,
  ) {
    this.look = new Float64Array(looks.width)
    this.peaks = fine.peaksOf(looks.values, looks.width)
    this.bounds = new Float64Array(2 * looks.width)
    this.demands = new Uint8Array(2 * looks.width)
  }

  isWithin(radius: number): boolean {
    const { look, looks, point, fine } = this
    this.part = look[looks.width - 1]
    this.square = radius * radius
    this.unmet = 0
    for (let channel = 0; channel < looks.width - 1; channel++) {
      if (!Number.isFinite(look[channel])) continue
      const tolerance = looks.toleranceOf(channel, look)
      this.bounds[2 * channel] = look[channel] - tolerance
      this.bounds[2 * channel + 1] = -look[channel] - tolerance
      this.demands[this.unmet++] = 2 * channel
      this.demands[this.unmet++] = 2 * channel + 1
    }
    fine.raise(this.square / 4, point[0], point[1], point[2])
    if (!this.visit(fine.nearest)) fine.search(this, point[0], point[1], point[2])
    return this.unmet === 0
  }

  wants(node: number, square: number): boolean {
    const { peaks, demands } = this
    const size = 2 * this.looks.width
    const at = size * node
    if (square > this.square || peaks[at + size - 2] < this.part || peaks[at + size - 1] < -this.part) return false
    for (let i = 0; i < this.unmet; i++) if (peaks[at + demands[i]] >= this.bounds[demands[i]]) return true
    return false
  }

  visit(triangle: number): boolean {
    const { demands, margins, point, fine } = this
    const { values, width } = this.looks
    if (!this.isAlike(triangle) || toTriangle(fine, triangle, point[0], point[1], point[2]) > this.square) return false
    for (let i = this.unmet - 1; i >= 0; i--) {
      const demand = demands[i]
      for (let k = 0; k < 3; k++) {
        const value = values[width * fine.corners[3 * triangle + k] + (demand >> 1)]
        margins[k] = (demand & 1 ? -value : value) - this.bounds[demand]
      }
      if (margins[0] < 0 && margins[1] < 0 && margins[2] < 0) continue
      const atFoot = margins[0] + foot[0] * (margins[1] - margins[0]) + foot[1] * (margins[2] - margins[0])
      if (!(atFoot < 0) || this.toCut(triangle) <= this.square) demands[i] = demands[--this.unmet]
    }
    return this.unmet === 0
  }

  /** Whether a triangle is of the point's part, and on its side. */
  private isAlike(triangle: number): boolean {
    const { values, width } = this.looks
    const { facing } = this
    const at = width * this.fine.corners[3 * triangle]
    const cosine = values[at] * facing[0] + values[at + 1] * facing[1] + values[at + 2] * facing[2]
    return values[at + width - 1] === this.part && !(cosine < BACK)
  }

  /** The squared distance to the line across a triangle at which its corners' margins come to 0. */
  private toCut(triangle: number): number {
    const { margins, cut, point } = this
    const { positions: p, corners } = this.fine
    let ends = 0
    for (let k = 0; k < 3; k++) {
      const next = nextCorner(k)
      if (margins[k] < 0 === margins[next] < 0) continue
      const share = margins[k] / (margins[k] - margins[next])
      const a = 3 * corners[3 * triangle + k]
      const b = 3 * corners[3 * triangle + next]
      for (let axis = 0; axis < 3; axis++) cut[ends++] = p[a + axis] + share * (p[b + axis] - p[a + axis])
    }
    return toSegment(
      point[0] - cut[0],
      point[1] - cut[1],
      point[2] - cut[2],
      cut[3] - cut[0],
      cut[4] - cut[1],
      cut[5] - cut[2],
    )
  }
}
