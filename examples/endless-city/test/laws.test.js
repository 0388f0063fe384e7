import { checkLaws } from '@farfield/testing'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { createGame } from '../sim'
import { ACTS } from '../sim/driver'
import { Car, Person } from '../sim/kinds'

/**
 * A command goes up to a car or a person and acts, or rams them. One goes so far that all is paged out.
 * Without one, the player is a ghost at the camera.
 */
function input({ camera, command, held }, { population, driver }) {
  const height = 720 * camera.zoom
  if (held === undefined) return { place: camera, isGhost: true, height }
  if (held === 'away') return { place: { ...camera, x: camera.x + 2000 }, isGhost: true, height }
  if (command === undefined) return { ahead: 0.3, height }
  const found = new Float64Array(200)
  const count = population.withinRadius(driver, 150, found, command.act === 'lift' ? Person : Car)
  const { x, z } = count > 0 ? population.inspect(found[command.target % count]).position : driver
  const place = { x, z: z + (command.act === 'honk' ? 12 : 2), yaw: 0, speed: command.act ? 0 : 25 }
  return { place, act: command.act, height }
}

const act = fc.constantFrom(undefined, undefined, undefined, 'door', ...ACTS)
const deeds = fc.record({ act, target: fc.nat(3) })
const commands = fc.oneof(fc.constant(undefined), fc.constant(undefined), fc.constant('away'), deeds, deeds)

test.for([0, 1e7])('the city keeps laws 1 to 10, %d m from the origin', { timeout: 120_000 }, async (x) => {
  const { situations } = await checkLaws((settings) => createGame(settings), {
    settings: { size: 8, budget: 6 },
    camera: { centre: { x, y: 0, z: -x / 7 }, reach: 60, maxZoom: 3 },
    commands,
    input,
    frameTimes: fc.array(fc.constantFrom(1 / 60, 1 / 30, 0.11, 0.25), { minLength: 1 }),
    runs: 8,
    scenes: 10,
    frames: 12,
  })
  expect(Object.keys(situations)).toHaveLength(10)
  expect(situations.conservation).toHaveProperty(['a quantity had entries in the ledger'])
  expect(situations.determinism).toHaveProperty(['the state moved on in a game that was saved and loaded'])
})
