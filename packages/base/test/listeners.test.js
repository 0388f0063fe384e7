import { Listeners } from '@farfield/base'
import { expect, test } from 'vitest'

test('all hear an event in order, and the first failure comes back, even if it is undefined', () => {
  const listeners = new Listeners()
  const heard = []
  for (const error of [undefined, 'second']) {
    listeners.add((a, b) => {
      heard.push([error, a, b])
      throw error
    })
  }
  expect(listeners.tell(1, 2)).toStrictEqual({ error: undefined })
  expect(heard).toEqual([
    [undefined, 1, 2],
    ['second', 1, 2],
  ])
})

test('a function added twice is stopped once at a time', () => {
  const listeners = new Listeners()
  const heard = []
  const listener = (event) => heard.push(event)
  const [first, second] = [listeners.add(listener), listeners.add(listener)]
  first()
  first()
  expect([listeners.tell('a'), heard, listeners.isEmpty]).toEqual([undefined, ['a'], false])
  second()
  expect(listeners.isEmpty).toBe(true)
})

test('adding or stopping during an event applies from the next one', () => {
  const listeners = new Listeners()
  const heard = []
  const stop = listeners.add((event) => {
    heard.push(`once ${event}`)
    stop()
    listeners.add((event) => heard.push(`late ${event}`))
  })
  listeners.add((event) => heard.push(`always ${event}`))
  for (const event of [1, 2]) listeners.tell(event)
  expect(heard).toEqual(['once 1', 'always 1', 'always 2', 'late 2'])
})
