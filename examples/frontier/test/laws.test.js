import { createView } from '@farfield/base'
import { Listed } from '@farfield/collective'
import { columnsOf, createTable, dispose, Orientation, Position } from '@farfield/soa'
import { checkLaws, pointView } from '@farfield/testing'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { createArena, createGame, Person } from '../sim'

/** Four villages, which is the smallest land, with enough people in each to raise an army. */
const SIZE = 280

const commands = fc.record({
  type: fc.constantFrom('talk', 'rob', 'recruit', 'burn', 'march'),
  village: fc.nat(3),
  place: fc.nat(20),
})

/** The camera wanders about the player's village. A command is for one of the latest to come to a village. */
function input({ camera, command }, { population, referenceOf, land, home }) {
  const [view, site] = [createView({ near: 0.5, far: 2000 }), land.siteOf(home)]
  pointView(view, { ...camera, x: camera.x + site.x, z: camera.z + site.z })
  if (!command) return { view }
  const person = population
    .group(referenceOf(home))
    .members()
    .at(-1 - command.place)
  return { view, command: person === undefined ? undefined : { ...command, person } }
}

function visible({ population, view, scheduler }) {
  const people = [...population.references()]
  const places = people.map((person) => population.inspect(person).position)
  const [x, y, z] = ['x', 'y', 'z'].map((key) => places.map((place) => place[key]))
  const table = createTable([Position, Orientation, Listed], { capacity: 2 * SIZE })
  const count = population.list(view, scheduler.time.now, table)
  const listed = Array.from(columnsOf(table, Listed).reference.slice(0, count), (person) => people.indexOf(person))
  dispose(table)
  return { view, things: { x, y, z, radius: Person.radius }, listed }
}

/** What each group and each of its people keeps. Battles agree only in distribution, so armies are left out. */
function stateOf({ population, living, player, Village }) {
  const groups = [...living.within(Village, player, 1e4), player.band]
  return groups.map((reference) => {
    const group = population.group(reference)
    const people = group.members().map((person) => [living.birthOf(person), population.inspect(person).kept])
    return { kept: group.kept, position: living.inspect(reference).position, people: Object.fromEntries(people) }
  })
}

/** One battle, to be brief. battle.test.js has more, and closer ones. */
function createFairness() {
  const arena = createArena()
  function play({ scenario, seed, watch }) {
    const { winner, survivors, seconds } = arena.play({ sizes: scenario, watch, seed })
    return { won: winner === 0, survivors: survivors[0] + survivors[1], seconds }
  }
  return { play, scenarios: [[45, 25]] }
}

/** A carter who was in the fields takes minutes to catch up with his caravan, and has a record until he does. */
const expiry = 600
const world = {
  expiry,
  settings: { size: SIZE, budget: 25 },
  camera: { reach: 200, maxZoom: 2 },
  commands,
  input,
  seed: 1,
}

test('frontier keeps the first thirteen laws', async () => {
  const { situations } = await checkLaws((settings) => createGame({ hertz: 4, ...settings }), {
    ...world,
    visible,
    twin: { state: stateOf },
    fair: createFairness(),
    frameTimes: fc.constantFrom([0.25], [0.1, 0.5], [3]),
    runs: 3,
    scenes: 6,
    frames: 8,
  })
  expect(Object.keys(situations)).toHaveLength(13)
  expect(situations['round trip']).toHaveProperty(['a changed leaf came back'])
  expect(situations['path independence']).toHaveProperty(['a changed state was compared with full detail'])
  expect(situations['conservative culling']).toHaveProperty(['something was at the edge of the view'])
}, 120_000)

test('it keeps them through harvests, famines and journeys, whatever the step', async () => {
  const { situations } = await checkLaws((settings) => createGame({ hertz: 0.1, ...settings }), {
    ...world,
    laws: ['conservation', 'identity', 'path independence', 'determinism', 'untouched is free', 'completeness'],
    frameTimes: fc.constantFrom([20], [10, 40]),
    otherHertz: 0.25,
    runs: 3,
    scenes: 6,
    frames: 8,
  })
  expect(situations.conservation).toHaveProperty(['leaves were born'])
  expect(situations.identity).toHaveProperty(['a member got a new reference'])
  for (const met of ['meeting "battle" was told', 'arrival was told', 'two lengths of step were compared'])
    expect(situations.completeness).toHaveProperty([met])
}, 120_000)
