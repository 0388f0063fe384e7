import { createView, pixelsPerMetre, touchesFrustum, writeFrustum } from '@farfield/base'
import { writeShadowView, writeView } from '@farfield/three'
import fc from 'fast-check'
import {
  AmbientLight,
  ArrayCamera,
  DirectionalLight,
  Frustum,
  Group,
  Matrix4,
  OrthographicCamera,
  PerspectiveCamera,
  PointLight,
  Sphere,
  SpotLight,
  Vector3,
} from 'three'
import { SunLight } from 'three/addons/lights/SunLight.js'
import { expect, test } from 'vitest'

const between = (min, max) => fc.integer({ min: 0, max: 1e6 }).map((n) => min + ((max - min) * n) / 1e6)
const triple = (min, max) => fc.tuple(between(min, max), between(min, max), between(min, max))
const pose = fc.tuple(triple(-50, 50), triple(-3, 3))
const lens = fc.oneof(
  fc.tuple(between(20, 120), between(0.5, 3)).map(([fov, aspect]) => new PerspectiveCamera(fov, aspect, 0.5, 200)),
  fc.tuple(triple(1, 60), between(1, 60), fc.boolean()).map(([[left, right, top], bottom, isCropped]) => {
    const camera = new OrthographicCamera(-left, right, top, -bottom, -5, 200)
    if (isCropped) camera.setViewOffset(100, 100, 10, 30, 50, 60)
    return camera
  }),
)

test('a view has the frustum and the pixel sizes of a zoomed camera with a parent', () => {
  const points = fc.array(triple(-1.3, 1.3), { minLength: 20 })
  fc.assert(
    fc.property(lens, between(0.5, 4), pose, pose, between(0.5, 2), points, (camera, zoom, own, outer, size, all) => {
      const parent = new Group().add(camera)
      parent.scale.setScalar(size)
      for (const [object, [position, angles]] of new Map().set(camera, own).set(parent, outer)) {
        object.position.set(...position)
        object.rotation.set(...angles)
      }
      camera.zoom = zoom
      camera.updateProjectionMatrix()
      const view = writeView(camera, 600, createView())

      parent.updateMatrixWorld(true)
      const toClip = new Matrix4().multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse)
      const frustum = new Frustum().setFromProjectionMatrix(toClip)
      const planes = new Float64Array(24)
      writeFrustum(view, planes)
      for (const point of all) {
        const centre = new Vector3(...point).applyMatrix4(toClip.clone().invert())
        const { x, y, z } = centre.clone().sub(view)
        expect(touchesFrustum(planes, x, y, z, 0.0123)).toBe(frustum.intersectsSphere(new Sphere(centre, 0.0123)))
      }
      const [foot, head] = [0, 1].map((y) => new Vector3(y, y, -10).applyMatrix4(camera.projectionMatrix))
      const pixels = pixelsPerMetre(view) / (camera.isPerspectiveCamera ? 10 : 1)
      expect(pixels).toBeCloseTo(((head.y - foot.y) * 600) / 2, 6)
      expect(pixels).toBeCloseTo(((head.x - foot.x) * view.width) / 2, 6)
    }),
  )
})

/** Whether the view sees the corners of all that a camera does, grown or shrunk by `reach`. */
function seesCorners(view, camera, reach = 1) {
  const planes = new Float64Array(24)
  writeFrustum(view, planes)
  return Array.from({ length: 8 }, (_, corner) => {
    const inClip = new Vector3(corner & 1 ? reach : -reach, corner & 2 ? reach : -reach, corner & 4 ? 1 : -1)
    const { x, y, z } = inClip.unproject(camera).sub(view)
    return touchesFrustum(planes, x, y, z, 1e-6)
  }).every(Boolean)
}

function eyeOf([left, right, top], bottom) {
  const eye = new PerspectiveCamera(90, 1, 0.1, 100)
  eye.projectionMatrix.makePerspective(-left, right, top, -bottom, 0.1, 100)
  eye.projectionMatrixInverse.copy(eye.projectionMatrix).invert()
  return eye
}
const offCentre = fc.tuple(triple(0.02, 0.15), between(-0.01, 0.15))

test('a view just encloses an off-centre camera, and has its pixel size', () => {
  fc.assert(
    fc.property(offCentre, pose, (edges, [position, angles]) => {
      const eye = eyeOf(...edges)
      eye.position.set(...position)
      eye.rotation.set(...angles)
      const view = writeView(eye, 600, createView())
      expect([seesCorners(view, eye), seesCorners(view, eye, 1.01)]).toEqual([true, false])
      expect(pixelsPerMetre(view)).toBeCloseTo(300 * eye.projectionMatrix.elements[5], 6)
    }),
  )
})

test("a view encloses a headset's eyes, which stand on a dolly that they are not children of", () => {
  fc.assert(
    fc.property(offCentre, pose, between(0, 0.2), ([[left, right, top], bottom], [position, angles], cant) => {
      const eyes = [eyeOf([left, right, top], bottom), eyeOf([right, left, top], bottom)]
      const dolly = new Group()
      dolly.position.set(...position)
      dolly.rotation.set(...angles)
      for (const [i, eye] of eyes.entries()) {
        dolly.add(eye.translateX(0.064 * i - 0.032).rotateY(cant - 2 * i * cant)).updateMatrixWorld()
        dolly.remove(eye)
      }
      const view = writeView(new ArrayCamera(eyes), 600, createView())
      expect(eyes.map((eye) => seesCorners(view, eye))).toEqual([true, true])
      expect(eyes.every((eye) => seesCorners(view, eye, 1.5))).toBe(false)
      expect(dolly.position.distanceTo(view)).toBeLessThan(0.17)
      expect(pixelsPerMetre(view)).toBeCloseTo(300 * eyes[0].projectionMatrix.elements[5], 6)
    }),
  )
})

test("a shadow view encloses a light's shadow cameras, before anything has been rendered", () => {
  const camera = new PerspectiveCamera(60, 2, 1, 80).translateZ(20)
  for (const light of [new DirectionalLight(), new SpotLight(), new SunLight()]) {
    light.position.set(30, 40, 10)
    light.target?.position.set(5, 0, 0)
    if (light.isDirectionalLight) light.shadow.camera.right = 50
    const view = writeShadowView(light, createView(), camera)
    light.shadow.camera.updateProjectionMatrix()
    const cameras = Array.from({ length: light.shadow.getViewportCount() }, (_, i) => light.shadow.getCamera(i))
    expect([1, 1.01].map((reach) => cameras.every((each) => seesCorners(view, each, reach)))).toEqual([true, false])
    expect(cameras[0].position.length()).toBeGreaterThan(40)
  }
  const lamp = new PointLight(0xffffff, 1, 7).translateX(3)
  expect(writeShadowView(lamp, createView())).toMatchObject({ x: 3, extent: 14, near: -7, far: 7 })
})

test('what a view cannot express is refused, and leaves it as it was', () => {
  const view = createView({ x: 3 })
  const backToBack = [0, 3].map((angle) => new PerspectiveCamera().rotateY(angle))
  for (const camera of backToBack) camera.updateMatrixWorld()
  expect(() => writeView(new ArrayCamera(backToBack), 100, view)).toThrow('Write a view for each')
  expect(() => writeShadowView(new AmbientLight(), view)).toThrow('casts no shadows')
  expect(() => writeShadowView(new SunLight(), view)).toThrow('main camera')
  const sheared = new PerspectiveCamera()
  new Group().add(sheared).scale.set(1, 5, 1)
  sheared.rotation.set(0.7, 0.3, 0.5)
  expect(() => writeView(sheared, 100, view)).toThrow('stretched')
  expect(() => writeView(new PerspectiveCamera(), 0, view)).toThrow('above 0')
  expect(view).toEqual(createView({ x: 3 }))
})
