import { checkLaws } from '@farfield/testing'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { createGame } from '../sim'
import { Person } from '../sim/crowd'

const SIZE = 120

/** A command is someone to barge into. Without one, the player stands wherever the camera's path says. */
function input({ camera, held }, { population }) {
  const person = held === undefined ? null : population.inspect([...population.references()][held], Person)
  if (!person) return { yaw: camera.yaw, position: camera, height: 720 * camera.zoom }
  return { yaw: camera.yaw, position: person.position, ahead: 1, isRunning: held % 4 !== 3 }
}

test('the bazaar keeps laws 1 to 10', async () => {
  const { situations } = await checkLaws(createGame, {
    settings: { size: SIZE, budget: 30 },
    camera: { reach: 120, maxZoom: 2 },
    commands: fc.option(fc.nat(SIZE - 1), { nil: undefined, freq: 2 }),
    input,
    runs: 16,
  })
  expect(Object.keys(situations)).toHaveLength(10)
  expect(situations.conservation).toHaveProperty(['a quantity had entries in the ledger'])
  expect(situations['round trip']).toHaveProperty(['a changed leaf came back'])
  expect(situations.determinism).toHaveProperty(['the state moved on in a game that was saved and loaded'])
})
