import { createExpertise } from '@farfield/lod/expertise'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { between } from '../../../test/support/arbitraries.js'

const RULES = {
  wins: { sum: 'win' },
  form: { sum: 'win', halfLife: 20 },
  record: { best: 'win' },
  purse: { latest: 'coins' },
  rust: { since: 'win' },
}

test.each(['in order', 'in any order'])('each rule equals its closed form, with records %s', (order) => {
  const event = fc.tuple(fc.constantFrom('win', 'coins'), between(0, 100), fc.integer({ min: -5, max: 9 }))
  fc.assert(
    fc.property(fc.array(event), (events) => {
      const log = order === 'in order' ? events.toSorted((a, b) => a[1] - b[1]) : events
      const expertise = createExpertise(RULES)
      for (const entry of log) expertise.record(...entry)
      const wins = log.filter(([event]) => event === 'win')
      const form = wins.reduce((sum, [, time, amount]) => sum + amount * 0.5 ** ((100 - time) / 20), 0)
      expect(expertise.measure(100)).toEqual({
        wins: wins.reduce((sum, [, , amount]) => sum + amount, 0),
        form: expect.closeTo(form, 9),
        record: Math.max(0, ...wins.map(([, , amount]) => amount)),
        purse: log.findLast(([event]) => event === 'coins')?.[2] ?? 0,
        rust: Math.min(...wins.map(([, time]) => 100 - time)),
      })
    }),
  )
})

test.each([
  ['No axis follows "wni"', () => createExpertise(RULES).record('wni', 0)],
  ['amount must be a finite number', () => createExpertise(RULES).record('win', 0, NaN)],
  ['time must be a finite number', () => createExpertise(RULES).measure()],
  ['exactly one of', () => createExpertise({ a: { sum: 'x', best: 'x' } })],
  ['only a sum can have', () => createExpertise({ a: { best: 'x', halfLife: 1 } })],
])('refused: %s', (message, act) => {
  expect(act).toThrow(message)
})
