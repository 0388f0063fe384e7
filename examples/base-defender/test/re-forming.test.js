import { expect, test } from 'vitest'
import { readFixture, toBytes } from '../../../test/released/released.js'
import { createGame } from '../sim'
import { flak } from '../sim/rules'
import { TOP_SPEED } from '../sim/sortie'

const AHEAD = { yaw: 0, pitch: 0.2, fire: false }
const gapOf = (a, b) => Math.hypot(a.x - b.x, a.y - b.y, a.z - b.z)

test.each([
  ['in view', 0, 120],
  ['in the middle of a billion', 600_000_000, 0],
])('raiders that have lost most of their squadron fly over to other raiders, %s', (_, start, budget) => {
  const [game, loaded] = [0, 1].map(() => createGame({ size: 1e9, budget }))
  const { population } = game
  const groupOf = (aircraft) => population.group(population.inspect(aircraft).group)
  // Lanes are wide, so not every raider has another within reach.
  const first = [0, 300, 600, 900, 1200]
    .map((each) => start + each)
    .find((each) => gapOf({ ...groupOf(each).pose }, groupOf(each + 300).pose) < 1200)
  const home = groupOf(first).reference
  const survivors = Array.from({ length: 40 }, (_, i) => first + 60 + i)
  const places = (of = game) => survivors.map((aircraft) => of.population.inspect(aircraft).position)
  for (let i = 0; i < 60; i++) population.send(first + i, flak, 3)

  let longest = 0
  for (let frame = 0, before = places(); frame < 110; frame++) {
    if (frame === 30) loaded.load(game.save())
    if (frame >= 30 && frame < 40) loaded.step(0.1, AHEAD)
    game.step(0.1, AHEAD)
    const after = places()
    // Inspecting an aircraft catches it up, so both games must be looked at alike.
    if (frame >= 30 && frame < 40) expect([places(loaded), loaded.hash()]).toEqual([after, game.hash()])
    longest = Math.max(longest, ...after.map((place, i) => gapOf(place, before[i])))
    before = after
  }
  const { living, traits, pose } = groupOf(survivors[0])
  expect([population.group(home).living, living, traits.isRaider]).toEqual([0, 140, true])
  expect(longest).toBeLessThan(0.1 * 2 * TOP_SPEED)
  expect(Math.max(...places().map((place) => gapOf(place, pose)))).toBeLessThan(pose.radius)
  for (const each of [game, loaded]) each.dispose()
})

test('a save from before squadrons re-formed loads, and plays on', () => {
  const { options, save, report } = readFixture('base-defender')
  const game = createGame(options)
  expect(game.load(toBytes(save))).toEqual({ dropped: [] })
  expect(game.population.census().dead).toBe(report.census.dead)
  for (let frame = 0; frame < 25; frame++) game.step(0.1, AHEAD)
  game.dispose()
})
