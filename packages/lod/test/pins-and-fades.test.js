import { createBudget } from '@farfield/lod'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { fail, filledLevels, nearLadder, watchPairs } from './support.js'

describe.each(['no', 'an ample'])('with %s budget', (kind) => {
  const create = (ladder, count) =>
    filledLevels(ladder, count, { budget: kind === 'no' ? undefined : createBudget({}) })

  test('pins are counted, cut a dwell short, and go with a deleted thing', () => {
    const edit = fc.tuple(fc.constantFrom('pin', 'unpin', 'unpin', 'renew'), fc.nat(2), fc.nat(29))
    fc.assert(
      fc.property(fc.array(edit, { minLength: 30, maxLength: 40 }), (edits) => {
        const levels = create(nearLadder([10, 20], { dwell: 3 }), 3)
        const fresh = () => ({ pins: 0, level: 2, since: -Infinity })
        const things = [fresh(), fresh(), fresh()]
        edits.forEach(([action, id, distance], now) => {
          if (action === 'renew') {
            levels.delete(id)
            levels.add(id)
            things[id] = fresh()
          } else if (action === 'pin' || things[id].pins > 0) {
            levels[action](id)
            things[id].pins += action === 'pin' ? 1 : -1
          }
          levels.choose([distance, distance, distance], now)
          for (const thing of things) {
            const level = thing.pins > 0 ? 0 : now - thing.since < 3 ? thing.level : Math.floor(distance / 10)
            if (level !== thing.level) Object.assign(thing, { level, since: now })
          }
          expect([...levels.level]).toEqual(things.map(({ level }) => level))
        })
      }),
      { numRuns: 40 },
    )
  })

  test('a fade rises evenly, and turning back goes on from the same picture', () => {
    const levels = create(nearLadder([10, 20], { fade: 4 }), 1)
    const picture = (now) => [levels.previousOf(0), levels.level[0], levels.fadeOf(0, now)]
    expect(picture(0)).toEqual([2, 2, 1])
    levels.choose([15], 10)
    expect([10, 11, 14, 99].map((now) => levels.fadeOf(0, now))).toEqual([0, 0.25, 1, 1])
    levels.choose([25], 11)
    expect(picture(11)).toEqual([1, 2, 0.75])
    levels.choose([5], 20)
    expect(picture(21)).toEqual([2, 0, 0.25])
    levels.set(0, 1)
    expect(picture(21)).toEqual([1, 1, 1])
  })

  test('events pair when listeners throw, set, delete, add and pin', () => {
    const reaction = fc.tuple(fc.constantFrom('throw', 'set', 'delete', 'add', 'pin', 'none'), fc.nat(5), fc.nat(2))
    const frames = fc.array(fc.array(fc.nat(29), { minLength: 6, maxLength: 6 }), { minLength: 6 })
    fc.assert(
      fc.property(fc.array(reaction, { minLength: 40, maxLength: 60 }), frames, (reactions, frames) => {
        const levels = create(nearLadder([10, 20]), 6)
        const waiting = [...reactions]
        const thrown = []
        const react = () => {
          const [action, id, level] = waiting.pop() ?? ['none']
          if (action === 'throw' && thrown.push(id)) fail()
          if (action !== 'none' && (action !== 'pin' || levels.level[id] !== 255)) levels[action](id, level)
        }
        levels.onEnter(react)
        levels.onExit(react)
        const check = watchPairs(levels)
        for (const values of frames) {
          let message
          try {
            levels.choose(values)
          } catch (error) {
            message = error.message
          }
          expect(message).toBe(thrown.splice(0).length > 0 ? 'listener failed' : undefined)
          check()
        }
      }),
      { numRuns: 40 },
    )
  })
})

test('a pin that is not there, a pin on nothing and a time of NaN are refused', () => {
  const levels = filledLevels(nearLadder([10], { fade: 1 }), 1, { capacity: 2 })
  expect(() => levels.unpin(0)).toThrow('no pin to take off')
  expect(() => levels.pin(1)).toThrow('was not added')
  expect(() => levels.set(0, 0, NaN)).toThrow('NaN')
  expect(() => levels.fadeOf(0, NaN)).toThrow('NaN')
  expect([levels.level[0], levels.fadeOf(0, 0)]).toEqual([1, 1])
})
