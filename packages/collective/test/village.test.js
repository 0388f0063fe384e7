import assert from 'node:assert/strict'
import { createView } from '@farfield/base'
import { Listed } from '@farfield/collective'
import { drawFrom } from '@farfield/memento'
import { columnsOf, createTable, has, Orientation, Position, stringOf } from '@farfield/soa'
import { checkLaws, pointView } from '@farfield/testing'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { between } from '../../../test/support/arbitraries.js'
import { SOAK } from '../../../test/support/soak.js'
import { gap } from './orders.js'
import { createVillage, EFFECTS, Grave, Name, PEOPLE, Purse, Scar, Sick, VILLAGES, Villager } from './village.js'
import { NaiveWorld, obey, VERBS, wishes } from './village-orders.js'

const EVERYWHERE = createView({ projection: 'orthographic', extent: 1e6, near: -1e6, far: 1e6 })
const table = createTable([Position, Orientation, Listed, Name, Purse], { capacity: 200 })

function comparePeople({ population, world, scheduler }, naive, met) {
  const textOf = (reference) => (reference === null || reference < 0 ? null : population.textOf(reference))
  for (const [name, person] of naive.people) {
    const { kept, position, entity, group, status } = population.inspect(population.referenceTo(name))
    kept.Spouse.who = textOf(kept.Spouse.who)
    assert.deepEqual([name, kept, textOf(group)], [name, person.kept, person.group])
    if (person.at) assert.ok(gap(position, person.at(scheduler.time.now)) < 1e-6, `${name} is out of place`)
    person.position = position
    met.add(`${status} ${person.group === person.home ? 'native' : person.group ? 'guest' : 'loner'}`)
    if (entity === 0) continue
    const { x, z } = columnsOf(world, Position)
    assert.deepEqual(
      [
        x[entity],
        z[entity],
        stringOf(world, columnsOf(world, Name).text[entity]),
        has(world, entity, Sick),
        has(world, entity, Scar),
      ],
      [position.x, position.z, kept.Name.text, 'Sick' in kept, 'Scar' in kept],
    )
  }
}

function compareGroups({ population }, naive) {
  for (const [name, { kept }] of naive.groups) {
    const group = population.group(name)
    const members = naive.membersOf(name).sort()
    const picked = group.pick(drawFrom(members.length)(name))
    assert.deepEqual(
      [group.kept, group.living, group.members().map(population.textOf).sort()],
      [kept, members.length, members],
    )
    assert.ok(picked === null ? members.length === 0 : members.includes(population.textOf(picked)))
  }
  for (let made = 0; made < naive.made.groups; made++)
    assert.equal(population.group(`new village()/${made}`) !== null, naive.groups.has(`new village()/${made}`))
}

function compareSearches({ population, scheduler }, naive) {
  const people = [...naive.people]
  for (const [i, [, { position }]] of people.entries()) {
    const found = []
    population.withinRadius(position, i, found, Villager)
    const near = people.filter(([, other]) => gap(other.position, position) <= i + 0.5).map(([name]) => name)
    assert.deepEqual(found.map(population.textOf).sort(), near.sort())
  }
  const listOf = (kind) => [...Array(population.list(EVERYWHERE, scheduler.time.now, table, kind)).keys()]
  const textIn = (row) => stringOf(table, columnsOf(table, Name).text[row])
  assert.deepEqual(listOf(Grave).map(textIn).sort(), naive.graves.toSorted())
  const rows = listOf(Villager)
  const { x, z } = columnsOf(table, Position)
  assert.equal(rows.length, people.length)
  for (const row of rows) {
    const { kept, position } = naive.people.get(population.textOf(columnsOf(table, Listed).reference[row]))
    assert.deepEqual([textIn(row), columnsOf(table, Purse).coins[row]], [kept.Name.text, kept.Purse.coins])
    assert.ok(gap(position, { x: x[row], y: 0, z: z[row] }) < 1e-9)
  }
}

const scenes = fc.record({
  camera: fc.oneof(fc.record({ x: between(-50, 50), z: between(-50, 50) }), fc.constant({ x: 0, z: -500 })),
  wishes: fc.array(wishes, { maxLength: 5, size: 'max' }),
  steps: fc.constantFrom(1, 2, 6, 20, 60),
  reloads: fc.boolean(),
})

test(
  'the village matches a world that never folds, through any orders, views and saves',
  () => {
    const met = new Set()
    fc.assert(
      fc.property(fc.noBias(fc.array(scenes, { minLength: 1, maxLength: 20, size: 'max' })), (story) => {
        const naive = new NaiveWorld()
        function open() {
          const opened = createVillage()
          opened.population.onArrive((reference) => {
            const person = naive.people.get(opened.population.textOf(reference))
            if (person?.isHomebound) Object.assign(person, { at: person.round, isHomebound: false, isResting: false })
          })
          return opened
        }
        let game = open()
        for (const { camera, wishes, steps, reloads } of story) {
          Object.assign(game.view, camera)
          for (const wish of wishes) {
            if (obey(game, naive, wish)) met.add(wish.verb)
            comparePeople(game, naive, met)
          }
          if (reloads) {
            const [saved, hash] = [game.save(), game.population.hash()]
            game.dispose()
            game = open()
            game.load(saved)
            Object.assign(game.view, camera)
            assert.equal(game.population.hash(), hash)
          }
          for (let i = 0; i < steps; i++) {
            const before = new Map([...naive.people].map(([name, { position }]) => [name, position]))
            game.step(0.1)
            naive.applyEffects()
            comparePeople(game, naive, met)
            for (const [name, { position }] of naive.people)
              assert.ok(!before.get(name) || gap(position, before.get(name)) < 2.3, `${name} jumped`)
          }
          compareGroups(game, naive)
          compareSearches(game, naive)
        }
        game.dispose()
      }),
      { numRuns: 6 * SOAK, endOnFailure: true },
    )
    const states = ['live', 'folded'].flatMap((status) => ['native', 'guest', 'loner'].map((who) => `${status} ${who}`))
    expect([...VERBS, ...states, 'implicit native'].filter((situation) => !met.has(situation))).toEqual([])
  },
  120_000 * SOAK,
)

test('someone who has been away and gone home costs nothing again', () => {
  const { population, step, dispose } = createVillage()
  population.join(0, population.referenceTo('villages()/3'))
  step(30)
  expect(population.group('villages()/3').living).toBe(PEOPLE + 1)
  population.sendHome(0)
  step(30)
  expect(population.census()).toMatchObject({ implicit: VILLAGES * PEOPLE, mementoBytes: 0 })
  dispose()
})

function createGame(settings) {
  const game = createVillage(settings)
  const { population, view } = game
  const effects = [[EFFECTS.hurt, 4], [EFFECTS.infect], [EFFECTS.cure], [EFFECTS.feed, { diet: 1, amount: 0.4 }]]
  return {
    ...game,
    step(dt, { camera, command }) {
      pointView(view, camera)
      if (command !== undefined) {
        const villager = command % (VILLAGES * PEOPLE)
        population.send(villager, ...effects[command % 4])
        population.send(population.referenceTo(`villages()/${command % VILLAGES}`), EFFECTS.harvest, 3)
        population.observers[0].attend(villager)
      }
      game.step(dt)
    },
  }
}

const playing = {
  camera: { reach: 90 },
  commands: fc.nat(999),
  frameTimes: fc.array(fc.constantFrom(0.03, 0.1, 0.35), { minLength: 1, maxLength: 3 }),
  input: (moment) => moment,
  settings: { budget: 5 },
}

test('the village keeps the laws, and comes out as it does at full detail', async () => {
  const state = ({ population }) =>
    Array.from({ length: VILLAGES * PEOPLE }, (_, villager) => {
      const { kept, position } = population.inspect(villager) ?? {}
      return { kept, position }
    })
  const { situations } = await checkLaws(createGame, { ...playing, twin: { state }, runs: 4 * SOAK })
  expect(Object.keys(situations)).toHaveLength(9)
})

test('law 1 refuses coins that a system writes, unless the game allows that', async () => {
  function createMint(settings) {
    const game = createGame(settings)
    game.population.onUnfold((entity) => columnsOf(game.world, Purse).coins[entity]++)
    return game
  }
  const options = { ...playing, laws: ['conservation'], runs: 6 }
  await expect(checkLaws(createMint, options)).rejects.toThrow('a recount of Purse.coins is off')
  await checkLaws(createMint, { ...options, mayWrite: ['Purse.coins'] })
})
