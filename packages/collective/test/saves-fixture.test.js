// town-v1.save is what tellStory saved in format version 1. Never write it again: it must load for ever.
import { readFileSync } from 'node:fs'
import { columnsOf, queryOf, spawn, stringOf } from '@farfield/soa'
import { expect, test } from 'vitest'
import { createTown, listLeaves } from './saved-town.js'

const car = (changes) => ({ health: 9, mud: 0, paint: 0, tows: -1, dents: [], ...changes })

test('a version 1 save loads in full, and plays on', () => {
  const town = createTown({ streets: [9] })
  const { population, world, ref, look } = town
  town.load(readFileSync(new URL('fixtures/town-v1.save', import.meta.url)))

  // Each is its status, its entity, where it is along X, and its kept values.
  const expected = {
    'coins()/0': ['folded', 0, 700, { count: 18 }],
    'coins()/1': ['folded', 0, 204, { count: 12 }],
    'crowd(0)/0': ['live', 1, 0, { fear: 1 }],
    'crowd(0)/1': ['live', 2, 2, { fear: 0 }],
    'crowd(0)/2': ['live', 3, 4, { fear: 0 }],
    'crowd(3)/0@1': ['folded', 0, 1200, { fear: 0 }],
    'crowd(3)/1@1': ['implicit', 0, 1202, { fear: 0 }],
    'crowd(3)/2@1': ['implicit', 0, 1204, { fear: 0 }],
    'street(-1)/1/0': ['folded', 0, 904, car()],
    'street(-1)/1/1': ['folded', 0, 203, car()],
    'street(-1)/1/2': ['implicit', 0, -196, car()],
    'street(-1)/1/3': [
      'folded',
      0,
      -194,
      car({ health: 4, mud: 62, paint: 1, tows: ref('street(0)/0/0'), dents: [9] }),
    ],
    'street(0)/0/0': ['live', 4, 0, car({ health: 5, mud: 31, paint: 2, tows: ref('street(-1)/1/3'), dents: [7, 8] })],
    'street(0)/0/1': ['live', 5, 2, car()],
    'street(0)/0/2': ['live', 6, 4, car()],
    'street(0)/1/0': ['folded', 0, 200, car()],
    'street(0)/1/2': ['folded', 0, 204, car()],
    'street(0)/1/3': ['live', 9, 206, car()],
    ...Object.fromEntries(
      [0, 1, 2, 3].map((slot) => [`street(2.5)/0/${slot}`, ['implicit', 0, 1000 + slot * 2, car()]]),
    ),
    'street(2.5)/1/0': ['implicit', 0, 1200, car()],
  }
  for (const [address, [, , x]] of Object.entries(expected).filter(([address]) => address.startsWith('street')))
    for (const seat of [0, 1]) expected[`${address}/${seat}`] = ['implicit', 0, x, { fear: 0 }]
  expected['street(0)/1/0/1'] = ['folded', 0, 200, { fear: 1 }]
  const found = listLeaves(town).map(([address, { status, entity, position, kept }]) => [
    address,
    [status, entity, position.x, kept],
  ])
  expect(Object.fromEntries(found)).toEqual(expected)
  expect(look('coins()/1').carrier).toBe(ref('street(0)/1/2'))
  expect(population.census()).toMatchObject({ initial: 27, dead: 5, pinned: 1, peakLive: 7, folds: 0, unfolds: 8 })
  expect(population.ledger()).toEqual({
    health: { effects: -9, writes: -4, born: 0, died: -45, retired: -9, forgotten: 0, stored: 0 },
    count: { effects: -12, writes: 0, born: 42, died: 0, retired: 0, forgotten: 0, stored: 0 },
  })

  expect([...queryOf(world, [town.Sign]).ids(), town.signs.count]).toEqual([8, 1])
  for (const [owner, row] of [
    [world, 8],
    [town.signs, 0],
  ]) {
    const { words, colour, at, target } = columnsOf(owner, town.Sign)
    expect([stringOf(owner, words[row]), colour[row], at.x[row], at.y[row], target[row]]).toEqual([
      'Café',
      1,
      1.5,
      -0,
      ref('coins()/0'),
    ])
  }
  expect([spawn(world), spawn(world)]).toEqual([7, 10])
  expect(town.scheduler.time).toMatchObject({ steps: 33, blend: expect.closeTo(0.5) })
  expect(town.player).toEqual({ score: 70, name: 'Bo', best: [3, Infinity] })
  expect([town.attention.measure(8)[4], town.unseen.measure(8)[4], town.skill.measure(8).hits]).toEqual([0.5, 6, 4])
  expect([...town.lod.levels.counts]).toEqual([0, 7])

  town.play(3.8)
  expect([look('street(0)/1/2').kept.health, look('crowd(3)/0@1').status]).toEqual([7, 'folded'])
  town.play(0.5)
  expect(look('crowd(3)/0@1')).toBe(null)
})
