import { expect, test } from 'vitest'
import { Crate } from '../sim/cargo'
import { Docker } from '../sim/dockers'
import { createGame } from '../sim/game'

function play(game, seconds, input) {
  for (let frame = 0; frame < 10 * seconds; frame++) game.step(0.1, input)
}

function near(game, centre, radius, kind) {
  const found = []
  game.population.withinRadius(centre, radius, found, kind)
  return found.map((leaf) => game.population.inspect(leaf))
}

test('no round comes near any shape of pile', () => {
  const game = createGame({ size: 5000, budget: 0 })
  const dockers = near(game, game.player, 32, Docker).map(({ reference }) => reference)
  for (let seconds = 0; seconds < 45; seconds++) {
    const time = game.scheduler.save()
    game.scheduler.load({ ...time, steps: time.steps + game.scheduler.hertz })
    for (const { position } of dockers.map((docker) => game.population.inspect(docker)))
      for (const { position: crate } of near(game, position, 1, Crate))
        expect(Math.max(Math.abs(crate.x - position.x), Math.abs(crate.z - position.z))).toBeGreaterThan(0.8)
  }
  expect(dockers.length).toBeGreaterThan(40)
})

test('crates that fall behind the ferry lie where they fell when the player is back', () => {
  const game = createGame()
  const home = { ...game.player }
  const poses = () => near(game, home, 18, Crate).map(({ position, orientation }) => ({ position, orientation }))
  const before = poses()
  play(game, 0.1, { bowls: true })
  play(game, 0.1, { ferries: true })
  while (game.physics.census().pinned > 0 && game.scheduler.time.now < 30) play(game, 1)
  play(game, 1)
  const fallen = poses()
  expect([game.player.z, game.population.census().folded > 5]).toEqual([expect.closeTo(60_000, 1), true])
  expect(fallen).not.toEqual(before)
  play(game, 0.1, { ferries: true })
  play(game, 0.5)
  expect([game.player.z, poses()]).toEqual([expect.closeTo(0, 1), fallen])
  expect(game.population.census().peakLive).toBeLessThanOrEqual(600)
})

test('a docker who is hit lies still, and then goes back to a round that costs nothing', () => {
  const game = createGame({ size: 60 })
  const { population, player, knockDowns } = game
  play(game, 0.2)
  const worker = near(game, player, 20, Docker).find(({ velocity }) => velocity.x === 0 && velocity.z === 0)
  player.yaw = Math.atan2(player.x - worker.position.x, player.z - worker.position.z)
  play(game, 0.1, { bowls: true })
  play(game, 1)
  const [{ docker }] = knockDowns.fallen
  expect(population.inspect(docker).group).toBe(null)
  play(game, 12, { lookFrom: { x: 0, y: 500, z: 0 } })
  expect([knockDowns.fallen, population.explain(docker).status]).toEqual([[], 'implicit'])
})
