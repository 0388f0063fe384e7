import { createArena, createView } from '@farfield/base'
import { createCuller } from '@farfield/spatial'
import fc from 'fast-check'
import { Frustum, Sphere, Vector3 } from 'three'
import { expect, test } from 'vitest'
import { between, views } from '../../../test/support/arbitraries.js'
import { cameraOf } from '../../../test/support/three.js'

const offset = between(-300, 300)
const scenes = fc.array(fc.tuple(offset, offset, offset, between(0, 60).map(Math.fround)), {
  maxLength: 101,
  size: 'max',
})

test.each(['simd', 'scalar'])(
  '%s culling keeps what the frustum of three.js keeps, far from the origin too',
  (kernels) => {
    const culler = createCuller({ capacity: 101, arena: createArena({ bytes: 8192, kernels }) })
    let seen = 0
    expect(culler.arena.kernels).toBe(kernels)
    fc.assert(
      fc.property(views(1e7), scenes, fc.nat(20), fc.boolean(), (view, scene, room, isShared) => {
        const camera = cameraOf(view)
        const frustum = new Frustum().setFromProjectionMatrix(
          camera.projectionMatrix.multiply(camera.matrixWorldInverse),
        )
        const spheres = scene.map(
          ([x, y, z, r]) => new Sphere(new Vector3(x, y, z).add(camera.position), isShared ? 9 : r),
        )
        const expected = [...spheres.keys()].filter((row) => frustum.intersectsSphere(spheres[row]))
        const [x, y, z] = ['x', 'y', 'z'].map((axis) => spheres.map(({ center }) => center[axis]))
        const out = new Uint32Array(room)
        const found = culler.cull(
          view,
          { x, y, z, radius: isShared ? 9 : scene.map((row) => row[3]) },
          scene.length,
          out,
        )
        expect([found, [...out.subarray(0, found)]]).toEqual([expected.length, expected.slice(0, room)])
        seen += found
      }),
      { numRuns: 200 },
    )
    expect(seen).toBeGreaterThan(500)
  },
)

test('the kernel equals its twin for spheres within a hair of a plane', () => {
  const [simd, scalar] = ['simd', 'scalar'].map((kernels) =>
    createCuller({ capacity: 133, arena: createArena({ bytes: 16384, kernels }) }),
  )
  const onPlanes = fc.array(fc.tuple(between(-1, 1), between(-1, 1), fc.nat(5), between(-1e-9, 1e-9)), {
    minLength: 60,
    maxLength: 133,
  })
  let [seen, all] = [0, 0]
  fc.assert(
    fc.property(views(), onPlanes, (view, rows) => {
      const camera = cameraOf(view)
      const points = rows.map(([a, b, plane, hair]) =>
        new Vector3(...[a, b].toSpliced(plane >> 1, 0, (plane & 1 ? 1 : -1) + hair)).unproject(camera),
      )
      const [x, y, z] = ['x', 'y', 'z'].map((axis) => points.map((point) => point[axis]))
      const [ours, twin] = [simd, scalar].map((culler) => {
        const out = new Uint32Array(133)
        return out.slice(0, culler.cull(view, { x, y, z, radius: 0 }, rows.length, out))
      })
      expect(ours).toEqual(twin)
      seen += ours.length
      all += rows.length
    }),
  )
  expect(seen / all).toBeCloseTo(0.5, 1)
})

test.each(['simd', 'scalar'])(
  '%s culling keeps a sphere that only touches, with a radius that f32 would shrink',
  (kernels) => {
    const culler = createCuller({ capacity: 1, arena: createArena({ bytes: 4096, kernels }) })
    const view = createView({ projection: 'orthographic', near: 0 })
    const seen = [0.7, [0.7], Float32Array.of(0.7)].map((radius) =>
      culler.cull(view, { x: [0], y: [0], z: [0.7], radius }, 1, new Uint32Array(1)),
    )
    expect(seen).toEqual([1, 1, 0])
  },
)

test('the kernel equals its twin when one sphere among many clear ones is in doubt, far from the origin too', () => {
  const [simd, scalar] = ['simd', 'scalar'].map((kernels) =>
    createCuller({ capacity: 128, arena: createArena({ bytes: 16384, kernels }) }),
  )
  const hair = fc.tuple(fc.constantFrom(-1, 1), between(-12, -2)).map(([sign, power]) => sign * 10 ** power)
  const odd = fc.oneof({ weight: 5, arbitrary: fc.constant(0) }, fc.double())
  const lone = fc.tuple(between(-1, 1), between(-1, 1), fc.nat(5), hair, fc.nat(127), odd)
  let seen = 0
  fc.assert(
    fc.property(fc.oneof(views(), views(1e7)), lone, (view, [a, b, plane, hair, row, odd]) => {
      const camera = cameraOf(view)
      const points = Array.from({ length: 128 }, (_, i) =>
        (i === row
          ? new Vector3(...[a, b].toSpliced(plane >> 1, 0, (plane & 1 ? 1 : -1) + hair))
          : new Vector3(2 * Math.sin(i), 2 * Math.cos(3 * i), 0.5)
        ).unproject(camera),
      )
      points[row].x += odd
      const [x, y, z] = ['x', 'y', 'z'].map((axis) => points.map((point) => point[axis]))
      const [ours, twin] = [simd, scalar].map((culler) => {
        const out = new Uint32Array(128)
        return [...out.subarray(0, culler.cull(view, { x, y, z, radius: 0 }, 128, out))]
      })
      expect(ours).toEqual(twin)
      seen += Number(ours.includes(row))
    }),
    { numRuns: 400 },
  )
  expect(seen).toBeGreaterThan(100)
  expect(seen).toBeLessThan(300)
})
