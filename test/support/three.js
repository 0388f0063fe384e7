import { OrthographicCamera, PerspectiveCamera } from 'three'

/** The three.js camera that sees what `view` sees, as an outside oracle. */
export function cameraOf(view) {
  const aspect = view.width / view.height
  const half = view.extent / 2
  const camera =
    view.projection === 'perspective'
      ? new PerspectiveCamera((view.fieldOfView * 180) / Math.PI, aspect, view.near, view.far)
      : new OrthographicCamera(-half * aspect, half * aspect, half, -half, view.near, view.far)
  camera.position.set(view.x, view.y, view.z)
  camera.quaternion.set(view.qx, view.qy, view.qz, view.qw)
  camera.updateMatrixWorld()
  return camera
}
