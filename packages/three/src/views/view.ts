import { checkView, createView, FarfieldError, type View } from '@farfield/base'
import {
  type ArrayCamera,
  type Matrix4,
  type OrthographicCamera,
  type PerspectiveCamera,
  Quaternion,
  Vector3,
} from 'three'
import { enclose, type Lens } from './enclose'

const eye = /* @__PURE__ */ new Vector3()
const rotation = /* @__PURE__ */ new Quaternion()
const spare = /* @__PURE__ */ new Vector3()
const next = /* @__PURE__ */ createView()

function isRigid(matrix: Matrix4): boolean {
  for (let axis = 0; axis < 3; axis++) {
    if (!(Math.abs(spare.setFromMatrixColumn(matrix, axis).lengthSq() - 1) < 1e-4)) return false
  }
  return true
}

function writeLens(camera: Lens, height: number): void {
  // The matrix is what three.js draws with, and already holds the zoom and any offset.
  const projection = camera.projectionMatrix.elements
  const isPerspective = projection[11] !== 0
  camera.updateWorldMatrix(true, false)
  if (!isRigid(camera.matrixWorldInverse)) {
    throw new FarfieldError("A view can't be stretched, but this camera's is. Take the scale off it and its parents.")
  }
  camera.matrixWorld.decompose(eye, rotation, spare)
  rotation.normalize()
  // An off-centre pyramid is part of a centred one, whose viewport is larger by as much.
  const wider = 1 + Math.abs(projection[8])
  const taller = 1 + Math.abs(projection[9])
  const halfHeight = taller / Math.abs(projection[5])
  if (isPerspective) {
    next.projection = 'perspective'
    next.fieldOfView = 2 * Math.atan(halfHeight)
  } else {
    next.projection = 'orthographic'
    next.extent = 2 * halfHeight
    // An off-centre box is a centred one, seen from further along.
    spare.x = -projection[12] / projection[0]
    spare.y = -projection[13] / projection[5]
    spare.z = 0
    eye.add(spare.applyQuaternion(rotation))
  }
  next.x = eye.x
  next.y = eye.y
  next.z = eye.z
  next.qx = rotation.x
  next.qy = rotation.y
  next.qz = rotation.z
  next.qw = rotation.w
  next.near = camera.near
  next.far = camera.far
  next.height = height * taller
  next.width = height * wider * Math.abs(projection[5] / projection[0])
}

/** Makes `view` see all that the camera sees, in a viewport `height` pixels tall. Returns it. */
export function writeView(camera: PerspectiveCamera | OrthographicCamera, height: number, view: View): View {
  const { cameras } = camera as Partial<ArrayCamera>
  next.extent = view.extent
  next.fieldOfView = view.fieldOfView
  if (cameras?.length) enclose(cameras, height, next)
  else writeLens(camera, height)
  checkView(next)
  return Object.assign(view, next)
}
