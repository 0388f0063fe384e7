import { createSingleLevel } from '@farfield/lod'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { expectedLevel, fail, ladderOf, nearLadder, plans, row } from './support.js'

function watch(single) {
  const events = []
  single.onEnter((level) => events.push(`+${level}`))
  single.onExit((level) => events.push(`-${level}`))
  return events
}

test('it follows its ladder, dwells after every change but the first, and pairs its events', () => {
  fc.assert(
    fc.property(plans, fc.array(row, { minLength: 15 }), (plan, rows) => {
      const single = createSingleLevel(ladderOf(plan, { dwell: 3 }))
      const events = watch(single)
      const visited = []
      let since = -Infinity
      rows.forEach((values, now) => {
        const next = expectedLevel(plan, values, visited.at(-1))
        if (next !== visited.at(-1) && now - since >= 3 && visited.push(next) > 1) since = now
        expect(single.choose(values, now)).toBe(visited.at(-1))
      })
      single.dispose()
      expect(events).toEqual(visited.flatMap((level) => [`+${level}`, `-${level}`]))
    }),
    { numRuns: 60 },
  )
})

test('the first level shows at once, and later ones fade in', () => {
  const single = createSingleLevel(nearLadder([10], { fade: 2 }))
  single.choose(5, 0)
  expect([single.previous, single.fadeAt(0)]).toEqual([0, 1])
  single.choose(15, 1)
  expect([single.previous, single.level, single.fadeAt(1.5)]).toEqual([0, 1, 0.25])
})

test.each([
  ['listener failed', fail],
  ['inside one of its own listeners', (single) => single.choose(5)],
])('the change completes before it throws: %s', (message, react) => {
  const single = createSingleLevel(nearLadder([10]))
  const stop = single.onExit(() => react(single))
  const events = watch(single)
  single.choose(5)
  expect(() => single.choose(15)).toThrow(message)
  stop()
  single.choose(5)
  expect(events).toEqual(['+0', '-0', '+1', '-1', '+0'])
})

test('NaN and a missing time change nothing', () => {
  const single = createSingleLevel(nearLadder([10], { dwell: 1 }))
  single.choose(5, 0)
  expect(() => single.choose(NaN, 9)).toThrow('"value" is NaN')
  expect(() => single.choose(15)).toThrow('needs the time')
  expect(single.explain()).toMatchObject({ level: 0, values: { value: 5 } })
})
