import {
  type Hider,
  type Lease,
  pixelsPerMetre,
  type Spheres,
  type View,
  writeBasis,
  writeFrustum,
} from '@farfield/base'
import {
  type Canvas,
  DOUBT_ACROSS,
  DOUBT_AHEAD,
  EYE,
  FRAME_WORDS,
  FRONT,
  LAST_COLUMN,
  LAST_ROW,
  NEAR,
  NEAREST,
  PITCH_X,
  PITCH_Y,
  type Raster,
  REACH,
  ROW_X,
  SPHERE,
} from './frame'
import { type Body, settle } from './obstacles'
import type { DepthPicture } from './occluder'
import { ScalarRaster } from './raster'
import wasm from './raster.as?wasm'
import { MOST_WAITING } from './triangle-tree'

/** Well above what the few f32 steps from a corner to a plane can lose, as a share of the corner's offset. */
const DOUBT = 5e-7
const LEAST_NEAR = 1e-4
/** Obstacles are drawn roughly from the front, in this many bands of distance. */
const RANKS = 64

function createRaster(lease: Lease, canvas: Canvas): Raster {
  const kernel = lease.arena.link<Record<'draw' | 'shows', (...args: number[]) => number>>(wasm)
  if (!kernel) return new ScalarRaster(canvas)
  const scratch = lease.allocate(Float32Array, 120 + 8 * MOST_WAITING).byteOffset
  const frame = canvas.frame.byteOffset
  return {
    draw(tree) {
      kernel.draw(tree.byteOffset, frame, canvas.samples.byteOffset, canvas.columns, scratch, +canvas.isPerspective)
    },
    shows: (left, right, top, bottom) =>
      kernel.shows(frame, canvas.samples.byteOffset, canvas.columns, +canvas.isPerspective, left, right, top, bottom) >
      0,
  }
}

/**
 * One view's depths, sampled at the corners of its pixels. A thing is hidden only if all four corners of each pixel that it touches
 * hide it, so that an edge which shows by a hair counts, and so does a slit one pixel wide at any angle.
 */
export class DepthBuffer implements Canvas, Hider {
  readonly frame: Float32Array
  samples: Float32Array
  columns = 0
  rows = 0
  isPerspective = true
  private readonly raster: Raster
  private readonly planes = new Float64Array(24)
  /** Where the view's right, down and ahead point. */
  private readonly axes = new Float64Array(9)
  private readonly eye = new Float64Array(3)
  /** The samples in a metre, across and down, one metre ahead. */
  private readonly focus = new Float64Array(2)
  /** The sphere being tested, from the eye. Methods pass it here, since V8 boxes the numbers of a call that it doesn't inline. */
  readonly sphere = new Float64Array(4)
  /** What narrowing the eye to f32 moved it by. */
  private readonly rest = new Float64Array(3)
  /** The least and most column, and row, that it touches. */
  private readonly span = new Float64Array(4)
  private farthest = 0
  private readonly ranks = Array.from({ length: RANKS }, () => ({ count: 0, bodies: [] as (Body | null)[] }))

  constructor(
    private readonly lease: Lease,
    private readonly pixels: number,
  ) {
    this.frame = lease.allocate(Float32Array, FRAME_WORDS)
    this.samples = lease.allocate(Float32Array, 0)
    this.raster = createRaster(lease, this)
  }

  /** Leaves the last picture as it was if the view or an obstacle is refused. */
  draw(view: View, bodies: ReadonlySet<Body>): void {
    bodies.forEach(settleIfStale)
    this.aim(view)
    bodies.forEach(this.rank, this)
    for (let at = 0; at < RANKS; at++) {
      const rank = this.ranks[at]
      for (let i = 0; i < rank.count; i++) {
        this.drawBody(rank.bodies[i] as Body)
        rank.bodies[i] = null
      }
      rank.count = 0
    }
  }

  private aim(view: View): void {
    const { frame, axes, focus, pixels } = this
    writeFrustum(view, this.planes)
    const width = Math.min(Math.max(Math.round(Math.sqrt((pixels * view.width) / view.height)), 4), pixels >> 2)
    const height = Math.round(pixels / width)
    const length = (width + 1) * ((height + 4) & ~3)
    this.samples = this.lease.ensure(this.samples, length)
    this.columns = width + 1
    this.rows = height + 1
    this.isPerspective = view.projection === 'perspective'
    writeBasis(view, axes)
    for (let at = 3; at < 9; at++) axes[at] = -axes[at]
    this.eye[0] = view.x
    this.eye[1] = view.y
    this.eye[2] = view.z
    const perMetre = pixelsPerMetre(view)
    focus[0] = (perMetre * width) / view.width
    focus[1] = (perMetre * height) / view.height
    frame[NEAR] = this.isPerspective ? Math.max(view.near, LEAST_NEAR) : view.near
    frame[NEAREST] = this.isPerspective ? 1 / frame[NEAR] : -frame[NEAR]
    frame[LAST_COLUMN] = width
    frame[LAST_ROW] = height
    frame[PITCH_X] = 1 / focus[0]
    frame[PITCH_Y] = 1 / focus[1]
    this.farthest = Math.fround(this.isPerspective ? 1 / Math.max(view.far, LEAST_NEAR) : -view.far)
    this.samples.fill(this.farthest, 0, length)
  }

  private rank(body: Body): void {
    const { eye, axes, sphere } = this
    for (let axis = 0; axis < 3; axis++) sphere[axis] = body.sphere[axis] - eye[axis]
    sphere[3] = body.sphere[3]
    if (!body.isSolid || !this.isInFrustum()) return
    const ahead = Math.max(
      0,
      sphere[0] * axes[6] + sphere[1] * axes[7] + sphere[2] * axes[8] - sphere[3] - this.frame[NEAR],
    )
    const rank = this.ranks[Math.min(RANKS - 1, Math.sqrt(ahead)) | 0]
    rank.bodies[rank.count++] = body
  }

  private isInFrustum(): boolean {
    const { planes, sphere } = this
    for (let at = 0; at < 24; at += 4) {
      if (
        planes[at] * sphere[0] + planes[at + 1] * sphere[1] + planes[at + 2] * sphere[2] + planes[at + 3] + sphere[3] <
        0
      )
        return false
    }
    return true
  }

  private drawBody(body: Body): void {
    const { frame, eye, axes, focus, rest } = this
    const { basis, scale, shape } = body
    const x = eye[0] - body.x
    const y = eye[1] - body.y
    const z = eye[2] - body.z
    for (let axis = 0; axis < 3; axis++) {
      const origin = axis === 0 ? shape.origin.x : axis === 1 ? shape.origin.y : shape.origin.z
      const exact = (x * basis[3 * axis] + y * basis[3 * axis + 1] + z * basis[3 * axis + 2]) / scale - origin
      frame[EYE + axis] = exact
      rest[axis] = frame[EYE + axis] - exact
    }
    for (let row = 0; row < 3; row++) {
      const middle = row < 2 ? frame[LAST_COLUMN + row] / 2 : 0
      const own = row < 2 ? focus[row] : 1
      const lean = this.isPerspective ? middle : 0
      let offset = middle - lean
      for (let axis = 0; axis < 3; axis++) {
        let factor = 0
        for (let i = 0; i < 3; i++)
          factor += scale * (own * axes[3 * row + i] + lean * axes[6 + i]) * basis[3 * axis + i]
        frame[ROW_X + 4 * row + axis] = factor
        offset += factor * rest[axis]
      }
      frame[ROW_X + 4 * row + 3] = offset
    }
    const lean = this.isPerspective ? Math.max(this.columns, this.rows) / 2 : 0
    frame[DOUBT_ACROSS] = DOUBT * scale * (Math.max(focus[0], focus[1]) + lean)
    frame[DOUBT_AHEAD] = DOUBT * scale
    this.raster.draw(shape.words, shape.links)
  }

  hidesSphere(x: number, y: number, z: number, radius: number): boolean {
    const { sphere, eye } = this
    sphere[0] = x - eye[0]
    sphere[1] = y - eye[1]
    sphere[2] = z - eye[2]
    sphere[3] = radius
    return this.hidesOwnSphere()
  }

  /** Writes those of the first `count` of `rows` that it doesn't hide, and returns how many. */
  sift({ x, y, z, radius }: Spheres, rows: Uint32Array, count: number, out: Uint32Array): number {
    const { sphere, eye } = this
    let shown = 0
    for (let at = 0; at < count; at++) {
      const row = rows[at]
      sphere[0] = x[row] - eye[0]
      sphere[1] = y[row] - eye[1]
      sphere[2] = z[row] - eye[2]
      if (typeof radius === 'number') sphere[3] = radius
      else sphere[3] = radius[row]
      if (this.hidesOwnSphere()) continue
      if (shown < out.length) out[shown] = row
      shown++
    }
    return shown
  }

  hidesOwnSphere(): boolean {
    const { sphere, axes, frame, focus, span } = this
    const x = sphere[0]
    const y = sphere[1]
    const z = sphere[2]
    const radius = sphere[3]
    if (this.columns === 0 || !(radius >= 0) || !Number.isFinite(x + y + z + radius)) return false
    if (!this.isInFrustum()) return true
    const ahead = x * axes[6] + y * axes[7] + z * axes[8]
    for (let axis = 0; axis < 2; axis++) {
      const aside = x * axes[3 * axis] + y * axes[3 * axis + 1] + z * axes[3 * axis + 2]
      let low = aside - radius
      let high = aside + radius
      if (this.isPerspective) {
        // The slopes of the two tangents from the eye. One that points back leaves its side without a bound.
        const tangent = Math.sqrt(aside * aside + ahead * ahead - radius * radius)
        const before = ahead * tangent + aside * radius
        const after = ahead * tangent - aside * radius
        low = before > 0 ? (aside * tangent - ahead * radius) / before : -Infinity
        high = after > 0 ? (aside * tangent + ahead * radius) / after : Infinity
      }
      span[2 * axis] = low * focus[axis] + frame[LAST_COLUMN + axis] / 2
      span[2 * axis + 1] = high * focus[axis] + frame[LAST_COLUMN + axis] / 2
      frame[SPHERE + axis] = aside
    }
    // A corner of a pixel is at most its diagonal from any point in it.
    const diagonal = Math.sqrt(frame[PITCH_X] * frame[PITCH_X] + frame[PITCH_Y] * frame[PITCH_Y])
    const reach = radius + diagonal * (this.isPerspective ? ahead + radius : 1) + DOUBT * Math.abs(ahead)
    frame[SPHERE + 2] = ahead
    frame[REACH] = reach * reach
    sphere[2] = ahead - radius
    return !this.showsSpan()
  }

  hidesBox(minX: number, minY: number, minZ: number, maxX: number, maxY: number, maxZ: number): boolean {
    const { eye, axes, frame, focus, span, planes } = this
    const hx = (maxX - minX) / 2
    const hy = (maxY - minY) / 2
    const hz = (maxZ - minZ) / 2
    const x = minX + hx - eye[0]
    const y = minY + hy - eye[1]
    const z = minZ + hz - eye[2]
    if (this.columns === 0 || !(hx >= 0 && hy >= 0 && hz >= 0) || !Number.isFinite(x + y + z)) return false
    for (let at = 0; at < 24; at += 4) {
      const reach = Math.abs(planes[at]) * hx + Math.abs(planes[at + 1]) * hy + Math.abs(planes[at + 2]) * hz
      if (planes[at] * x + planes[at + 1] * y + planes[at + 2] * z + planes[at + 3] + reach < 0) return true
    }
    let front = Infinity
    span[0] = span[2] = Infinity
    span[1] = span[3] = -Infinity
    for (let corner = 0; corner < 8; corner++) {
      const px = corner & 1 ? x + hx : x - hx
      const py = corner & 2 ? y + hy : y - hy
      const pz = corner & 4 ? z + hz : z - hz
      const ahead = px * axes[6] + py * axes[7] + pz * axes[8]
      if (ahead < frame[NEAR]) return false
      if (ahead < front) front = ahead
      for (let axis = 0; axis < 2; axis++) {
        const aside = px * axes[3 * axis] + py * axes[3 * axis + 1] + pz * axes[3 * axis + 2]
        const sample = (this.isPerspective ? aside / ahead : aside) * focus[axis] + frame[LAST_COLUMN + axis] / 2
        if (sample < span[2 * axis]) span[2 * axis] = sample
        if (sample > span[2 * axis + 1]) span[2 * axis + 1] = sample
      }
    }
    frame[REACH] = Infinity
    this.sphere[2] = front
    return !this.showsSpan()
  }

  /** `sphere[2]` holds the metres to the front of what is tested. */
  private showsSpan(): boolean {
    const { frame, span, columns, rows } = this
    const front = this.sphere[2] - DOUBT * Math.abs(this.sphere[2])
    frame[FRONT] = this.isPerspective ? 1 / Math.max(front, 0) : -front
    const left = Math.floor(Math.min(Math.max(span[0], 0), columns - 1)) | 0
    const right = Math.ceil(Math.min(Math.max(span[1], 0), columns - 1)) | 0
    const top = Math.floor(Math.min(Math.max(span[2], 0), rows - 1)) | 0
    const bottom = Math.ceil(Math.min(Math.max(span[3], 0), rows - 1)) | 0
    return this.raster.shows(left, right, top, bottom)
  }

  picture(): DepthPicture {
    const { columns: width, rows: height, samples } = this
    const metres = new Float32Array(width * height)
    for (let row = 0; row < height; row++) {
      for (let column = 0; column < width; column++) {
        const nearness = samples[(row & ~3) * width + (row & 3) + 4 * column]
        const ahead = this.isPerspective ? 1 / nearness : -nearness
        metres[row * width + column] = nearness > this.farthest ? ahead : Infinity
      }
    }
    return { width, height, metres }
  }
}

function settleIfStale(body: Body): void {
  if (body.isStale) settle(body)
}
