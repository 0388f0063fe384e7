import { savedFields } from '@farfield/collective'
import { drawFrom, exact, within } from '@farfield/memento'
import { columnsOf, field, queryOf, storageOf, stringOf } from '@farfield/soa'
import { expect, test } from 'vitest'
import { CAR, createTown, SIGN, tellStory } from './saved-town.js'

const [LIVE, FOLDED, STRAY] = ['street(0)/0/0', 'street(-1)/1/3', 'street(-1)/1/0']
const old = tellStory(createTown())
old.write(STRAY, { mud: 10, paint: 2 })
const bytes = old.save()

function loadInto(options, from = bytes) {
  const town = createTown(options)
  town.load(from)
  expect([LIVE, FOLDED].map((address) => town.look(address).status)).toEqual(['live', 'folded'])
  return town
}
const valuesOf = (town, name) => [LIVE, FOLDED, STRAY].map((address) => town.look(address).kept[name])
/** The sign that is an entity, and the one that is a row. */
const signsOf = ({ world, signs, Sign }, read) =>
  [
    [world, queryOf(world, [Sign]).ids()[0]],
    [signs, 0],
  ].map(([owner, row]) => read(columnsOf(owner, Sign), row, owner))

test('fields and enum options are added, removed and reordered', () => {
  const town = loadInto({
    migrations: [{ removed: ['Body.mud', 'Body.tows', 'Sign.target'] }],
    car: {
      fuel: [field.u8(7), exact(0, 9)],
      paint: [field.enum(['blue', 'pink', 'red', 'green']), exact(0, 3)],
      health: [field.u16(9), exact(0, 500)],
    },
    paintOf: () => 2,
    sign: {
      height: field.f32(2),
      colour: field.enum(['green', 'pink']),
      at: field.vec3(field.f64(9)),
      words: SIGN.words,
    },
  })
  expect([LIVE, FOLDED, STRAY].map((address) => town.look(address).kept)).toEqual([
    { fuel: 7, paint: 0, health: 5, dents: [7, 8] },
    { fuel: 7, paint: 3, health: 4, dents: [9] },
    { fuel: 7, paint: 0, health: 9, dents: [] },
  ])
  const sign = [2, 0, 1.5, -0, 9, 'Café']
  expect(
    signsOf(town, ({ height, colour, at, words }, i, owner) => [
      height[i],
      colour[i],
      at.x[i],
      at.y[i],
      at.z[i],
      stringOf(owner, words[i]),
    ]),
  ).toEqual([sign, sign])
  expect(town.population.census()).toEqual({ ...old.population.census(), mementoBytes: expect.any(Number) })
})

test('an option that only generation chose may go, and untouched leaves follow the generator, live or not', () => {
  const town = loadInto({
    car: { ...CAR, paint: [field.enum(['green', 'blue', 'pink']), exact(0, 2)] },
    paintOf: () => 2,
  })
  expect(['street(0)/0/1', 'street(-1)/1/2'].map(town.look)).toMatchObject([
    { status: 'live', kept: { paint: 2 } },
    { status: 'implicit', kept: { paint: 2 } },
  ])
  expect(valuesOf(town, 'paint')).toEqual([1, 0, 1])
})

test('with a coarser fidelity, values that were stored stay as they are', () => {
  const town = loadInto({ car: { ...CAR, mud: [field.f32(), within(4, 0, 80)] } })
  town.view.x = 5000
  town.play(3)
  expect(town.look(LIVE).status).toBe('folded')
  expect(valuesOf(town, 'mud')).toEqual([31, 62, 10])
})

test('a straggler is found where a longer coast takes it', () => {
  const town = loadInto({ coast: 500 })
  town.play(100)
  const { position } = town.look(STRAY)
  expect(position.x).toBeGreaterThan(1100)
  expect(town.population.withinRadius(position, 1, new Float64Array(4))).toBe(1)
})

test('a component may go, a section may come, and a leaf may gain parts', () => {
  const weather = { rain: 3 }
  const town = createTown({
    signName: 'Poster',
    migrations: [{ removed: ['Sign'] }],
    seats: 3,
    sections: (all) => ({ weather: savedFields(weather), ...all }),
  })
  town.load(bytes)
  expect([queryOf(town.world, [town.Sign]).count, town.signs.count, weather.rain]).toEqual([0, 1, 3])
  expect(
    town.population.carriedBy(town.ref('street(0)/1/0')).map((part) => town.population.inspect(part).kept.fear),
  ).toEqual([0, 1, 0])
})

test('a section is renamed or deleted in a migration, and a population takes its entities with it', () => {
  function sections(all) {
    all.hero = all.player
    for (const name of ['player', 'town']) delete all[name]
  }
  const town = createTown({
    migrations: [{ sections, values: { Sign: (sign) => Object.assign(sign, { target: '' }) } }],
    sections: ({ player, ...rest }) => ({ ...rest, hero: player }),
  })
  town.load(bytes)
  expect([town.player.name, storageOf(town.world).count]).toEqual(['Bo', 1])
  town.play(1)
  expect(town.look(LIVE)).toMatchObject({ status: 'live', kept: { health: 9 } })
})

test('renames chain over versions, and a save gets only the migrations that are newer than it', () => {
  const { health, mud, ...rest } = CAR
  const { at, ...others } = SIGN
  const migrations = [
    {
      renames: { Body: 'Hull', 'Body.health': 'hp', 'Sign.at': 'place' },
      values: { Hull: (car) => car.mud && Object.assign(car, { mud: car.mud + 1 }) },
    },
    { renames: { Hull: 'Shell', 'Hull.hp': 'mud', 'Hull.mud': 'hp', Sign: 'Poster' } },
  ]
  const second = loadInto({
    body: 'Hull',
    car: { ...rest, hp: health, mud },
    conserve: ['hp'],
    sign: { ...others, place: at },
    migrations: migrations.slice(0, 1),
  })
  for (const from of [bytes, second.save()]) {
    const third = loadInto(
      {
        body: 'Shell',
        car: { ...rest, mud: health, hp: mud },
        conserve: ['mud'],
        sign: { ...others, place: at },
        signName: 'Poster',
        migrations,
      },
      from,
    )
    expect([valuesOf(third, 'mud'), valuesOf(third, 'hp')]).toEqual([
      [5, 4, 9],
      [32, 63, 11],
    ])
    expect(signsOf(third, ({ place }, i) => place.x[i])).toEqual([1.5, 1.5])
    expect(third.population.ledger().mud).toEqual(old.population.ledger().health)
  }
})

test('a field or a component whose name is given to another is dropped', () => {
  const { health, mud, ...rest } = CAR
  const town = loadInto({
    car: { ...rest, mud: health },
    conserve: [],
    migrations: [{ renames: { 'Body.health': 'mud', Wheels: 'Sign' }, removed: ['Wheels.turned'] }],
  })
  expect(valuesOf(town, 'mud')).toEqual([5, 4, 9])
  expect([...queryOf(town.world, [town.Sign]).ids()]).toEqual([...queryOf(old.world, [old.Wheels]).ids()])
})

test('a migration sees the same of a live leaf as of a folded one', () => {
  function Body(car, seed) {
    expect(seed).toBeTypeOf('number')
    Object.assign(car, {
      mud: car.dents?.length ?? 0,
      dents: [car.health ?? 0],
      paint: car.paint === 'blue' ? 'green' : 'red',
    })
  }
  const town = loadInto({ migrations: [{ values: { Body } }] })
  expect(['mud', 'dents', 'paint'].map((name) => valuesOf(town, name))).toEqual([
    [2, 1, 0],
    [[5], [4], [0]],
    [1, 0, 1],
  ])
  expect(town.look('street(0)/0/1').kept.dents).toEqual([])
})

test('when a guide changes, a migration keeps the looks of those who were touched, from their seeds', () => {
  const [oldLook, newLook] = [(draw) => draw('look').integer(0, 99), (draw) => draw('look').integer(100, 199)]
  const Mind = (person, seed) => Object.assign(person, { look: oldLook(drawFrom(seed)) })
  const saver = createTown()
  const [before, after] = [{ look: oldLook }, { look: newLook, migrations: [{ values: { Mind } }] }].map((options) =>
    createTown({ lookIsKept: true, ...options }),
  )
  const touched = ['crowd(0)/0@2', 'crowd(0)/1@2', 'street(0)/1/0/1', 'street(0)/1/1/0']
  for (const town of [saver, before]) {
    town.view.x = 5000
    town.play(6.5)
    town.view.x = 0
    town.play(1)
    for (const address of touched) town.population.touch(town.ref(address))
    for (const address of [touched[1], touched[3]])
      town.population.split(town.ref(address), { position: { x: 900, y: 0, z: 0 } })
  }
  after.load(saver.save())
  expect([...touched, 'crowd(0)/2@2'].map((address) => after.look(address).status)).toEqual([
    'live',
    'live',
    'folded',
    'folded',
    'live',
  ])
  for (const address of touched) expect(after.look(address).kept.look).toBe(before.look(address).kept.look)
  for (const address of ['crowd(0)/2@2', 'street(0)/1/0/0']) expect(after.look(address).kept.look).toBeGreaterThan(99)
})

const noBlue = [field.enum(['red', 'green']), exact(0, 1)]
test.each([
  ['lane is a collective of 4 car, but in the game it is a collective of 5 car', { cars: 5 }],
  ['lane is a collective of 4 car, but in the game it is a collective of 3 car', { cars: 3 }],
  ['crowd is a collective of 3 person that refills, but', { refill: null }],
  ['has the address street(0)/1/0/1', { seats: 1 }],
  ['"blue", which is not one of its options', { car: { ...CAR, paint: noBlue } }],
  [
    'car at street(-1)/1/3 no longer fits. The kept field "mud" must be from 0 to 40, but is 62',
    { car: { ...CAR, mud: [field.f32(), within(0.5, 0, 40)] } },
  ],
  ['"mud" must be text', { car: { ...CAR, mud: CAR.tows } }],
  ['"tows" must be a whole number', { car: { ...CAR, tows: CAR.health } }],
  ['Sign.colour must be one of red, but is "green"', { sign: { colour: field.enum(['red']) } }],
  ["Sign.at.x has the value 1.5, which its column can't hold", { sign: { at: field.vec2(field.u8()) } }],
  ['a section "player", which the game lacks', { sections: ({ player, ...rest }) => rest }],
  ['the seed 1, but the game has 2', { seed: 2 }],
  ['past the capacity of 6', { capacity: 6 }],
])('refused, and nothing changes: %s', (message, options) => {
  const town = createTown(options)
  town.play(1)
  const before = [town.population.hash(), town.save().join()]
  expect(() => town.load(bytes)).toThrow(message)
  expect([town.population.hash(), town.save().join()]).toEqual(before)
})
