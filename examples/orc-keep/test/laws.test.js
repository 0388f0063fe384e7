import { LoadedLayout, Spawned } from '@farfield/actors'
import { Clock, columnsOf, has, LogicLevel, Position } from '@farfield/soa'
import { checkLaws, checkSubsets } from '@farfield/testing'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { readData } from '../headless'
import { createGame } from '../sim'
import { components } from '../sim/components'

const library = await readData()
const create = (settings) => createGame({ library, ...settings })

/** A command puts the hero beside an actor, so that short stories meet gates, levers, loot and orcs. */
const commands = fc.record({
  beside: fc.constantFrom('outer', 'inner', 'lever', 'chest1', 'camp', 'chief', 'potion1', 'orc1', 'tree17'),
  x: fc.integer({ min: -1, max: 1 }),
  isStriking: fc.boolean(),
})

function input({ command, held }, { world, stage, ground }) {
  const [hero, goal] = [ground.hero(), command ? stage.find(command.beside) : 0]
  const { x, z } = columnsOf(world, Position)
  if (hero && has(world, goal, Position)) [x[hero], z[hero]] = [x[goal], z[goal] + 1.2]
  return held
}

test('the keep holds to the laws of levels, time and determinism', async () => {
  const { situations } = await checkLaws(create, {
    settings: { size: 8, budget: 5 },
    commands,
    input,
    runs: 6,
    scenes: 6,
    frames: 12,
  })
  expect(Object.keys(situations)).toEqual(['no flicker', 'pairing', 'budget', 'time', 'determinism'])
})

test('any actor may lack any component', async () => {
  const { missing } = await checkSubsets(create, {
    commands,
    input,
    runs: 20,
    frames: 12,
    keep: [Clock, LogicLevel, Spawned, LoadedLayout],
    nameOf: (entity, { stage }) => stage.actorOf(entity)?.id,
  })
  for (const { name } of [...components, Position]) expect(missing[name], name).toBeGreaterThan(0)
})
