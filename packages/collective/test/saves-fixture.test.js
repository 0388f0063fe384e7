// Each fixture is what its game's tellStory saved in that format version. Never write one again: it must load for ever.
import { readFileSync } from 'node:fs'
import { columnsOf, queryOf, spawn, stringOf } from '@farfield/soa'
import { expect, test } from 'vitest'
import { createTown, listLeaves } from './saved-town.js'
import { createVillage, describeVillage } from './saved-village.js'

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

// After the story, chunk 2 was paged out, and three effects were sent. Two wait for that chunk, and one for the next step.
test('a version 2 save and its page load in full, and play on', () => {
  const [save, page] = ['save', 'page'].map((type) =>
    readFileSync(new URL(`fixtures/village-v2.${type}`, import.meta.url)),
  )
  const village = createVillage({ chunks: [7], pages: new Map([[2, page]]) })
  expect(village.load(save)).toEqual({ dropped: [] })
  expect([village.look('village(2,0)/0'), village.population.group('village(2,0)')]).toEqual([null, null])
  village.enter(2)
  village.play(0.2)

  const { leaves, groups, posts, held, heard, tuning, census, ledger, hash } = describeVillage(village)
  const places = Object.entries(leaves).map(([address, { status, entity, position, group, carrier }]) => [
    address,
    [status, entity, position.x, group ?? carrier],
  ])
  expect(Object.fromEntries(places)).toEqual({
    'corpse()/0': ['live', 3, 56, null],
    'corpse()/1': ['folded', 0, 259, null],
    'village(0,0)/0': ['live', 1, 50, 'village(0,0)'],
    'village(0,0)/1': ['live', 2, 53, 'village(0,0)'],
    'village(0,0)/3': ['live', 4, 59, 'village(0,0)'],
    'village(1,0)/0': ['folded', 0, 150, 'new band()/0'],
    'village(1,0)/1': ['folded', 0, 253, 'village(2,0)/1'],
    'village(1,0)/2': ['folded', 0, 170, 'village(1,0)'],
    'village(1,0)/3': ['live', 6, 159, 'village(1,0)'],
    'village(2,0)/0': ['folded', 0, 250, 'village(2,0)'],
    'village(2,0)/1': ['folded', 0, 253, 'village(2,0)'],
    'village(2,0)/2': ['folded', 0, 180, null],
  })
  const bo = 'village(0,0)/1'
  expect(leaves['village(0,0)/0']).toMatchObject({ friend: 2, likes: [2], unseenFor: expect.closeTo(0.2) })
  expect(leaves['village(0,0)/0'].kept).toEqual({
    Papers: {
      ...{ name: '🐑', debt: 2n - (1n << 63n), serial: (1n << 64n) - 3n, door: { x: 0, y: 1, z: 0 } },
      ...{ mood: 2, isWed: 0, spouse: bo, friend: bo, weight: Number.NaN, luck: -126 },
    },
    ...{ Purse: { coins: 5 }, Stamina: { value: 2.5, note: 9 }, Boots: { mud: Math.fround(3.4) }, songs: [] },
    ...{ Likes: { targets: [bo] }, Hat: { feathers: 4 }, Brave: {}, Scar: { length: 2 }, Medal: { motto: 'Zoë' } },
  })
  expect(Object.keys(leaves[bo].kept)).toEqual(['Papers', 'Purse', 'Stamina', 'Boots', 'Sick', 'songs'])
  expect(leaves['village(1,0)/3']).toMatchObject({
    attention: expect.closeTo(2 ** -1.4),
    kept: { Papers: { name: 'Late' } },
  })
  expect(leaves['village(2,0)/0'].kept).toMatchObject({
    Papers: { name: 'Zoë', friend: 'village(0,0)/0', weight: 0.1 },
    ...{ Boots: { mud: 0.25 }, Cloak: { colour: 3 }, Likes: { targets: [bo] }, songs: [4, 5] },
  })
  expect(leaves['village(2,0)/1'].kept).toMatchObject({ Purse: { coins: 40 }, songs: [1] })
  expect(leaves['corpse()/1'].kept).toMatchObject({ Papers: { name: 'born 83' }, Purse: { coins: 8 } })
  expect(groups['village(2,0)'].kept.Granary).toEqual({ grain: 78, motto: 'Plenty', elder: 'village(0,0)/0' })
  expect(groups['new band()/0']).toMatchObject({ kept: { Granary: { grain: 5 } }, z: expect.closeTo(55.6) })
  expect(posts).toEqual([{ entity: 5, reader: bo, stamina: [2.5, 9], isBrave: true, likes: [2] }])
  expect(held).toEqual(Object.keys(leaves).filter((address) => leaves[address].entity !== 0))
  expect([heard.length, tuning.dwell, tuning.budget, tuning.own]).toEqual([2, 0.2, 9, 7])
  expect(census).toMatchObject({ total: 14, born: 2, dead: 2, peakLive: 5, unfolds: 6, pagedBytes: 0 })
  expect(ledger).toMatchObject({
    'Granary.grain': { effects: 65, born: 5, stored: 0 },
    'Purse.coins': { effects: 37, died: -11, stored: 0 },
  })
  // A page carries its share of the hash, so the hash of a record is part of the format.
  expect(hash).toBe(1558940912)

  village.play(9)
  expect(village.log.heard.slice(2)).toEqual(['arrived new band()/0', 'arrived village(1,0)/2'])
  expect(village.look('village(1,0)/0').position).toEqual({ x: 150, y: 0, z: 90 })
})
