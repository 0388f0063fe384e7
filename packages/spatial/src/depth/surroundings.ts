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

/** A rule that looks round corners asks about several points in turn. */
const KEPT_POINTS = 8

/** Six square views from one point, each drawn when something in it is first asked about. */
class Lookout {
  readonly eye = new Float64Array(3)
  /** A bit for each face that is up to date. */
  drawn = 0
  readonly faces: DepthBuffer[]

  constructor(lease: Lease, pixels: number) {
    this.faces = TURNS.map(() => new DepthBuffer(lease, pixels))
  }
}

/** What is hidden all round a point. */
export class Surroundings {
  private readonly views = TURNS.map((turn) =>
    createView({ ...turn, fieldOfView: Math.PI / 2, width: 1, height: 1, near: NEAR, far: Infinity }),
  )
  /** The one that was used last comes first. */
  private readonly lookouts: Lookout[] = []
  private readonly eye = new Float64Array(3)
  private readonly sphere = new Float64Array(4)
  private changes = 0

  constructor(
    private readonly lease: Lease,
    private readonly pixels: number,
    private readonly obstacles: Obstacles,
  ) {}

  hides(from: Point, x: number, y: number, z: number, radius: number): boolean {
    const { eye, sphere } = this
    eye[0] = from.x
    eye[1] = from.y
    eye[2] = from.z
    sphere[0] = x - eye[0]
    sphere[1] = y - eye[1]
    sphere[2] = z - eye[2]
    sphere[3] = radius
    return this.hidesOwnSphere()
  }

  private hidesOwnSphere(): boolean {
    const { eye, sphere } = this
    const distance = Math.sqrt(sphere[0] * sphere[0] + sphere[1] * sphere[1] + sphere[2] * sphere[2])
    if (!(sphere[3] >= 0 && distance > sphere[3] + 2 * NEAR && distance < Infinity)) return false
    const lookout = this.lookout()
    for (let face = 0; face < 6; face++) {
      const axis = face >> 1
      const aside = Math.max(Math.abs(sphere[(axis + 1) % 3]), Math.abs(sphere[(axis + 2) % 3]))
      if ((face & 1 ? -sphere[axis] : sphere[axis]) - aside < -Math.SQRT2 * sphere[3]) continue
      const buffer = lookout.faces[face]
      if (!(lookout.drawn & (1 << face))) {
        const view = this.views[face]
        view.x = eye[0]
        view.y = eye[1]
        view.z = eye[2]
        buffer.draw(view, this.obstacles.bodies)
        lookout.drawn |= 1 << face
      }
      for (let at = 0; at < 4; at++) buffer.sphere[at] = sphere[at]
      if (!buffer.hidesOwnSphere()) return false
    }
    return true
  }

  private lookout(): Lookout {
    const { eye, lookouts, obstacles } = this
    if (obstacles.changes !== this.changes) for (let at = 0; at < lookouts.length; at++) lookouts[at].drawn = 0
    this.changes = obstacles.changes
    let at = 0
    for (; at < lookouts.length; at++) {
      const kept = lookouts[at].eye
      if (kept[0] === eye[0] && kept[1] === eye[1] && kept[2] === eye[2]) break
    }
    if (at === lookouts.length) {
      if (at < KEPT_POINTS) lookouts.push(new Lookout(this.lease, this.pixels))
      else at--
      lookouts[at].eye.set(eye)
      lookouts[at].drawn = 0
    }
    const lookout = lookouts[at]
    for (; at > 0; at--) lookouts[at] = lookouts[at - 1]
    lookouts[0] = lookout
    return lookout
  }
}
