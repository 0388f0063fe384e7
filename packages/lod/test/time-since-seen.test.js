import { createArena } from '@farfield/base'
import { createTimeSinceSeenAxis } from '@farfield/lod/time-since-seen'
import fc from 'fast-check'
import { expect, test } from 'vitest'

const create = (options) =>
  createTimeSinceSeenAxis({ capacity: 4, arena: createArena({ bytes: 4096, kernels: 'scalar' }), ...options })

test('the value is the time since the last sighting in a log, less the longest keep', () => {
  const event = fc.record({
    action: fc.constantFrom('see', 'see', 'touch', 'reset'),
    id: fc.nat(3),
    keep: fc.constantFrom(undefined, 0, 2, 30, Infinity),
    wait: fc.nat(9),
  })
  fc.assert(
    fc.property(fc.array(event, { minLength: 20 }), (events) => {
      const axis = create({ keep: 5 })
      const logs = [[], [], [], []]
      let now = 1e9
      for (const { action, id, keep, wait } of events) {
        if (action === 'see') axis.see(Uint32Array.of(id, 3 - id), 1, now)
        else axis[action](id, now, keep)
        if (action === 'reset') logs[id] = []
        else logs[id].push({ now, keep: action === 'touch' ? (keep ?? 5) : 0 })
        now += wait
        const expected = logs.map((log) =>
          log.length ? Math.max(0, now - log.at(-1).now - Math.max(...log.map(({ keep }) => keep))) : Infinity,
        )
        expect([...axis.measure(now)]).toEqual(expected)
      }
    }),
    { numRuns: 60 },
  )
})

test('it reads and writes a column that something else keeps', () => {
  const lastSeen = Float64Array.of(1, -Infinity, 3, -Infinity)
  const axis = create({ lastSeen })
  lastSeen[0] = 9
  axis.see([1], 1, 8)
  expect([lastSeen[1], ...axis.measure(10)]).toEqual([8, 1, 2, 7, Infinity])
})

test('bad input is refused before anything is marked', () => {
  const axis = create()
  expect(() => axis.see([0, 4], 2, 0)).toThrow('but is 4')
  expect(() => axis.see([0], 2, 0)).toThrow('from 0 to 1, but is 2')
  expect(() => axis.see([0], 1, NaN)).toThrow('but is NaN')
  expect(() => axis.touch(0, 0, NaN)).toThrow('but are NaN')
  expect(() => create({ lastSeen: new Float64Array(3) })).toThrow('has 3 values')
  expect(axis.measure(0)[0]).toBe(Infinity)
})
