import { checkLaws } from '@farfield/testing'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { SOAK } from '../../../test/support/soak.js'
import { createGame } from '../sim'
import { bump, Person } from '../sim/crowd'

const SIZE = 120

/** A command is someone to barge into. Without one, the player stands wherever the camera's path says. */
function input({ camera, held }, { population }) {
  const person = held === undefined ? null : population.inspect([...population.references()][held], Person)
  if (!person) return { yaw: camera.yaw, position: camera, height: 720 * camera.zoom }
  return { yaw: camera.yaw, position: person.position, ahead: 1, isRunning: held % 4 !== 3 }
}

const world = { settings: { size: SIZE, budget: 30 }, camera: { reach: 120, maxZoom: 2 } }

/** People come into sight at 64 pixels, and the band keeps them there a little longer. */
function isSightKept({ population, observer }) {
  return observer.live().every((person) => {
    const { pixels, secondsSinceSeen } = population.explain(person).axes()
    return !(pixels > 60 && secondsSinceSeen > 0)
  })
}

test('the bazaar keeps laws 1 to 10', async () => {
  const { situations } = await checkLaws(createGame, {
    ...world,
    commands: fc.option(fc.nat(SIZE - 1), { nil: undefined, freq: 2 }),
    input,
    rules: { 'sight has a band': isSightKept },
    runs: 5 * SOAK,
  })
  expect(Object.keys(situations)).toHaveLength(11)
  expect(situations.conservation).toHaveProperty(['a quantity had entries in the ledger'])
  expect(situations['round trip']).toHaveProperty(['a changed leaf came back'])
  expect(situations.determinism).toHaveProperty(['the state moved on in a game that was saved and loaded'])
  expect(situations['no flicker']).toHaveProperty(['the camera wavered where a level begins'])
})

// Being watched delays a stranger's refill, so only those whom the player knows can be compared.
test('acquaintances are bumped and robbed as they are at full detail', async () => {
  const known = Array.from({ length: 12 }, (_, i) => `bazaar()/${i % 2}/${i}/${i % 4}`)
  function createKnownGame(settings) {
    const game = createGame(settings)
    for (const address of known) game.population.touch(game.population.referenceTo(address))
    return game
  }
  function describe(population, reference) {
    const { kept, position } = population.inspect(reference)
    return { kept: JSON.stringify(kept), position, carries: population.carriedBy(reference).map(population.textOf) }
  }
  const { situations } = await checkLaws(createKnownGame, {
    ...world,
    laws: ['path independence'],
    commands: fc.record({ address: fc.constantFrom(...known), isRobbed: fc.boolean() }),
    input({ camera, command }, { population, scheduler }) {
      const person = command && population.referenceTo(command.address)
      if (command) population.send(person, bump, Math.floor(scheduler.time.now))
      for (const purse of command?.isRobbed ? population.carriedBy(person) : []) population.split(purse)
      return { yaw: camera.yaw, position: camera, height: 720 * camera.zoom }
    },
    twin: {
      state: ({ population }) => known.map((address) => describe(population, population.referenceTo(address))),
      tolerance: 2 * Person.stray,
    },
    runs: 4,
    frames: 12,
  })
  expect(situations['path independence']).toHaveProperty(['a changed state was compared with full detail'])
})
