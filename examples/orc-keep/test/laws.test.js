import { LoadedLayout, Spawned } from '@farfield/actors'
import { Deviation } from '@farfield/collective'
import { Clock, columnsOf, has, LogicLevel, Position } from '@farfield/soa'
import { checkLaws, checkSubsets } from '@farfield/testing'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { SOAK } from '../../../test/support/soak.js'
import { readData } from '../headless'
import { createGame } from '../sim'
import { components, Health, Hero } from '../sim/components'

const library = await readData()
const create = (settings) => createGame({ library, ...settings })

/** A command puts the hero beside an actor, so that short stories meet gates, levers, loot and orcs. */
const commands = fc.record({
  beside: fc.constantFrom('outer', 'inner', 'lever', 'chest1', 'camp', 'chest2', 'potion1', 'round1', 'tree17'),
  x: fc.integer({ min: -1, max: 1 }),
  isStriking: fc.boolean(),
})

/** With no command, the hero roams south of the walls, where orcs come onto the screen and leave it without seeing him. */
const camera = { centre: { x: 0, y: 0, z: 45 }, reach: 25 }

function input({ camera, command, held }, { world, stage, ground }) {
  const [hero, goal] = [ground.hero(), command ? stage.find(command.beside) : 0]
  const { x, z } = columnsOf(world, Position)
  if (hero && has(world, goal, Position)) [x[hero], z[hero]] = [x[goal], z[goal] + 1.2]
  else if (hero && !held) [x[hero], z[hero]] = [camera.x, camera.z]
  return held
}

/** The hero, and every orc, live or not. */
function stateOf({ population, world, ground }) {
  const orcs = [...population.references()].map((reference) => {
    const orc = population.inspect(reference)
    return [population.textOf(reference), orc && { ...orc.kept.Health, x: orc.position.x, z: orc.position.z }]
  })
  const hero = [columnsOf(world, Health).wounds, columnsOf(world, Hero).gold].map((column) => column[ground.hero()])
  return { hero, ...Object.fromEntries(orcs) }
}

test('the keep goes as it does at full detail, while the budget denies nobody', { timeout: 240_000 }, async () => {
  const laws = ['path independence']
  const options = { settings: { size: 8 }, camera, commands, input, runs: 4, scenes: 6, frames: 12 }
  const { situations } = await checkLaws(create, { ...options, laws, twin: { state: stateOf } })
  expect(situations['path independence']).toHaveProperty(['a changed state was compared with full detail'])
})

test('the keep holds to the laws', { timeout: 240_000 }, async () => {
  const { situations } = await checkLaws(create, {
    settings: { size: 8, budget: 5 },
    camera,
    commands,
    input,
    runs: 8 * SOAK,
    scenes: 6,
    frames: 12,
  })
  expect(Object.keys(situations).sort()).toEqual([
    'budget',
    'conservation',
    'determinism',
    'identity',
    'no flicker',
    'pairing',
    'path independence',
    'round trip',
    'untouched is free',
  ])
})

test('any actor may lack any component', { timeout: 240_000 }, async () => {
  const { missing } = await checkSubsets(create, {
    camera,
    commands,
    input,
    runs: 10 * SOAK,
    frames: 12,
    keep: [Deviation, Clock, LogicLevel, Spawned, LoadedLayout],
    nameOf: (entity, { stage }) => stage.actorOf(entity)?.id,
  })
  for (const { name } of [...components, Position]) expect(missing[name], name).toBeGreaterThan(0)
})
