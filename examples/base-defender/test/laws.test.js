import { Listed } from '@farfield/collective'
import { columnsOf, createTable, dispose, Orientation, Position } from '@farfield/soa'
import { checkLaws } from '@farfield/testing'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { SOAK } from '../../../test/support/soak.js'
import { createGame } from '../sim'
import { Aircraft, Airframe } from '../sim/armada'
import { aimAt } from '../sim/input'
import { flak } from '../sim/rules'

const SIZE = 300

/** A command is an aircraft to shoot at, from wherever the camera is. Some wreck its squadron first, which then re-forms. */
function input({ camera, command, held }, { population }) {
  if (command % 3 === 0)
    for (let slot = 0; slot < 60; slot++) population.send(command - (command % 100) + slot, flak, 3)
  const target = held === undefined ? null : population.inspect(held)
  if (!target) return { ...camera, position: camera, fire: false }
  const position = { ...target.position, y: target.position.y + 60 }
  return { ...aimAt({ ...target.position, z: target.position.z + 6 }, position), position, fire: true }
}

function visible({ population, view, scheduler }) {
  const places = [...population.references()].map((aircraft) => population.inspect(aircraft)?.position)
  const [x, y, z] = ['x', 'y', 'z'].map((key) => places.map((place) => place?.[key]))
  const table = createTable([Position, Orientation, Listed, Airframe], { capacity: SIZE })
  const count = population.list(view, scheduler.time.now, table)
  const listed = columnsOf(table, Listed).reference.slice(0, count)
  dispose(table)
  return { view, things: { x, y, z, radius: Aircraft.radius }, listed }
}

const world = { settings: { size: SIZE, budget: 130 }, camera: { centre: { x: 0, y: 400, z: -800 }, reach: 5000 } }

test('base defender keeps laws 1 to 11', async () => {
  const { situations } = await checkLaws(createGame, {
    ...world,
    commands: fc.option(fc.nat(SIZE - 1), { nil: undefined, freq: 2 }),
    input,
    visible,
    runs: 4 * SOAK,
  })
  expect(Object.keys(situations)).toHaveLength(11)
  expect(situations['round trip']).toHaveProperty(['a changed leaf came back'])
  expect(situations['no flicker']).toHaveProperty(['the camera wavered where a leaf unfolds'])
  expect(situations['no flicker']).toHaveProperty(['the camera wavered where a level begins'])
  expect(situations['conservative culling']).toHaveProperty(['something was at the edge of the view'])
})

/** Scaled so that 1 is what each may differ by: a step of the glass's memento, and the stray of both aircraft. */
function stateOf({ population }) {
  return [...population.references()].map((reference) => {
    const { kept, position } = population.inspect(reference) ?? {}
    const place = kept && Object.values(position).map((metres) => metres / (2 * Aircraft.stray))
    return kept && { place, glass: kept.glass * 100, exact: `${kept.health} ${kept.lostWing} ${kept.pilot}` }
  })
}

// Only live aircraft dodge, so shells hit alike only on average, which dice.test.js checks.
test('flak does to an aircraft what it does at full detail', async () => {
  const { situations } = await checkLaws(createGame, {
    ...world,
    laws: ['path independence'],
    commands: fc.array(fc.nat(SIZE - 1), { minLength: 40, maxLength: 150, size: 'max' }),
    input({ camera, command = [] }, { population }) {
      for (const aircraft of command) population.send(aircraft, flak, 1)
      return { ...camera, position: camera, fire: false }
    },
    twin: { state: stateOf, tolerance: 1 },
    runs: 3,
    frames: 8,
  })
  expect(situations['path independence']).toHaveProperty(['a changed state was compared with full detail'])
})
