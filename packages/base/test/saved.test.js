import { finiteOrNull, openSaved } from '@farfield/base'
import { expect, test } from 'vitest'

const open = (fields) => openSaved({ format: 'score', version: 1, ...fields }, 'score', 2)

test('values are read by path, and null stands for an infinity', () => {
  const data = open({ laps: [{ time: finiteOrNull(1.5) }, { time: finiteOrNull(Infinity) }], name: 'Ada' })
  const laps = data.get('laps').list(2)
  expect(laps.map((lap) => lap.get('time').number(0, Infinity))).toEqual([1.5, Infinity])
  expect([data.get('name').text(), laps[0].keys(), data.has('toString')]).toEqual(['Ada', ['time'], false])
})

test.each([
  ['In the saved score, the whole must be an object, but is null.', () => openSaved(null, 'score', 1)],
  ['format must be "score", but is "other"', () => open({ format: 'other' })],
  ['is version 3, but this Farfield reads up to 2', () => open({ version: 3 })],
  ['version must be a whole number', () => open({ version: 0 })],
  [
    'a[0].b must be text, but is missing',
    () =>
      open({ a: [{}] })
        .get('a')
        .list()[0]
        .get('b')
        .text(),
  ],
  ['a must be a number, but is null', () => open({ a: null }).get('a').number()],
  ['a must be a number, but is Infinity', () => open({ a: Infinity }).get('a').number()],
  ['a must be a number of at least 0, but is -1', () => open({ a: -1 }).get('a').number(0)],
  ['a must be a whole number from 0 to 9, but is 1.5', () => open({ a: 1.5 }).get('a').integer(0, 9)],
  [
    'a must be a list of 2, but is [1]',
    () =>
      open({ a: [1] })
        .get('a')
        .list(2),
  ],
  ['a must be an object, but is []', () => open({ a: [] }).get('a').has('b')],
  ['a must be a number, but is not JSON', () => open({ a: 1n }).get('a').number()],
])('refused: %s', (message, act) => {
  expect(act).toThrow(message)
})
