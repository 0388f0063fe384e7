import { columnsOf, Position } from '@farfield/soa'
import { expect, test, vi } from 'vitest'
import { readData } from '../headless'
import { createGame, createPlayer } from '../sim'
import { Hero, Hinge } from '../sim/components'

const library = await readData()

function play(game, seconds, input) {
  for (let i = 0; i < seconds * 50; i++) game.step(1 / 50, input())
}

test('the game knows everything that the files say', () => {
  const warn = vi.spyOn(console, 'warn')
  for (const { name } of library.layouts) expect(createGame({ library, layout: name }).chestsLeft()).toBeGreaterThan(0)
  expect(warn).not.toHaveBeenCalled()
})

test('the scripted player opens the inner gate by its lever, and takes all the gold', () => {
  const game = createGame({ library })
  const gold = library.layouts
    .find(({ name }) => name === 'keep')
    .actors.flatMap(({ components }) => components.flatMap(({ attributes }) => attributes))
    .reduce((sum, { name, value }) => sum + (name === 'Gold' ? value : 0), 0)
  play(game, 60, createPlayer(game))
  expect([game.chestsLeft(), columnsOf(game.world, Hero).gold[game.ground.hero()]]).toEqual([0, gold])
})

test('a barred gate holds until it is broken', () => {
  const game = createGame({ library, layout: 'outpost', size: 0 })
  const [hero, gate] = [game.ground.hero(), game.stage.find('gate')]
  const { x, z } = columnsOf(game.world, Position)
  x[hero] = x[gate]
  play(game, 10, () => ({ z: -1 }))
  expect([z[hero] - z[gate] < 1, z[hero] > z[gate], game.chestsLeft()]).toEqual([true, true, 1])
  play(game, 10, () => ({ z: -1, isStriking: true }))
  expect([columnsOf(game.world, Hinge).barred[gate], game.chestsLeft()]).toEqual([0, 0])
})
