import { type Point, pixelsPerMetre, type View, writeBasis } from '@farfield/base'
import type { Device } from './device'
import { TONE_MAPPINGS } from './lighting'
import { CELL } from './shaders'
import type { Sky } from './sky'

const LINEAR = /* @__PURE__ */ Float32Array.from({ length: 256 }, (_, byte) =>
  byte / 255 < 0.04045 ? byte / 255 / 12.92 : ((byte / 255 + 0.055) / 1.055) ** 2.4,
)

/** Takes the lowest byte of an sRGB colour. */
export const linearOf = (byte: number): number => LINEAR[byte & 255]

function writeColor(out: Float32Array, at: number, color: number): void {
  for (let channel = 0; channel < 3; channel++) out[at + channel] = linearOf(color >> (16 - 8 * channel))
}

/** Writes the matrix from offsets from the eye to clip space, and leaves the view's axes in `basis`. */
function writeProjection(view: View, basis: Float64Array, out: Float32Array, at: number): void {
  const { near, far } = view
  const isPerspective = view.projection === 'perspective'
  const scale = 2 * pixelsPerMetre(view)
  // In terms of near / far, so that a perspective view's far may be infinite.
  const depthScale = isPerspective ? -(1 + near / far) / (1 - near / far) : -2 / (far - near)
  writeBasis(view, basis)
  for (let axis = 0; axis < 3; axis++) {
    out[at + axis * 4] = (basis[axis] * scale) / view.width
    out[at + axis * 4 + 1] = (basis[3 + axis] * scale) / view.height
    out[at + axis * 4 + 2] = basis[6 + axis] * depthScale
    out[at + axis * 4 + 3] = isPerspective ? -basis[6 + axis] : 0
  }
  out[at + 12] = out[at + 13] = 0
  out[at + 14] = isPerspective ? (-2 * near) / (1 - near / far) : -(far + near) / (far - near)
  out[at + 15] = isPerspective ? 0 : 1
}

/** The `Frame` uniform block of shaders.ts. */
export class FrameBlock {
  private readonly floats = new Float32Array(88)
  private readonly integers = new Int32Array(this.floats.buffer)
  private readonly basis = new Float64Array(9)

  /** It leaves the block with no clipping plane. */
  write(view: View, sky: Required<Sky>): void {
    const { floats, integers, basis } = this
    const isPerspective = view.projection === 'perspective'
    writeProjection(view, basis, floats, 0)
    for (let axis = 0; axis < 3; axis++) {
      const coordinate = axis === 0 ? view.x : axis === 1 ? view.y : view.z
      for (let part = 0; part < 3; part++) floats[16 + axis * 4 + part] = basis[axis * 3 + part]
      integers[60 + axis] = Math.round(coordinate / CELL)
      floats[56 + axis] = coordinate - integers[60 + axis] * CELL
    }
    floats[19] = isPerspective ? view.width / (2 * pixelsPerMetre(view)) : 0
    floats[23] = isPerspective ? view.height / (2 * pixelsPerMetre(view)) : 0
    floats[59] = isPerspective ? 1 : 0
    floats.fill(0, 52, 56)

    const { x, y, z } = sky.sun
    const length = Math.sqrt(x * x + y * y + z * z)
    floats[28] = x / length
    floats[29] = y / length
    floats[30] = z / length
    writeColor(floats, 32, sky.sunColor)
    writeColor(floats, 36, sky.skyLight)
    writeColor(floats, 40, sky.groundLight)
    writeColor(floats, 44, sky.zenith)
    writeColor(floats, 48, sky.horizon)
    floats[51] = 1 / sky.visibility
    floats[84] = sky.exposure
    floats[85] = TONE_MAPPINGS.indexOf(sky.toneMapping)
  }

  writeClip(eye: Point, point: Point, normal: Point): void {
    const { floats } = this
    floats[52] = normal.x
    floats[53] = normal.y
    floats[54] = normal.z
    floats[55] = normal.x * (eye.x - point.x) + normal.y * (eye.y - point.y) + normal.z * (eye.z - point.z)
  }

  writeShadows(eye: Point, sun: View): void {
    const { floats } = this
    writeProjection(sun, this.basis, floats, 64)
    for (let row = 0; row < 3; row++) {
      floats[76 + row] +=
        floats[64 + row] * (eye.x - sun.x) + floats[68 + row] * (eye.y - sun.y) + floats[72 + row] * (eye.z - sun.z)
    }
    floats[80] = sun.extent / sun.height
  }

  /** The direction from what is seen back toward the eye. */
  readBack(out: Point): void {
    out.x = this.floats[24]
    out.y = this.floats[25]
    out.z = this.floats[26]
  }

  upload({ gl, frameBuffer, stats }: Device): void {
    gl.bindBufferBase(gl.UNIFORM_BUFFER, 0, frameBuffer)
    gl.bufferData(gl.UNIFORM_BUFFER, this.floats, gl.DYNAMIC_DRAW)
    stats.uploadedBytes += this.floats.byteLength
  }
}
