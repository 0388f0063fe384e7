import { Listed } from '@farfield/collective'
import { columnsOf, createTable, dispose, Orientation, Position } from '@farfield/soa'
import { checkLaws } from '@farfield/testing'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { createGame } from '../sim'
import { Aircraft, Airframe } from '../sim/armada'
import { aimAt } from '../sim/input'

const SIZE = 300

/** A command is an aircraft to shoot at, from wherever the camera is. */
function input({ camera, held }, { population }) {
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

test('base defender keeps all eleven laws', async () => {
  const { situations } = await checkLaws(createGame, {
    settings: { size: SIZE, budget: 130 },
    camera: { centre: { x: 0, y: 400, z: -800 }, reach: 5000 },
    commands: fc.option(fc.nat(SIZE - 1), { nil: undefined, freq: 2 }),
    input,
    visible,
    runs: 12,
  })
  expect(Object.keys(situations)).toHaveLength(11)
  expect(situations['round trip']).toHaveProperty(['a changed leaf came back'])
})
