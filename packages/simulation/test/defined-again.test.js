import { createView } from '@farfield/base'
import { Listed } from '@farfield/collective'
import { columnsOf, createTable, Orientation, Position } from '@farfield/soa'
import { expect, test } from 'vitest'
import { runModules } from './sheep.js'

test('a listing fills a component that was defined again', () => {
  const first = runModules()
  const { population, step } = first.createGame()
  population.send(1, first.shear)
  step(0.02)
  const { Fleece } = runModules()
  const table = createTable([Position, Orientation, Listed, Fleece], { capacity: 3 })
  population.list(createView(), 0, table)
  expect([...columnsOf(table, Fleece).wool].sort()).toEqual([0, 4, 4])
})

test('a population says that a kind or an effect was defined again, where it would have found nothing', () => {
  const { population, step } = runModules().createGame()
  const { Sheep, Flock, shear } = runModules()
  const centre = { x: 0, y: 0, z: -20 }
  population.pin(0)
  step(0.02)
  for (const [named, use] of [
    ['kind named sheep', () => population.inspect(0, Sheep)],
    ['kind named sheep', () => population.withinRadius(centre, 50, [], Sheep)],
    ['kind named sheep', () => population.create(Sheep, { position: centre })],
    ['kind named flock', () => population.groupOf(population.inspect(0).entity, Flock)],
    ['effect named shear', () => population.send(0, shear)],
  ])
    expect(use).toThrow(`This population has another ${named}. If`)
})
