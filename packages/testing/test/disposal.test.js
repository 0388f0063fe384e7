import { allOf, defineLeaf, inSightPast, lattice, nearerThan } from '@farfield/collective'
import { createSimulation } from '@farfield/simulation'
import { createOccluder } from '@farfield/spatial/occlusion'
import { checkLaws } from '@farfield/testing'
import { expect, test } from 'vitest'

const root = lattice(defineLeaf({ name: 'statue', radius: 1 }), { count: 4, spacing: 20 })

function createGame({ seed }) {
  const simulation = createSimulation({ population: { root, seed, budget: 4, unfold: { dwell: 0 } } })
  const occluder = createOccluder()
  simulation.onDispose(() => occluder.dispose())
  const when = allOf(nearerThan(30), inSightPast(occluder, { lean: 0 }))
  const position = { x: 0, y: 0, z: 0 }
  simulation.population.observe({ position, range: 30, when })
  // The visitor paces to and fro, so that statues fold and come back while others are always live.
  simulation.addSystem(function pace({ steps }) {
    position.x = steps % 4 < 2 ? -30 : 30
  })
  return simulation
}

test('a game may dispose of the occluder that its rule reads, while leaves are live', async () => {
  const report = await checkLaws(createGame, { seed: 1, runs: 2, laws: ['round trip'] })
  expect(report.summary).toContain('a leaf came back unchanged')
})
