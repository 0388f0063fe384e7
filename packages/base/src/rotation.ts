import type { Rotation } from './shapes'
import { cos, sin } from './trigonometry'

/** Turns left by `yaw`, then tips the nose up by `pitch`, then lifts the right side by `roll`. */
export function setRotation(out: Rotation, yaw: number, pitch: number, roll = 0): void {
  const cy = cos(yaw / 2)
  const sy = sin(yaw / 2)
  const cp = cos(pitch / 2)
  const sp = sin(pitch / 2)
  const cr = cos(roll / 2)
  const sr = sin(roll / 2)
  out.qx = cy * sp * cr + sy * cp * sr
  out.qy = sy * cp * cr - cy * sp * sr
  out.qz = cy * cp * sr - sy * sp * cr
  out.qw = cy * cp * cr + sy * sp * sr
}

/** Writes nine numbers: where the rotation takes +X, +Y and +Z. That is a column-major matrix. */
export function writeBasis({ qx, qy, qz, qw }: Rotation, out: Float64Array | Float32Array): void {
  out[0] = 1 - 2 * (qy * qy + qz * qz)
  out[1] = 2 * (qx * qy + qw * qz)
  out[2] = 2 * (qx * qz - qw * qy)
  out[3] = 2 * (qx * qy - qw * qz)
  out[4] = 1 - 2 * (qx * qx + qz * qz)
  out[5] = 2 * (qy * qz + qw * qx)
  out[6] = 2 * (qx * qz + qw * qy)
  out[7] = 2 * (qy * qz - qw * qx)
  out[8] = 1 - 2 * (qx * qx + qy * qy)
}
