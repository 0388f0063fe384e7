// Vectors and quaternions as plain arrays. They are only used while the clips are baked.
import { setRotation } from '@farfield/base'

export type Vector = readonly number[]
export type Turn = readonly number[]

export const plus = (a: Vector, b: Vector, times = 1): Vector => a.map((part, i) => part + b[i] * times)
export const dot = (a: Vector, b: Vector): number => a.reduce((sum, part, i) => sum + part * b[i], 0)
export const unit = (a: Vector): Vector => a.map((part) => part / Math.hypot(...a))
export const cross = (a: Vector, b: Vector): Vector =>
  [0, 1, 2].map((i) => a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3])

export function turnOf([pitch, yaw, roll]: Vector): Turn {
  const turn = { qx: 0, qy: 0, qz: 0, qw: 1 }
  setRotation(turn, yaw, pitch, roll)
  return [turn.qx, turn.qy, turn.qz, turn.qw]
}

export const reversed = ([x, y, z, w]: Turn): Turn => [-x, -y, -z, w]

/** The turn `inner`, made within the frame that the first has turned. */
export const within = ([x, y, z, w]: Turn, inner: Turn): Turn => [
  w * inner[0] + x * inner[3] + y * inner[2] - z * inner[1],
  w * inner[1] + y * inner[3] + z * inner[0] - x * inner[2],
  w * inner[2] + z * inner[3] + x * inner[1] - y * inner[0],
  w * inner[3] - x * inner[0] - y * inner[1] - z * inner[2],
]

export const turned = (turn: Turn, vector: Vector): Vector =>
  within(within(turn, [...vector, 0]), reversed(turn)).slice(0, 3)

/** The shortest turn from one unit vector to another. */
export const between = (from: Vector, to: Vector): Turn => unit([...cross(from, to), 1 + dot(from, to)])
