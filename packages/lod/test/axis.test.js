import { createArena, createView } from '@farfield/base'
import { createDistanceAxis } from '@farfield/lod/distance'
import { createScreenSizeAxis } from '@farfield/lod/screen-size'
import fc from 'fast-check'
import { Vector3 } from 'three'
import { expect, test } from 'vitest'
import { between, views } from '../../../test/support/arbitraries.js'
import { cameraOf } from '../../../test/support/three.js'

const number = fc.oneof({ weight: 9, arbitrary: between(-2000, 2000) }, fc.double())
const columnsOf = (rows) =>
  Object.fromEntries(['x', 'y', 'z', 'radius'].map((key, i) => [key, rows.map((row) => row[i])]))

test.each([createDistanceAxis, createScreenSizeAxis])('the kernel equals its twin on any input: %o', (create) => {
  const [simd, scalar] = ['simd', 'scalar'].map((kernels) =>
    create({ capacity: 41, arena: createArena({ bytes: 4096, kernels }) }),
  )
  expect(simd.arena.kernels).toBe('simd')
  const rows = fc.array(fc.tuple(number, number, number, number.map(Math.abs)), { maxLength: 41, size: 'max' })
  fc.assert(
    fc.property(fc.array(views(), { maxLength: 3 }), rows, fc.boolean(), (views, rows, isShared) => {
      const things = { ...columnsOf(rows), ...(isShared && { radius: 0.1 }) }
      const [ours, twin] = [simd, scalar].map((axis) => [
        ...axis.measure(views, things, rows.length).subarray(0, rows.length),
      ])
      expect(ours).toEqual(twin)
    }),
    { numRuns: 300 },
  )
})

test('distance is to the nearest view, and stays exact far from the origin', () => {
  const axis = createDistanceAxis({ capacity: 2 })
  const eyes = [createView({ x: 1e10 }), createView({ x: 1e10 + 500 })]
  expect([...axis.measure(eyes, { x: [1e10 + 3, 1e10 + 499.75], y: [4, 0], z: [0, 0] }, 2)]).toEqual([5, 0.25])
})

test('screen size is the height that three.js projects', () => {
  const axis = createScreenSizeAxis({ capacity: 1 })
  fc.assert(
    fc.property(views(), between(20, 90), between(0.1, 3), (view, distance, radius) => {
      const camera = cameraOf(view)
      const { x, y, z } = camera.localToWorld(new Vector3(0, 0, -distance))
      const top = camera.localToWorld(new Vector3(0, radius, -distance)).project(camera)
      expect(axis.measure([view], { x: [x], y: [y], z: [z], radius }, 1)[0] / (top.y * view.height)).toBeCloseTo(1, 5)
    }),
  )
})

test('counts past a column or the capacity are refused', () => {
  const axis = createDistanceAxis({ capacity: 2 })
  const three = columnsOf([
    [0, 0, 0, 1],
    [0, 0, 0, 1],
    [0, 0, 0, 1],
  ])
  expect(() => axis.measure([], three, 3)).toThrow('past the capacity of 2')
  expect(() => axis.measure([], { ...three, y: [0] }, 2)).toThrow('only 1 values')
})
