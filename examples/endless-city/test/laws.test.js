import { checkLaws } from '@farfield/testing'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { createGame } from '../sim'
import { ACTS } from '../sim/driver'
import { Car, Person, ram } from '../sim/kinds'

/**
 * A command goes up to a car or a person and acts, or rams them, or wrecks a car. One goes so far that all is paged out.
 * Without one, the player is a ghost at the camera.
 */
function input({ camera, command, held }, { population, driver }) {
  const height = 720 * camera.zoom
  if (held === undefined) return { place: camera, isGhost: true, height }
  if (held === 'away') return { place: { ...camera, x: camera.x + 2000 }, isGhost: true, height }
  if (command === undefined) return { ahead: 0.3, height }
  const own = driver.car && population.referenceTo(driver.car)
  const found = new Float64Array(200)
  const count = population.withinRadius(driver, 150, found, command.act === 'lift' ? Person : Car)
  for (let i = 0; i < 3 && count > 0 && command.act === 'wreck'; i++)
    if (found[command.target % count] !== own) population.send(found[command.target % count], ram)
  const { x, z } = count > 0 ? population.inspect(found[command.target % count]).position : driver
  const place = { x, z: z + (command.act === 'honk' ? 12 : 2), yaw: 0, speed: command.act ? 0 : 25 }
  return { place, act: command.act === 'wreck' ? undefined : command.act, height }
}

function commandsOf(...acts) {
  const deeds = fc.record({ act: fc.constantFrom(...acts), target: fc.nat(3) })
  return fc.oneof(fc.constant(undefined), fc.constant(undefined), fc.constant('away'), deeds, deeds)
}

const playAt = (x) => ({
  settings: { size: 8, budget: 6 },
  camera: { centre: { x, y: 0, z: -x / 7 }, reach: 60, maxZoom: 3 },
  commands: commandsOf(undefined, undefined, undefined, 'wreck', 'door', ...ACTS),
  input,
  frameTimes: fc.array(fc.constantFrom(1 / 60, 1 / 30, 0.11, 0.25), { minLength: 1 }),
  scenes: 10,
  frames: 12,
})

test('the city keeps laws 1 to 10', { timeout: 240_000 }, async () => {
  const { situations } = await checkLaws(createGame, { ...playAt(0), runs: 8 })
  expect(Object.keys(situations)).toHaveLength(10)
  expect(situations.conservation).toHaveProperty(['a quantity had entries in the ledger'])
  expect(situations.determinism).toHaveProperty(['the state moved on in a game that was saved and loaded'])
})

test('a wrecked car stays dead while its chunk is paged out and in', { timeout: 240_000 }, async () => {
  const { situations } = await checkLaws(createGame, {
    ...playAt(0),
    laws: ['conservation'],
    commands: fc.constantFrom('away', { act: 'wreck', target: 0 }),
    frameTimes: fc.constant([0.25]),
    runs: 5,
  })
  expect(situations.conservation).toHaveProperty(['a dead leaf came back from a page'])
})

test('the city keeps the laws 10,000 km from the origin too', { timeout: 240_000 }, () =>
  checkLaws(createGame, { ...playAt(1e7), except: ['identity'], runs: 3 }),
)

/** The player, and every car and wreck near them. Walkers step aside only while they are live, so they are left out. */
function stateOf({ population, driver }) {
  const found = new Float64Array(200)
  const leaves = Array.from(found.subarray(0, population.withinRadius(driver, 120, found)), (leaf) =>
    population.inspect(leaf),
  )
  const cars = leaves.filter(({ kind }) => kind !== Person)
  return {
    driver: { x: driver.x, z: driver.z, car: driver.car },
    ...Object.fromEntries(
      cars.map(({ reference, kept, position }) => [population.textOf(reference), { kept, position }]),
    ),
  }
}

// A rammed car skids only while it is live, and coasts while it is not, so nothing is rammed here.
test('cars are taken, parked and wrecked as they are at full detail', { timeout: 240_000 }, async () => {
  const { situations } = await checkLaws(createGame, {
    ...playAt(0),
    laws: ['path independence'],
    commands: commandsOf('wreck', 'door', 'door', 'drop'),
    input: (moment, game) => ({ ...input(moment, game), ahead: 0 }),
    twin: { state: stateOf, tolerance: 1e-6 },
    runs: 4,
  })
  expect(situations['path independence']).toHaveProperty(['a changed state was compared with full detail'])
})
