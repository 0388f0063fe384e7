import { createPopulation, defineLeaf } from '@farfield/collective'
import { addPlugin, createScheduler, step } from '@farfield/scheduler'
import { createWorld, plain, spawn } from '@farfield/soa'
import { expect, test } from 'vitest'

test.for([
  [Float32Array, 7],
  [BigInt64Array, 7n],
])('a bitecs column that is too short for an entity is reported, and its value is not lost', ([Column, points]) => {
  const Mage = defineLeaf({ name: 'mage', radius: 1, kept: [plain('Mana', { points: new Column(3) })] })
  const [world, scheduler] = [createWorld({ capacity: 100 }), createScheduler()]
  const mages = createPopulation(world, { kinds: [Mage], seed: 1, unfold: { dwell: 0 } })
  addPlugin(scheduler, mages)
  for (let i = 0; i < 5; i++) spawn(world)

  const mage = mages.create(Mage, { position: { x: 0, y: 0, z: 0 } }, { Mana: { points } })
  mages.pin(mage)
  expect(() => step(scheduler, 1 / 50)).toThrow(/Mana\.points is too short for entity 6\b.*mage\(\)\/0/)
  expect(mages.inspect(mage)).toMatchObject({ status: 'live', kept: { Mana: { points } } })

  mages.unpin(mage)
  step(scheduler, 0.1)
  expect(mages.inspect(mage)).toMatchObject({ status: 'folded', kept: { Mana: { points } } })
})
