// What a population offers to debugging tools.
import { createView } from '@farfield/base'
import { expect, test } from 'vitest'
import { createFlock, wound } from './flock.js'

const stateOf = ({ population, play }, z) => {
  const { live, denied } = play(5, { z })
  return { live, denied, statuses: [...population.references()].map((leaf) => population.explain(leaf).status) }
}

test.for([
  [{ enter: 3, exit: 2.5 }, 200],
  [{ unseen: 1 }, -80],
  [{ perStep: 1, enter: 1, exit: 1 }, 200],
])('a population retuned to %j plays as one that was made so', ([changes, z]) => {
  const retuned = createFlock()
  retuned.population.retune(changes)
  const state = stateOf(retuned, z)
  expect(state).toEqual(stateOf(createFlock({ unfold: changes }), z))
  expect(state).not.toEqual(stateOf(createFlock(), z))
  expect(retuned.population.unfold).toMatchObject(changes)
})

test('a narrower margin lets a newcomer take the budget', () => {
  const game = createFlock({ budget: 8, unfold: { enter: 3, exit: 2, margin: 100 } })
  const first = stateOf(game, 200)
  game.view.x = 100
  expect(stateOf(game, 200).statuses).toEqual(first.statuses)
  game.population.retune({ margin: 0 })
  expect(stateOf(game, 200).statuses.indexOf('live')).toBe(8)
})

test('a shorter dwell applies to those that unfold afterwards, and the others keep theirs', () => {
  const { population, play } = createFlock({ unfold: { dwell: 10, perStep: 4, ease: 0 } })
  expect(play(0.1, { z: 100 }).live).toBe(4)
  population.retune({ dwell: 1 })
  expect(play(0.1).live).toBe(8)
  expect(play(5, { z: 500 }).live).toBe(4)
  expect(play(6).live).toBe(0)
})

test('a bad rule is refused whole', () => {
  const { population } = createFlock()
  const before = { ...population.unfold }
  expect(() => population.retune({ dwell: 3, exit: 13 })).toThrow(/unfold.enter, which is 12, but is 13/)
  expect(() => population.retune({ enter: 20, perStep: 0 })).toThrow(/unfold.perStep/)
  expect(population.unfold).toEqual(before)
})

test('a survey finds every leaf that is not live, where it is, and only in collectives that are opened', () => {
  const { population, scheduler, play } = createFlock({ shape: { speed: 1 }, budget: 5 })
  const all = [...population.references()]
  population.send(all[20], wound, 1)
  population.send(all[21], wound, 3)
  population.split(all[22])
  play(2, { z: 100 })
  const wholeFlock = createView({ x: 400, z: 2000 })
  const survey = (view, collective) => {
    const found = []
    const leaf = (reference, state, x, y, z) => found.push({ reference, state, position: { x, y, z } })
    population.survey(view, scheduler.time.now, { collective, leaf })
    return found.sort((a, b) => a.reference - b.reference)
  }
  const expected = all.flatMap((reference) => {
    const { status, isDenied } = population.explain(reference)
    if (status === 'live' || status === 'dead') return []
    const state = isDenied && status === 'implicit' ? 'denied' : status
    return [{ reference, state, position: population.inspect(reference).position }]
  })
  expect(new Set(expected.map(({ state }) => state))).toEqual(new Set(['implicit', 'folded', 'denied']))
  expect(survey(wholeFlock, () => true)).toEqual(expected)
  expect(survey(wholeFlock, ({ first }) => first === 0)).toEqual(
    expected.filter(({ reference }) => reference < all[8] || reference === all[22]),
  )
  expect(survey(createView({ z: -2000 }), () => true)).toEqual([])
})
