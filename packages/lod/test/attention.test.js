import { createArena, createView } from '@farfield/base'
import { createAttentionAxis } from '@farfield/lod/attention'
import fc from 'fast-check'
import { Vector3 } from 'three'
import { expect, test } from 'vitest'
import { between, views } from '../../../test/support/arbitraries.js'
import { cameraOf } from '../../../test/support/three.js'

const create = (options) =>
  createAttentionAxis({ capacity: 3, arena: createArena({ bytes: 4096, kernels: 'scalar' }), ...options })
const GAINS = { look: 0.5, aim: 2, hit: 0.25, touch: 1 }

test('attention is a capped sum that halves each half-life, over thousands of half-lives', () => {
  const event = fc.tuple(fc.nat(2), fc.constantFrom(...Object.keys(GAINS)), between(0, 1), between(0, 3))
  const starts = fc.constantFrom(0, 250, 5000, -300, 1e6)
  fc.assert(
    fc.property(between(0.1, 9), starts, fc.array(event, { minLength: 20 }), (halfLife, start, events) => {
      const axis = create({ halfLife, gains: { hit: 0.25 } })
      let now = start * halfLife
      let expected = [0, 0, 0]
      for (const [id, stimulus, amount, halvings] of events) {
        axis.raise(id, stimulus, now, amount)
        expected[id] = Math.min(expected[id] + GAINS[stimulus] * amount, 1)
        now += halvings * halfLife
        expected = expected.map((value) => value * 0.5 ** halvings)
        const errors = Array.from(axis.measure(now), (value, i) => Math.abs(value - expected[i]))
        expect(Math.max(...errors)).toBeLessThan(1e-6)
      }
    }),
    { numRuns: 60 },
  )
})

test('a point is looked at when three.js projects it within the gaze', () => {
  const outcomes = [0, 0]
  fc.assert(
    fc.property(views(), between(-0.3, 0.3), between(-0.3, 0.3), between(-0.9, 0.9), (view, right, up, depth) => {
      const { x, y, z } = new Vector3((2 * right * view.height) / view.width, 2 * up, depth).unproject(cameraOf(view))
      const things = { x: [x, 2 * view.x - x], y: [y, 2 * view.y - y], z: [z, 2 * view.z - z], radius: 0 }
      const axis = create({ gaze: 0.2 })
      axis.look(view, 0, 1, things, 2)
      const isInGaze = Math.hypot(right, up) <= 0.2
      expect([...axis.measure(0)]).toEqual([isInGaze ? 0.5 : 0, 0, 0])
      outcomes[Number(isInGaze)]++
    }),
  )
  expect(Math.min(...outcomes)).toBeGreaterThan(15)
})

test('the gaze catches the edge of a large thing, and only things on the list', () => {
  const axis = create()
  const things = { x: [20, 20, 0], y: [0, 0, 0], z: [-50, -50, -50], radius: [1, 19, 1] }
  axis.look(createView(), 0, 1, things, 2, [0, 1, 2])
  expect([...axis.measure(0)]).toEqual([0, 0.5, 0])
})

test('a stimulus that arrives late never lowers attention', () => {
  const axis = create()
  axis.raise(0, 'hit', 10)
  axis.raise(0, 'hit', 5)
  axis.look(createView(), 0, 1, { x: [0], y: [0], z: [-9], radius: 1 }, 1)
  expect(axis.measure(15)[0]).toBe(0.5)
})

test('reset clears one thing, and measuring at any time changes nothing', () => {
  const axis = create()
  for (const id of [0, 1]) axis.raise(id, 'hit', 0)
  axis.reset(0)
  expect([1e9, -1e9, 5].map((now) => axis.measure(now).join())).toEqual(['0,0,0', '0,1,0', '0,0.5,0'])
})

test.each([
  ['"poke" is not one of', (axis) => axis.raise(0, 'poke', 0)],
  ['from 0 to 2, but is 3', (axis) => axis.raise(3, 'hit', 0)],
  ['time must be a finite number', (axis) => axis.raise(0, 'hit', NaN)],
  ['at least 0, but is -1', (axis) => axis.raise(0, 'aim', 0, -1)],
  ['but is NaN', (axis) => axis.look(createView(), 0, 1, { x: [0], y: [0], z: [0], radius: 1 }, NaN, [0])],
  ['only 0 values', (axis) => axis.look(createView(), 0, 1, { x: [0], y: [], z: [0], radius: 1 }, 1, [0])],
  ['halfLife must be', () => create({ halfLife: 0 })],
  ['disposed', (axis) => [axis.dispose(), axis.measure(0)]],
])('refused: %s', (message, act) => {
  expect(() => act(create())).toThrow(message)
})
