import { type Point, type Rotation, setRotation } from '@farfield/base'
import { along, dot, turned } from '../../shared/vectors'

/** Where an actor stands. The angles are in radians. */
export interface Pose extends Point {
  yaw: number
  pitch: number
  roll: number
  scale: number
}

export interface Frame extends Point, Rotation {
  scale: number
}

/** One mesh of an actor, or of one of its children, in the actor's own frame. */
export interface Piece {
  readonly mesh: string
  readonly frame: Frame
  readonly size: Point
  readonly color: number
}

/** All that the view knows of an actor. */
export interface Figure {
  readonly id: string
  readonly pose: Pose
  readonly pieces: readonly Piece[]
  /** The ids of the actors that it refers to. */
  readonly links: readonly string[]
}

export const AT_ORIGIN: Pose = { x: 0, y: 0, z: 0, yaw: 0, pitch: 0, roll: 0, scale: 1 }

export function frameOf({ x, y, z, yaw, pitch, roll, scale }: Pose): Frame {
  const frame = { x, y, z, qx: 0, qy: 0, qz: 0, qw: 1, scale }
  setRotation(frame, yaw, pitch, roll)
  return frame
}

const placed = (frame: Frame, point: Point): Point => along(frame, turned(frame, point), frame.scale)

/** `inner`, which is given in the frame `outer`, in the frame that `outer` is given in. */
export const within = (outer: Frame, inner: Frame): Frame => ({
  ...placed(outer, inner),
  qx: outer.qw * inner.qx + outer.qx * inner.qw + outer.qy * inner.qz - outer.qz * inner.qy,
  qy: outer.qw * inner.qy - outer.qx * inner.qz + outer.qy * inner.qw + outer.qz * inner.qx,
  qz: outer.qw * inner.qz + outer.qx * inner.qy - outer.qy * inner.qx + outer.qz * inner.qw,
  qw: outer.qw * inner.qw - outer.qx * inner.qx - outer.qy * inner.qy - outer.qz * inner.qz,
  scale: outer.scale * inner.scale,
})

/** Its pieces, each with its frame in the world. */
export function piecesOf({ pose, pieces }: Figure): Piece[] {
  const outer = frameOf(pose)
  return pieces.map((piece) => ({ ...piece, frame: within(outer, piece.frame) }))
}

/** A sphere that roughly holds the figures, for aiming a camera. */
export function boundsOf(figures: readonly Figure[]): Point & { radius: number } {
  const [low, high] = [1, -1].map((sign) => ({ x: sign * Infinity, y: sign * Infinity, z: sign * Infinity }))
  const corners = figures
    .flatMap(piecesOf)
    .flatMap(({ frame, size: { x, y, z } }) => [
      placed(frame, { x: -x / 2, y: 0, z: -z / 2 }),
      placed(frame, { x: x / 2, y, z: z / 2 }),
    ])
  for (const corner of corners) {
    for (const axis of ['x', 'y', 'z'] as const) {
      low[axis] = Math.min(low[axis], corner[axis])
      high[axis] = Math.max(high[axis], corner[axis])
    }
  }
  const span = along(high, low, -1)
  const radius = Math.sqrt(dot(span, span)) / 2
  return Number.isFinite(radius) ? { ...along(low, span, 0.5), radius } : { x: 0, y: 0, z: 0, radius: 10 }
}
