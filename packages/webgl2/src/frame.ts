import { type Point, pixelsPerMetre, type View, writeBasis } from '@farfield/base'

/** The light and the air of a scene. Colours are sRGB as 0xRRGGBB. */
export interface Sky {
  /** Toward the sun. */
  readonly sun: Point
  readonly sunColor: number
  /** Ambient light, from above and from below. */
  readonly skyLight: number
  readonly groundLight: number
  /** The backdrop, straight up and at the horizon. */
  readonly zenith: number
  readonly horizon: number
  /** The metres at which things have faded two thirds of the way into the backdrop. May be infinite. */
  readonly visibility: number
}

export const DAYLIGHT: Sky = {
  sun: { x: 0.4, y: 0.8, z: 0.45 },
  sunColor: 0xf0e6d2,
  skyLight: 0x8c9bb4,
  groundLight: 0x5f5a50,
  zenith: 0x3c78c8,
  horizon: 0xc8dcec,
  visibility: Number.POSITIVE_INFINITY,
}

function writeColor(out: Float32Array, at: number, color: number): void {
  for (let channel = 0; channel < 3; channel++) out[at + channel] = (((color >> (16 - 8 * channel)) & 255) / 255) ** 2.2
}

/** The `Frame` uniform block of shaders.ts. */
export class FrameBlock {
  readonly floats = new Float32Array(52)
  private readonly basis = new Float64Array(9)

  write(view: View, sky: Sky): void {
    const { floats, basis } = this
    const { near, far } = view
    const isPerspective = view.projection === 'perspective'
    const scaleX = (2 * pixelsPerMetre(view)) / view.width
    const scaleY = (2 * pixelsPerMetre(view)) / view.height
    // In terms of near / far, so that a perspective view's far may be infinite.
    const depthScale = isPerspective ? -(1 + near / far) / (1 - near / far) : -2 / (far - near)
    writeBasis(view, basis)
    for (let axis = 0; axis < 3; axis++) {
      floats[axis * 4] = basis[axis] * scaleX
      floats[axis * 4 + 1] = basis[3 + axis] * scaleY
      floats[axis * 4 + 2] = basis[6 + axis] * depthScale
      floats[axis * 4 + 3] = isPerspective ? -basis[6 + axis] : 0
      for (let part = 0; part < 3; part++) floats[16 + axis * 4 + part] = basis[axis * 3 + part]
    }
    floats[14] = isPerspective ? (-2 * near) / (1 - near / far) : -(far + near) / (far - near)
    floats[15] = isPerspective ? 0 : 1
    floats[19] = isPerspective ? 1 / scaleX : 0
    floats[23] = isPerspective ? 1 / scaleY : 0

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
  }
}
