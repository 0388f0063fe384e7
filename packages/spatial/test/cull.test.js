import { createArena } from '@farfield/base'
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
