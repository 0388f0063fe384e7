import { FarfieldError, type View } from '@farfield/base'
import { Box3, Matrix4, type OrthographicCamera, type PerspectiveCamera, Quaternion, Vector3 } from 'three'

export type Lens = PerspectiveCamera | OrthographicCamera

const rotation = /* @__PURE__ */ new Quaternion()
const fromFrame = /* @__PURE__ */ new Matrix4()
const toFrame = /* @__PURE__ */ new Matrix4()
const placed = /* @__PURE__ */ new Matrix4()
const origin = /* @__PURE__ */ new Vector3()
const back = /* @__PURE__ */ new Vector3()
const up = /* @__PURE__ */ new Vector3()
const eye = /* @__PURE__ */ new Vector3()
const point = /* @__PURE__ */ new Vector3()
const box = /* @__PURE__ */ new Box3()

/** A camera's place is taken from the matrix that three.js draws with. */
const placeOf = (camera: Lens): Matrix4 => placed.copy(camera.matrixWorldInverse).invert()

/** A frame in the middle of the cameras, which looks the way that they do on average. */
function findFrame(cameras: readonly Lens[]): void {
  origin.setScalar(0)
  back.setScalar(0)
  for (let i = cameras.length; i-- > 0; ) {
    origin.add(point.setFromMatrixPosition(placeOf(cameras[i])))
    back.add(point.setFromMatrixColumn(placed, 2).normalize())
  }
  origin.divideScalar(cameras.length)
  fromFrame.lookAt(back, point.setScalar(0), up.setFromMatrixColumn(placed, 1)).setPosition(origin)
  rotation.setFromRotationMatrix(fromFrame)
  toFrame.copy(fromFrame).invert()
}

function encloseBoxes(cameras: readonly Lens[], height: number, view: View): void {
  let density = 0
  box.makeEmpty()
  for (let i = 0; i < cameras.length; i++) {
    const { projectionMatrix, near, far } = cameras[i]
    const p = projectionMatrix.elements
    placeOf(cameras[i]).premultiply(toFrame)
    density = Math.max(density, (height * Math.abs(p[5])) / 2)
    for (let corner = 0; corner < 8; corner++) {
      point.set(
        ((corner & 1 ? 1 : -1) - p[12]) / p[0],
        ((corner & 2 ? 1 : -1) - p[13]) / p[5],
        corner & 4 ? -far : -near,
      )
      box.expandByPoint(point.applyMatrix4(placed))
    }
  }
  view.projection = 'orthographic'
  view.extent = box.max.y - box.min.y
  view.height = density * view.extent
  view.width = density * (box.max.x - box.min.x)
  view.near = -box.max.z
  view.far = -box.min.z
  box.getCenter(eye).z = 0
}

function enclosePyramids(cameras: readonly Lens[], height: number, view: View): void {
  let density = 0
  let wide = 0
  let tall = 0
  let near = Number.POSITIVE_INFINITY
  let far = 0
  for (let i = 0; i < cameras.length; i++) {
    const p = cameras[i].projectionMatrix.elements
    eye.setFromMatrixPosition(placeOf(cameras[i]).premultiply(toFrame))
    density = Math.max(density, (height * Math.abs(p[5])) / 2)
    for (let corner = 0; corner < 4; corner++) {
      point.set(((corner & 1 ? 1 : -1) + p[8]) / p[0], ((corner & 2 ? 1 : -1) + p[9]) / p[5], -1)
      const depth = -point.applyMatrix4(placed).sub(eye).z
      if (!(depth > 1e-3)) {
        throw new FarfieldError(
          "A view sees less than a half turn, but an ArrayCamera's cameras together see more. Write a view for each.",
        )
      }
      wide = Math.max(wide, Math.abs(point.x) / depth)
      tall = Math.max(tall, Math.abs(point.y) / depth)
      near = Math.min(near, cameras[i].near * depth - eye.z)
      far = Math.max(far, cameras[i].far * depth - eye.z)
    }
  }
  // The view steps back until it sees every eye, and then it sees all that they do.
  let behind = 0
  for (let i = 0; i < cameras.length; i++) {
    eye.setFromMatrixPosition(placeOf(cameras[i]).premultiply(toFrame))
    behind = Math.max(behind, eye.z + Math.abs(eye.x) / wide, eye.z + Math.abs(eye.y) / tall)
  }
  view.projection = 'perspective'
  view.fieldOfView = 2 * Math.atan(tall)
  view.height = 2 * tall * density
  view.width = 2 * wide * density
  view.near = near + behind
  view.far = far + behind
  eye.set(0, 0, behind)
}

/** Makes `view` see all that some cameras do, with the pixel size of the sharpest. */
export function enclose(cameras: readonly Lens[], height: number, view: View): void {
  let flat = 0
  for (let i = 0; i < cameras.length; i++) if (cameras[i].projectionMatrix.elements[11] === 0) flat++
  if (flat > 0 && flat < cameras.length) {
    throw new FarfieldError("An ArrayCamera's cameras are both perspective and orthographic. Write a view for each.")
  }
  findFrame(cameras)
  if (flat > 0) encloseBoxes(cameras, height, view)
  else enclosePyramids(cameras, height, view)
  eye.applyMatrix4(fromFrame)
  view.x = eye.x
  view.y = eye.y
  view.z = eye.z
  view.qx = rotation.x
  view.qy = rotation.y
  view.qz = rotation.z
  view.qw = rotation.w
}
