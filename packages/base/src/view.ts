import { checkNumber, checkPositive, FarfieldError } from './errors'
import { writeBasis } from './rotation'
import type { Point, Rotation } from './shapes'
import { tan } from './trigonometry'

/** A camera or a listener, as plain data. Change its fields freely. */
export interface View extends Point, Rotation {
  /** Default `'perspective'`. */
  projection: 'perspective' | 'orthographic'
  /** Radians from the bottom of a perspective view to its top. */
  fieldOfView: number
  /** Metres from the bottom of an orthographic view to its top. */
  extent: number
  /** Metres from the eye to the nearest thing that is seen. Default 0.1. */
  near: number
  /** May be infinite in a perspective view. */
  far: number
  /** The viewport, in pixels. */
  width: number
  height: number
}

/**
 * Makes a view, by default at the origin and facing −Z. It sees 60 degrees from bottom to top, or 100 m if it is
 * orthographic, out to 10,000 m, in 1280 × 720 pixels.
 */
export function createView(options: Partial<View> = {}): View {
  const view: View = {
    x: 0,
    y: 0,
    z: 0,
    qx: 0,
    qy: 0,
    qz: 0,
    qw: 1,
    projection: 'perspective',
    fieldOfView: Math.PI / 3,
    extent: 100,
    near: 0.1,
    far: 10000,
    width: 1280,
    height: 720,
    ...options,
  }
  checkView(view)
  return view
}

/** Throws if a field would make culling or levels silently wrong. */
export function checkView(view: View): void {
  const { qx, qy, qz, qw, projection, fieldOfView, near, far } = view
  checkNumber("A view's x", view.x)
  checkNumber("A view's y", view.y)
  checkNumber("A view's z", view.z)
  checkPositive("A view's width", view.width)
  checkPositive("A view's height", view.height)
  if (!(Math.abs(qx * qx + qy * qy + qz * qz + qw * qw - 1) < 1e-3)) {
    throw new FarfieldError(`A view's rotation must be a unit quaternion, but is (${qx}, ${qy}, ${qz}, ${qw}).`)
  }
  if (!(Number.isFinite(near) && near < far)) {
    throw new FarfieldError(`A view's near must be less than its far, but they are ${near} and ${far}.`)
  }
  if (projection === 'orthographic') checkPositive("A view's extent", view.extent)
  else if (projection !== 'perspective') {
    throw new FarfieldError(`A view's projection must be 'perspective' or 'orthographic', but is '${projection}'.`)
  } else if (!(fieldOfView > 0 && fieldOfView < Math.PI)) {
    throw new FarfieldError(`A view's fieldOfView must be between 0 and π radians, but is ${fieldOfView}.`)
  }
}

/** How many pixels a metre covers: one metre from a perspective view, or anywhere in an orthographic one. */
export const pixelsPerMetre = (view: View): number =>
  view.height / (view.projection === 'perspective' ? 2 * tan(view.fieldOfView / 2) : view.extent)

const basis = /* @__PURE__ */ new Float64Array(9)

function writePlane(out: Float64Array, at: number, right: number, up: number, back: number, offset: number): void {
  const x = right * basis[0] + up * basis[3] + back * basis[6]
  const y = right * basis[1] + up * basis[4] + back * basis[7]
  const z = right * basis[2] + up * basis[5] + back * basis[8]
  const length = Math.sqrt(x * x + y * y + z * z)
  out[at] = x / length
  out[at + 1] = y / length
  out[at + 2] = z / length
  out[at + 3] = offset
}

/**
 * Writes 24 numbers: the left, right, bottom, top, near and far planes, each as a unit normal and an offset.
 * A point p is inside a plane where normal · (p − eye) + offset ≥ 0.
 */
export function writeFrustum(view: View, out: Float64Array): void {
  checkView(view)
  writeBasis(view, basis)
  const aspect = view.width / view.height
  const slope = view.projection === 'perspective' ? tan(view.fieldOfView / 2) : 0
  const reach = view.projection === 'perspective' ? 0 : view.extent / 2
  writePlane(out, 0, 1, 0, -slope * aspect, reach * aspect)
  writePlane(out, 4, -1, 0, -slope * aspect, reach * aspect)
  writePlane(out, 8, 0, 1, -slope, reach)
  writePlane(out, 12, 0, -1, -slope, reach)
  writePlane(out, 16, 0, 0, -1, -view.near)
  writePlane(out, 20, 0, 0, 1, view.far)
}

/** Whether a sphere reaches inside every plane of `writeFrustum`. Its centre is relative to the eye. */
export function touchesFrustum(planes: Float64Array, x: number, y: number, z: number, radius: number): boolean {
  for (let at = 0; at < 24; at += 4) {
    if (!(planes[at] * x + planes[at + 1] * y + planes[at + 2] * z + planes[at + 3] + radius >= 0)) return false
  }
  return true
}
