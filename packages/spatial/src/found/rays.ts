// Sightlines are taken an octant of directions at a time, mirrored so that all of them head up every axis. Seen along one axis,
// each then has one number: its bearing from the eye, or in an orthographic view its offset. A window is a range of that number
// for each of the three axes. It fits the outline of an axis-aligned box exactly, and needs no clipping by the near plane.
import { createView, tan, type View, writeBasis } from '@farfield/base'
import type { Grid } from './survey'

/** The least and the greatest number in the xy, yz and zx planes. */
export const WINDOW = 6
/** Windows are widened by this where they begin, for rounding. */
const SLACK = 1e-9
/** The near plane's rectangle, cut by an octant's three planes and a window's six. */
const MOST_CORNERS = 16

/** The sightlines of one view. Lengths are in voxels. */
export class Rays {
  isPerspective = true
  /** From the grid's origin. */
  readonly eye = new Float64Array(3)
  /** The view's right, up and back. */
  readonly basis = new Float64Array(9)
  /** The depths between which things show. */
  near = 0.5
  far = 0.5
  /** Points on the screen, which is one voxel ahead in a perspective view, from the eye and mirrored. */
  private corners = new Float64Array(MOST_CORNERS * 3)
  private spare = new Float64Array(MOST_CORNERS * 3)
  private end = 0
  private halfWidth = 0.5
  private halfHeight = 0.5
  /** A normal and an offset. Fields rather than arguments, so that V8 boxes no number. */
  private readonly knife = new Float64Array(4)
  /** How far an orthographic view's sight goes along each axis. */
  readonly heading = new Float64Array(3)

  constructor(private readonly grid: Grid) {
    this.aim(createView())
  }

  aim(view: View): void {
    const { origin, voxelSize } = this.grid
    this.isPerspective = view.projection === 'perspective'
    this.eye[0] = (view.x - origin[0]) / voxelSize
    this.eye[1] = (view.y - origin[1]) / voxelSize
    this.eye[2] = (view.z - origin[2]) / voxelSize
    this.near = (this.isPerspective ? Math.max(view.near, 0) : view.near) / voxelSize
    this.far = view.far / voxelSize
    this.halfHeight = this.isPerspective ? tan(view.fieldOfView / 2) : view.extent / 2 / voxelSize
    this.halfWidth = (this.halfHeight * view.width) / view.height
    writeBasis(view, this.basis)
    for (let axis = 0; axis < 3; axis++) this.heading[axis] = Math.abs(this.basis[6 + axis])
  }

  /** Takes the part of the screen whose sight heads into an octant, which has a bit for each axis that it goes down. */
  select(octant: number): boolean {
    const { basis, knife, isPerspective } = this
    for (let axis = 0; axis < 3; axis++) {
      if (!isPerspective && basis[6 + axis] > 0 !== (((octant >> axis) & 1) === 1)) return false
      for (let corner = 0; corner < 4; corner++) {
        const across = corner === 1 || corner === 2 ? this.halfWidth : -this.halfWidth
        const up = corner >= 2 ? this.halfHeight : -this.halfHeight
        const value = across * basis[axis] + up * basis[3 + axis] - (isPerspective ? basis[6 + axis] : 0)
        this.corners[corner * 3 + axis] = signOf(octant, axis) * value
      }
    }
    this.end = 12
    for (let axis = 0; axis < 3 && isPerspective; axis++) {
      knife.fill(0)
      knife[axis] = 1
      this.cut()
    }
    return this.end > 0
  }

  /** Writes the window around what was selected, and the box around where that sight begins. */
  writeStart(octant: number, window: Float64Array, box: Float64Array): void {
    const { corners, heading, isPerspective, near } = this
    for (let axis = 0; axis < 3; axis++) {
      const next = axis === 2 ? 0 : axis + 1
      window[axis * 2] = box[axis] = Number.POSITIVE_INFINITY
      window[axis * 2 + 1] = box[axis + 3] = Number.NEGATIVE_INFINITY
      for (let at = 0; at < this.end; at += 3) {
        const a = corners[at + axis]
        const b = corners[at + next]
        const number = isPerspective ? (a + b > 0 ? b / (a + b) : 0.5) : b * heading[axis] - a * heading[next]
        window[axis * 2] = Math.min(window[axis * 2], number - SLACK)
        window[axis * 2 + 1] = Math.max(window[axis * 2 + 1], number + SLACK)
        const start = this.eye[axis] + signOf(octant, axis) * (isPerspective ? a * near : a + heading[axis] * near)
        box[axis] = Math.min(box[axis], start)
        box[axis + 3] = Math.max(box[axis + 3], start)
      }
    }
  }

  /** Grows a rectangle on the screen, which goes from −1 to 1, to hold a window. */
  enclose(octant: number, windows: Float64Array, at: number, rectangles: Float64Array, to: number): void {
    const { basis, knife, heading } = this
    this.select(octant)
    for (let side = 0; side < WINDOW; side++) {
      const axis = side >> 1
      const next = axis === 2 ? 0 : axis + 1
      const sign = side & 1 ? -1 : 1
      const limit = windows[at + side]
      knife.fill(0)
      knife[axis] = -sign * (this.isPerspective ? limit : heading[next])
      knife[next] = sign * (this.isPerspective ? 1 - limit : heading[axis])
      knife[3] = SLACK - (this.isPerspective ? 0 : sign * limit)
      this.cut()
    }
    for (let corner = 0; corner < this.end; corner += 3) {
      for (let i = 0; i < 2; i++) {
        let place = 0
        for (let axis = 0; axis < 3; axis++)
          place += signOf(octant, axis) * this.corners[corner + axis] * basis[i * 3 + axis]
        place /= i === 0 ? this.halfWidth : this.halfHeight
        rectangles[to + i] = Math.max(-1, Math.min(rectangles[to + i], place))
        rectangles[to + i + 2] = Math.min(1, Math.max(rectangles[to + i + 2], place))
      }
    }
  }

  private cut(): void {
    const { corners, spare, knife, end } = this
    let kept = 0
    for (let a = end - 3, b = 0; b < end; a = b, b += 3) {
      const before = corners[a] * knife[0] + corners[a + 1] * knife[1] + corners[a + 2] * knife[2] + knife[3]
      const after = corners[b] * knife[0] + corners[b + 1] * knife[1] + corners[b + 2] * knife[2] + knife[3]
      for (let i = 0; i < 3 && before * after < 0; i++)
        spare[kept++] = corners[a + i] + ((corners[b + i] - corners[a + i]) * before) / (before - after)
      for (let i = 0; i < 3 && after >= 0; i++) spare[kept++] = corners[b + i]
    }
    this.corners = spare
    this.spare = corners
    this.end = kept
  }
}

export const signOf = (octant: number, axis: number): number => 1 - 2 * ((octant >> axis) & 1)
