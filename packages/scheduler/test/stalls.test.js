import { addPlugin, addSystem, createScheduler, removePlugin, stallUnless, step } from '@farfield/scheduler'
import fc from 'fast-check'
import { expect, test } from 'vitest'

test('a stall runs no fixed step, still draws, never turns time back and is not made up for', () => {
  const frames = fc.array(fc.tuple(fc.double({ min: 0, max: 0.1, noNaN: true }), fc.nat(3)), { minLength: 5 })
  fc.assert(
    fc.property(frames, (story) => {
      const scheduler = createScheduler({ hertz: 50 })
      const { time } = scheduler
      let [allowed, drawn, real] = [0, 0, 0]
      stallUnless(scheduler, () => allowed-- > 0)
      addSystem(scheduler, () => drawn++, { name: 'draw', phase: 'render' })
      for (const [dt, most] of story) {
        const { displayed } = time
        allowed = most
        real += dt
        expect(step(scheduler, dt)).toBeLessThanOrEqual(Math.min(most, Math.ceil(dt * 50)))
        if (allowed !== most) expect(time.isStalled).toBe(allowed < 0)
        expect(time.displayed).toBeGreaterThanOrEqual(displayed - 1e-8)
        expect(time.now + time.blend / 50 + time.dropped).toBeCloseTo(real, 7)
      }
      expect(drawn).toBe(story.length)
    }),
  )
})

test('a gate that throws leaves the scheduler usable, and goes with its plugin', () => {
  const scheduler = createScheduler()
  const plugin = { name: 'gate', install: (own) => stallUnless(own, () => JSON.parse('{')) }
  addPlugin(scheduler, plugin)
  expect(() => step(scheduler, 0.02)).toThrow(SyntaxError)
  removePlugin(scheduler, plugin)
  expect(step(scheduler, 0)).toBe(1)
})
