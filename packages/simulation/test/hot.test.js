// packages/react/test/hot-reload.test.js makes real edits under Vite.
import { keepThroughEdits } from '@farfield/simulation/hot'
import { field } from '@farfield/soa'
import { afterEach, expect, test, vi } from 'vitest'
import { runModules } from './sheep.js'

afterEach(() => vi.restoreAllMocks())

const listenTo = (level) => vi.spyOn(console, level).mockImplementation(() => {})
const RENAMED = { fields: { hair: field.u8(4) } }

function play() {
  const { createGame, shear } = runModules()
  const game = createGame()
  const kept = keepThroughEdits(game)
  game.population.send(1, shear)
  game.player.score = 7
  game.step(0.1)
  return { game, kept }
}

test('the state moves into code that ran again, and a new field has its default', () => {
  const { game, kept } = play()
  const same = runModules().createGame()
  expect([kept.moveTo(same), same.hash()]).toEqual([true, game.hash()])
  same.player.score++
  const wider = runModules({ fields: { age: field.u8(2), wool: field.u8(4) } }).createGame()
  kept.moveTo(wider)
  expect([wider.player.score, wider.population.inspect(1).kept]).toEqual([8, { age: 2, wool: 0 }])
})

test('a field that an edit removed is named', () => {
  const warn = listenTo('warn')
  const narrower = runModules({ fields: {} }).createGame()
  play().kept.moveTo(narrower)
  expect([narrower.player.score, warn.mock.calls]).toEqual([7, [[expect.stringContaining('without Fleece.wool')]]])
})

test("a state that doesn't fit waits, through any number of edits, for one that it fits", () => {
  const error = listenTo('error')
  const { kept } = play()
  for (let edit = 1; edit <= 2; edit++) {
    const standIn = runModules(RENAMED).createGame()
    expect([kept.moveTo(standIn), standIn.player.score, error.mock.calls.length]).toEqual([true, 0, edit])
    standIn.step(1)
  }
  expect(error.mock.calls[0][0]).toMatch(/That looks like a rename.*The state is kept/s)
  const migrated = runModules({ ...RENAMED, migrations: [{ renames: { 'Fleece.wool': 'hair' } }] }).createGame()
  kept.moveTo(migrated)
  expect([migrated.player.score, migrated.population.inspect(1).kept]).toEqual([7, { hair: 0 }])
})

test("a game that can't be saved stays the one that is kept", () => {
  const error = listenTo('error')
  const { game, kept } = play()
  const next = runModules().createGame()
  game.player.score = new Map()
  expect([kept.moveTo(next), next.player.score]).toEqual([false, 0])
  expect(error.mock.calls).toEqual([[expect.stringMatching(/goes on with the code from before.*"score"/)]])
  game.player.score = 9
  expect([kept.moveTo(next), next.player.score]).toEqual([true, 9])
})
