import { FarfieldError } from '@farfield/base'
import { addRow, queryOf } from '@farfield/soa'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { SOAK } from '../../../test/support/soak.js'
import { pack, unpack } from '../src/stored/container'
import { createTown, listLeaves, tellStory } from './saved-town.js'

const bytes = tellStory(createTown()).save()

function createRunning(options) {
  const town = createTown(options)
  const heard = { count: 0, open: 0 }
  const count = (change) => () => Object.assign(heard, { count: heard.count + 1, open: heard.open + change })
  town.population.onUnfold(count(1))
  town.population.onExit(count(-1))
  queryOf(town.world, [town.Wheels]).onEnter(count(100))
  queryOf(town.world, [town.Wheels]).onExit(count(-100))
  town.play(1)
  town.write('street(0)/0/1', { health: 2 })
  return { town, heard, stateOf: () => `${town.population.hash()} ${Buffer.from(town.save()).toString('latin1')}` }
}

function refusalOf(run) {
  try {
    run()
  } catch (error) {
    // A step wraps what its systems throw.
    if ((error.cause ?? error) instanceof FarfieldError) return error.message
    throw error
  }
}

test('every truncation and every flipped byte is refused before any listener hears of it', () => {
  const { town, heard, stateOf } = createRunning()
  const before = [stateOf(), heard.count]
  const copy = bytes.slice()
  const unclear = []
  for (let at = 0; at < bytes.length; at++) {
    const cut = refusalOf(() => town.load(bytes.subarray(0, at)))
    if (!cut?.includes(at < 4 ? '"FFSV"' : `cut off at byte ${at}`)) unclear.push([at, cut])
    copy[at] ^= 1 << (at % 8)
    const flipped = refusalOf(() => town.load(copy))
    if (!/"FFSV"|format is version|cut off|damaged/.test(flipped)) unclear.push([at, flipped])
    copy[at] = bytes[at]
  }
  expect(unclear).toEqual([])
  expect([stateOf(), heard.count]).toEqual(before)
})

test.each([
  ['goes on for 1 bytes after its last page', Uint8Array.of(...bytes, 0)],
  [`past the limit of ${bytes.length - 1}`, bytes, { maxBytes: bytes.length - 1 }],
  ['its format is version 2, and this Farfield reads up to 1', bytes.with(4, 2)],
  ['from version 2 of the game, but this is version 1', createTown({ migrations: [{}] }).save()],
  ['the seed 1, but the game has 2', bytes, { seed: 2 }],
  ['a collective of 5 car', bytes, { cars: 5 }],
  ['past the capacity of 8', bytes, { capacity: 8 }],
  ['must be a Uint8Array or an ArrayBuffer', 'FFSV'],
])('refused unheard: %s', (message, given, options) => {
  const { town, heard, stateOf } = createRunning(options)
  const before = [stateOf(), heard.count]
  expect(refusalOf(() => town.load(given))).toMatch(message)
  expect([stateOf(), heard.count]).toEqual(before)
})

test('a table that is too short is refused, and the game is put back', () => {
  const saver = tellStory(createTown())
  addRow(saver.signs)
  const { town, heard, stateOf } = createRunning({ rows: 1 })
  const before = [stateOf(), heard.open]
  expect(() => town.load(saver.save())).toThrow('2 rows, past the capacity of 1')
  expect([stateOf(), heard.open]).toEqual(before)
})

test('an ArrayBuffer loads, and so does a Buffer at an odd offset', () => {
  const town = createTown()
  for (const given of [bytes.slice().buffer, Buffer.from([0, ...bytes]).subarray(1)]) {
    town.play(1)
    town.load(given)
    expect(town.save().join()).toBe(bytes.join())
  }
})

test('any plain data comes back from the container', () => {
  const leaves = fc.oneof(
    fc.double(),
    fc.string({ unit: 'binary' }),
    fc.boolean(),
    fc.constantFrom(null, '\ud800'),
    fc.float32Array(),
    fc.bigInt64Array(),
    fc.int8Array(),
  )
  const { data } = fc.letrec((tie) => ({
    data: fc.oneof(
      { maxDepth: 3 },
      leaves,
      fc.array(tie('data'), { maxLength: 3 }),
      fc.dictionary(fc.constantFrom('$', 'page', 'entries', '__proto__', '1'), tie('data'), { noNullPrototype: true }),
    ),
  }))
  fc.assert(
    fc.property(
      data,
      (any) => void expect(unpack(pack(3, { any }), Infinity)).toEqual({ version: 3, sections: { any } }),
    ),
  )
})

/** Every value in some data, as its owner and its key. */
const listPlaces = (owner) =>
  Object.keys(owner).flatMap((key) => [
    [owner, key],
    ...(typeof owner[key] === 'object' && owner[key] ? listPlaces(owner[key]) : []),
  ])

const ODD = [
  0,
  1,
  2,
  -1,
  0.5,
  255,
  2 ** 31,
  2 ** 53 - 1,
  1e308,
  NaN,
  Infinity,
  null,
  true,
  '',
  [],
  {},
  [[]],
  'constructor',
  'street(0)',
  'street(0)/1',
  'street(0)/1/0+',
  'street(0)/1/0/1',
  'crowd(0)/1@9',
  'coins()/1',
  'coins()/9',
  'lane()',
  'street(2.5)/1/3',
  new Uint8Array(3),
  new Uint32Array(1),
]

function mutate(sections, [section, place, how, n]) {
  const places = listPlaces(sections[section] ?? {})
  if (places.length === 0) return
  const [owner, key] = places[place % places.length]
  const value = owner[key]
  if (ArrayBuffer.isView(owner)) owner[key] = how === 'odd' ? ODD[n % 11] : value ^ (1 << (n % 8))
  else if (how === 'odd') owner[key] = structuredClone(ODD[n % ODD.length])
  else if (how === 'delete') Array.isArray(owner) ? owner.splice(key, 1) : delete owner[key]
  else if (how === 'repeat' && Array.isArray(owner)) owner.push(structuredClone(value))
  else if (typeof value === 'number') owner[key] += n % 2 ? 1 : -1
  else {
    const alike = places.map(([other, at]) => other[at]).filter((other) => typeof other === typeof value)
    owner[key] = structuredClone(alike[n % alike.length])
  }
}

test('with any value changed and the checksums right, a save plays on, or is refused and changes nothing', () => {
  const { town, heard, stateOf } = createRunning()
  const start = town.save()
  // What makes a sound view is the game's to say.
  const names = Object.keys(unpack(bytes, Infinity).sections).filter((name) => name !== 'view')
  const mutation = fc.tuple(
    fc.constantFrom(...names, ...Array(14).fill('town'), 'world', 'world'),
    fc.nat(1e6),
    fc.constantFrom('odd', 'odd', 'delete', 'repeat', 'near'),
    fc.nat(1e6),
  )
  const outcomes = { refused: 0, played: 0 }
  fc.assert(
    fc.property(fc.array(fc.noBias(mutation), { minLength: 1, maxLength: 2 }), (mutations) => {
      const { sections } = unpack(bytes, Infinity)
      const before = [stateOf(), heard.open]
      for (const each of mutations) mutate(sections, each)
      if (refusalOf(() => town.load(pack(1, sections)))) {
        outcomes.refused++
        expect([stateOf(), heard.open]).toEqual(before)
        return
      }
      outcomes.played++
      const problem = refusalOf(() => {
        town.play(0.3)
        town.view.x = -200
        town.play(1.2)
      })
      // A game can write such a value into a live leaf's column too, so a save may hold one.
      expect(problem ?? 'none').toMatch(/^none$|folded with the value that it last kept|so it was put back/)
      listLeaves(town)
      town.load(town.save())
      town.load(start)
    }),
    { numRuns: 125 * SOAK, endOnFailure: true },
  )
  expect(Math.min(outcomes.refused, outcomes.played)).toBeGreaterThan(30)
})
