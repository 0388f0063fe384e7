import { allOf, defineLeaf, inSightPast, lattice, nearerThan } from '@farfield/collective'
import { createSimulation } from '@farfield/simulation'
import { createOccluder } from '@farfield/spatial/occlusion'
import { checkLaws } from '@farfield/testing'
import { expect, test } from 'vitest'

const root = lattice(defineLeaf({ name: 'statue', radius: 1 }), { count: 4, spacing: 20 })

function createGame({ seed }) {
  const simulation = createSimulation({ population: { root, seed, budget: 4 } })
  const occluder = createOccluder()
  simulation.onDispose(() => occluder.dispose())
  const when = allOf(nearerThan(30), inSightPast(occluder, { lean: 0 }))
  simulation.population.observe({ position: { x: 0, y: 0, z: 0 }, range: 30, when })
  return simulation
}

test('a game may dispose of the occluder that its rule reads, while leaves are live', async () => {
  const report = await checkLaws(createGame, { seed: 1, runs: 2, laws: ['conservation'] })
  expect(report.runs).toBe(2)
})
