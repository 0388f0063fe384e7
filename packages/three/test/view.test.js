import { createView, pixelsPerMetre, touchesFrustum, writeFrustum } from '@farfield/base'
import { writeView } from '@farfield/three'
import fc from 'fast-check'
import { Frustum, Group, Matrix4, OrthographicCamera, PerspectiveCamera, Sphere, Vector3 } from 'three'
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

test('what a view cannot express is refused, and leaves it as it was', () => {
  const view = createView({ x: 3 })
  const offset = new PerspectiveCamera()
  offset.setViewOffset(200, 100, 0, 0, 100, 100)
  expect(() => writeView(offset, 100, view)).toThrow('view offset')
  const sheared = new PerspectiveCamera()
  new Group().add(sheared).scale.set(1, 5, 1)
  sheared.rotation.set(0.7, 0.3, 0.5)
  expect(() => writeView(sheared, 100, view)).toThrow('stretched')
  expect(() => writeView(new PerspectiveCamera(), 0, view)).toThrow('above 0')
  expect(view).toEqual(createView({ x: 3 }))
})
