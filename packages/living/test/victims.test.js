import { drawFrom } from '@farfield/memento'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { at, Band, createLand, expectBalanced, Village } from './land.js'

function play(orders, isLookedAt) {
  const { population, living, village } = createLand()
  const band = living.found(Band, at(500))
  const births = () => living.change(band, Band, (own) => own.members()).map(living.birthOf)
  for (const [deed, count, seed] of orders) {
    const before = births()
    if (isLookedAt) expect(population.group(band).members().length).toBe(before.length)
    const done = living.change(band, Band, (own) => {
      if (deed === 'levy') return own.open(village(seed % 4), Village).transfer(own, count)
      return deed === 'bear' ? own.bear(count) : own.killFolded(count, drawFrom(seed))
    })
    const left = [...before]
    for (let i = 0; deed === 'kill' && i < done; i++) left.splice(drawFrom(seed)(i).integer(0, left.length - 1), 1)
    expect(births().slice(0, deed === 'kill' ? undefined : before.length)).toEqual(left)
  }
  expectBalanced(expect, population)
  return births()
}

test('a draw takes the same victims as it would from a plain list, whether or not the party has been looked at', () => {
  const order = fc.tuple(fc.constantFrom('bear', 'levy', 'kill', 'kill'), fc.integer({ min: 1, max: 4 }), fc.nat())
  const check = (orders) => void expect(play(orders, true)).toEqual(play(orders, false))
  fc.assert(fc.property(fc.array(order, { minLength: 15, maxLength: 30 }), check), { numRuns: 25 })
})
