import { checkView, createView, FarfieldError, type View } from '@farfield/base'
import { type Camera, type Light, type LightShadow, type Object3D, Vector3 } from 'three'
import { enclose, type Lens } from './enclose'

const next = /* @__PURE__ */ createView()
const centre = /* @__PURE__ */ new Vector3()
const cameras: Lens[] = []

/** A point light's six cameras see a cube around it. */
function writeCube(light: Object3D, reach: number, pixels: number): void {
  light.getWorldPosition(centre)
  next.projection = 'orthographic'
  next.x = centre.x
  next.y = centre.y
  next.z = centre.z
  next.qx = next.qy = next.qz = 0
  next.qw = 1
  next.extent = 2 * reach
  next.near = -reach
  next.far = reach
  next.width = next.height = pixels
}

/** Makes `view` see all that can cast a light's shadows, and returns it. A light with cascades needs the main camera. */
export function writeShadowView(
  light: Light & { shadow: LightShadow; target?: Object3D; distance?: number },
  view: View,
  camera?: Camera,
): View {
  const { shadow } = light
  if (!shadow) throw new FarfieldError(`A ${light.type} casts no shadows, so it has no shadow view.`)
  Object.assign(next, view)
  if ('isPointLight' in light) writeCube(light, light.distance || (shadow.camera as Lens).far, shadow.mapSize.y)
  else {
    const count = shadow.getViewportCount()
    if (count > 1 && !camera) {
      throw new FarfieldError(`A ${light.type}'s shadows follow the main camera. Pass that to writeShadowView.`)
    }
    light.updateWorldMatrix(true, false)
    light.target?.updateWorldMatrix(true, false)
    camera?.updateWorldMatrix(true, false)
    // three.js reads the box of a shadow camera only when it first draws with it.
    if (!shadow.map) (shadow.camera as Lens).updateProjectionMatrix()
    ;(shadow.updateMatrices as (light: Light, camera?: Camera) => void)(light, camera)
    for (let i = 0; i < count; i++) cameras[i] = shadow.getCamera(i) as Lens
    cameras.length = count
    enclose(cameras, shadow.mapSize.y, next)
  }
  checkView(next)
  return Object.assign(view, next)
}
