import { createView, pixelsPerMetre, setRotation, touchesFrustum, writeBasis, writeFrustum } from '@farfield/base'
import fc from 'fast-check'
import { Euler, Frustum, Matrix4, Quaternion, Sphere, Vector3 } from 'three'
import { expect, test } from 'vitest'
import { between, views } from '../../../test/support/arbitraries.js'
import { cameraOf } from '../../../test/support/three.js'

test('rotations and bases match three.js', () => {
  fc.assert(
    fc.property(between(-7, 7), between(-2, 2), between(-7, 7), (yaw, pitch, roll) => {
      const rotation = {}
      const basis = new Float64Array(9)
      setRotation(rotation, yaw, pitch, roll)
      writeBasis(rotation, basis)
      const expected = new Matrix4().makeRotationFromQuaternion(
        new Quaternion().setFromEuler(new Euler(pitch, yaw, roll, 'YXZ')),
      )
      for (let i = 0; i < 9; i++) expect(basis[i]).toBeCloseTo(expected.elements[i + Math.floor(i / 3)], 12)
    }),
  )
})

test('a frustum holds the same spheres as that of three.js', () => {
  const verdicts = new Set()
  const offset = between(-300, 300)
  fc.assert(
    fc.property(views(), offset, offset, offset, between(0.1, 80), (view, x, y, z, radius) => {
      const planes = new Float64Array(24)
      writeFrustum(view, planes)
      const camera = cameraOf(view)
      const frustum = new Frustum().setFromProjectionMatrix(camera.projectionMatrix.multiply(camera.matrixWorldInverse))
      const sphere = new Sphere(new Vector3(x, y, z).add(camera.position), radius)
      fc.pre(frustum.planes.every((plane) => Math.abs(plane.distanceToPoint(sphere.center) + radius) > 1e-6))
      verdicts.add(frustum.intersectsSphere(sphere))
      expect(touchesFrustum(planes, x, y, z, radius)).toBe(frustum.intersectsSphere(sphere))
    }),
    { numRuns: 2000 },
  )
  expect(verdicts.size).toBe(2)
})

test('pixels per metre follow the projection', () => {
  expect(pixelsPerMetre(createView({ height: 1000, fieldOfView: Math.PI / 2 }))).toBeCloseTo(500)
  expect(pixelsPerMetre(createView({ height: 1000, projection: 'orthographic', extent: 50 }))).toBe(20)
})

test.each([
  [{ x: NaN }, 'x must be a finite number, but is NaN'],
  [{ fieldOfView: 60 }, 'between 0 and π radians, but is 60'],
  [{ near: 5, far: 1 }, 'they are 5 and 1'],
  [{ qw: 0 }, 'unit quaternion'],
  [{ height: 0 }, 'height must be'],
])('a view with %o is refused', (options, message) => {
  expect(() => createView(options)).toThrow(message)
})
