import type { DrawList, Instances, Points } from '@farfield/base'
import { type Animation, createPose, type Rig, readPose } from '@farfield/base/rig'
import { Color, Vector3 } from 'three'
import { readPosition } from './placement'
import type { Run } from './run'

const position = /* @__PURE__ */ new Vector3()
const pose = /* @__PURE__ */ createPose()

/** As a parameter, `now` is boxed once. V8 would box a field's value anew for each call of `readPose`. */
function writePoses(
  { count, entries }: Run,
  rig: Rig,
  animation: Animation,
  now: number,
  out: Float32Array,
  from: number,
  stride: number,
): void {
  for (let i = 0, at = from; i < count; i++, at += stride) {
    readPose(rig, animation, entries[3 * i], now, pose)
    out[at] = pose.frame
    out[at + 1] = pose.lastFrame
    out[at + 2] = pose.lastShare
  }
}

/** The draw in hand. It turns the rows of a run into the numbers that meshes hold, in one tight loop for each kind. */
export class Source {
  instances!: Instances
  list!: DrawList
  rig: Rig | undefined
  /** Those of the game's columns, in the order in which shaders expect them. */
  names: readonly string[] = []
  private readonly linear = Float32Array.from({ length: 256 }, (_, byte) => new Color(byte * 0x010101).b)

  constructor(readonly eye: Vector3) {}

  /** Sixteen numbers each, relative to the eye. A mirrored run is mirrored back. */
  writeMatrices(run: Run, out: Float32Array, from: number): void {
    this.writeTurns(run, out, from)
    this.writePositions(run, out, from)
    if (this.instances.scale) this.scale(run, this.instances.scale, out, from)
    if (run.isMirrored) for (let at = from; at < from + 16 * run.count; at += 4) out[at] = -out[at]
  }

  /** Three numbers each. */
  writeTints({ count, entries }: Run, out: Float32Array, from: number): void {
    const { linear } = this
    const { color } = this.instances
    for (let i = 0, at = from; i < count; i++, at += 3) {
      const hex = color ? color[entries[3 * i]] : 0xffffff
      out[at] = linear[(hex >> 16) & 255]
      out[at + 1] = linear[(hex >> 8) & 255]
      out[at + 2] = linear[hex & 255]
    }
  }

  /** Three numbers for the pose or an impostor's layer, one for the fade, and then the game's columns. */
  writeNumbers(run: Run, out: Float32Array, from: number, stride: number): void {
    const { count, entries } = run
    const { rig, names } = this
    const { animation, columns } = this.instances
    for (let i = 0, at = from; i < count; i++, at += stride) {
      out[at] = entries[3 * i + 2]
      out[at + 3] = entries[3 * i + 1]
    }
    if (rig && animation && !run.isPictured) writePoses(run, rig, animation, this.list.now as number, out, from, stride)
    for (let place = 0; columns && place < names.length; place++) {
      const column = columns[names[place]]
      for (let i = 0, at = from + 4 + place; i < count; i++, at += stride) out[at] = column[entries[3 * i]]
    }
  }

  private writeTurns({ count, entries }: Run, out: Float32Array, from: number): void {
    const { orientation } = this.instances
    const xs = orientation?.x
    const ys = orientation?.y
    const zs = orientation?.z
    const ws = orientation?.w
    for (let i = 0, at = from; i < count; i++, at += 16) {
      const row = entries[3 * i]
      const x = xs ? xs[row] : 0
      const y = ys ? ys[row] : 0
      const z = zs ? zs[row] : 0
      const w = ws ? ws[row] : 1
      out[at] = 1 - 2 * (y * y + z * z)
      out[at + 1] = 2 * (x * y + z * w)
      out[at + 2] = 2 * (x * z - y * w)
      out[at + 4] = 2 * (x * y - z * w)
      out[at + 5] = 1 - 2 * (x * x + z * z)
      out[at + 6] = 2 * (y * z + x * w)
      out[at + 8] = 2 * (x * z + y * w)
      out[at + 9] = 2 * (y * z - x * w)
      out[at + 10] = 1 - 2 * (x * x + y * y)
      out[at + 15] = 1
    }
  }

  private writePositions({ count, entries }: Run, out: Float32Array, from: number): void {
    const { instances, list } = this
    const { x, y, z } = instances.position
    const { x: eyeX, y: eyeY, z: eyeZ } = this.eye
    const isMoving = instances.previous !== undefined || instances.velocity !== undefined
    for (let i = 0, at = from + 12; i < count; i++, at += 16) {
      const row = entries[3 * i]
      if (isMoving) readPosition(instances, list, row, position)
      out[at] = (isMoving ? position.x : x[row]) - eyeX
      out[at + 1] = (isMoving ? position.y : y[row]) - eyeY
      out[at + 2] = (isMoving ? position.z : z[row]) - eyeZ
    }
  }

  private scale({ count, entries }: Run, scale: ArrayLike<number> | Points, out: Float32Array, from: number): void {
    for (let axis = 0; axis < 3; axis++) {
      const column = !('x' in scale) ? scale : axis === 0 ? scale.x : axis === 1 ? scale.y : scale.z
      for (let i = 0, at = from + 4 * axis; i < count; i++, at += 16) {
        const size = column[entries[3 * i]]
        out[at] *= size
        out[at + 1] *= size
        out[at + 2] *= size
      }
    }
  }
}
