import { defineCollective, defineLeaf } from '@farfield/collective'
import { createSimulation } from '@farfield/simulation'
import { expect, test } from 'vitest'

const groupOf = (name, count) => defineCollective({ name: `${name}s`, member: defineLeaf({ name, radius: 1 }), count })
const [Guards, Visitors] = [groupOf('guard', 5), groupOf('visitor', 1100)]

test('a list of roots is the same game as roots that are added one by one', () => {
  const listed = createSimulation({ population: { root: [Guards, Visitors], seed: 1 } })
  const added = createSimulation({ population: { root: Guards, kinds: [Visitors], seed: 1 } })
  added.population.addRoot(Visitors, [])
  expect(listed.population.census().total).toBe(1105)
  expect(listed.hash()).toBe(added.hash())
  added.population.retire(added.population.referenceTo('visitors()/7'))
  listed.load(added.save())
  expect(listed.population.census().total).toBe(1104)
  for (const game of [listed, added]) game.dispose()
})

test('full detail has room for the leaves of every root', () => {
  const game = createSimulation({ population: { root: [Guards, Visitors], seed: 1 }, fullDetail: true })
  game.step(0.04)
  expect(game.population.census().live).toBe(1105)
  game.dispose()
})

test('one size for several roots is refused', () => {
  const population = { root: [Guards, Visitors], size: 3, seed: 1 }
  expect(() => createSimulation({ population })).toThrow('A size is for one root, but there are 2.')
})
