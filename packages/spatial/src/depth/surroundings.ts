import { createView, type Lease, type Point } from '@farfield/base'
import { DepthBuffer } from './depth-buffer'
import type { Obstacles } from './obstacles'

const HALF = Math.SQRT1_2
/** Views along +x, −x, +y, −y, +z and −z. */
const TURNS = [
  { qy: -HALF, qw: HALF },
  { qy: HALF, qw: HALF },
  { qx: HALF, qw: HALF },
  { qx: -HALF, qw: HALF },
  { qy: 1, qw: 0 },
  { qw: 1 },
]
/** Short, so that a wall still hides from someone who leans on it. */
const NEAR = 0.01

/** What is hidden all round a point: six square views, each drawn when something in it is first asked about. */
export class Surroundings {
  private readonly faces
  private readonly eye = { x: Number.NaN, y: Number.NaN, z: Number.NaN }
  private readonly offset = new Float64Array(3)
  private changes = 0
  /** A bit for each face that is up to date. */
  private drawn = 0

  constructor(
    lease: Lease,
    pixels: number,
    private readonly obstacles: Obstacles,
  ) {
    const lens = { fieldOfView: Math.PI / 2, width: 1, height: 1, near: NEAR, far: Infinity }
    this.faces = TURNS.map((turn) => ({
      view: createView({ ...lens, ...turn }),
      buffer: new DepthBuffer(lease, pixels),
    }))
  }

  hides(from: Point, x: number, y: number, z: number, radius: number): boolean {
    const { eye, offset, obstacles } = this
    offset[0] = x - from.x
    offset[1] = y - from.y
    offset[2] = z - from.z
    const distance = Math.sqrt(offset[0] * offset[0] + offset[1] * offset[1] + offset[2] * offset[2])
    if (!(radius >= 0 && distance > radius + 2 * NEAR && distance < Infinity)) return false
    if (from.x !== eye.x || from.y !== eye.y || from.z !== eye.z || obstacles.changes !== this.changes) {
      eye.x = from.x
      eye.y = from.y
      eye.z = from.z
      this.changes = obstacles.changes
      this.drawn = 0
    }
    for (let face = 0; face < 6; face++) {
      const axis = face >> 1
      const aside = Math.max(Math.abs(offset[(axis + 1) % 3]), Math.abs(offset[(axis + 2) % 3]))
      if ((face & 1 ? -offset[axis] : offset[axis]) - aside < -Math.SQRT2 * radius) continue
      const { view, buffer } = this.faces[face]
      if (!(this.drawn & (1 << face))) {
        view.x = eye.x
        view.y = eye.y
        view.z = eye.z
        buffer.draw(view, obstacles.bodies)
        this.drawn |= 1 << face
      }
      if (!buffer.hidesSphere(x, y, z, radius)) return false
    }
    return true
  }
}
