import { readFileSync } from 'node:fs'
import { checkLaws } from '@farfield/testing'
import fc from 'fast-check'
import { beforeAll, expect, test } from 'vitest'
import { addModule } from '../../../test/support/bundle.js'
import { openPage } from '../../../test/support/chromium.js'
import { SOAK } from '../../../test/support/soak.js'
import { createYard, DT, init, Patrol, playStory, smash, wallOf } from './yard.js'

beforeAll(init)

const commands = fc.record({
  deed: fc.constantFrom('push', 'push', 'bowl', 'smash'),
  slot: fc.nat(11),
  strength: fc.integer({ min: -9, max: 9 }),
})

function obey(game, { deed, slot, strength }) {
  const crate = game.population.inspect(game.crate(slot))
  if (!crate) return
  if (deed === 'push') game.physics.push(crate.reference, { x: strength / 2, y: 2, z: strength })
  else if (deed === 'bowl') game.bowl({ x: crate.position.x, z: crate.position.z - 2 })
  else game.population.send(crate.reference, smash)
}

const stateOf = (game) => [
  game.hash(),
  game.physics.census(),
  Buffer.from(game.physics.world.takeSnapshot()).toString('base64'),
]

test('a game that is loaded at any moment goes on to the same hash, and the same bytes of Rapier', () => {
  const scene = fc.record({ command: commands, x: fc.constantFrom(0, 4, 3000), steps: fc.nat(40) })
  const property = fc.property(fc.array(scene, { minLength: 2, maxLength: 6 }), fc.nat(14), (scenes, budget) => {
    function create() {
      const game = createYard({ wall: wallOf(4, 3), at: [1e6, 0], budget, range: 4 })
      game.population.addRoot(Patrol, [1e6 + 2, 0])
      return game
    }
    const straight = create()
    let loaded = create()
    for (const { command, x, steps } of scenes) {
      for (const game of [straight, loaded]) obey(game, command)
      const fresh = create()
      fresh.load(loaded.save())
      loaded.dispose()
      loaded = fresh
      for (const game of [straight, loaded]) {
        game.player.x = 1e6 + x
        game.run(steps * DT)
      }
      expect(stateOf(loaded)).toEqual(stateOf(straight))
    }
    for (const game of [straight, loaded]) game.dispose()
  })
  fc.assert(property, { numRuns: 4 * SOAK })
})

test('the laws hold', async () => {
  function createGame(settings) {
    const game = createYard({ ...settings, wall: wallOf(4, 3), range: 6 })
    function step(dt, { camera, command }) {
      Object.assign(game.player, { x: camera.x, y: camera.y, z: camera.z })
      if (command) obey(game, command)
      return game.step(dt)
    }
    return { ...game, step }
  }
  const { situations } = await checkLaws(createGame, {
    runs: 3 * SOAK,
    scenes: 8,
    frames: 6,
    frameTimes: fc.constant([0.2]),
    settings: { budget: 8 },
    camera: { reach: 20, thresholds: [6] },
    commands,
    input: (moment) => moment,
  })
  expect(Object.keys(situations)).toEqual(expect.arrayContaining(['untouched is free', 'determinism', 'budget']))
})

function saveInFlight(options) {
  const game = createYard(options)
  const ball = game.bowl({ x: 0.3, z: -3 })
  game.run(0.5)
  return { game, ball, bytes: game.save() }
}

test("a load keeps the handles of the game's own bodies, and refuses their old objects", () => {
  const { game, ball, bytes } = saveInFlight()
  const place = game.physics.positionOf(ball)
  let loads = 0
  game.physics.onLoad(() => loads++)
  game.run(1)
  game.load(bytes)
  expect([game.physics.positionOf(game.physics.world.getRigidBody(ball.handle)), loads]).toEqual([place, 1])
  expect(() => game.physics.positionOf(ball)).toThrow('a load has replaced it')
})

test('a snapshot of another Rapier is refused with the game unchanged, and loads once a migration drops it', () => {
  const { bytes } = saveInFlight()
  const changing = (changes) => ({
    saves: { migrations: [{ sections: ({ physics }) => Object.assign(physics, changes) }] },
  })
  for (const [changes, message] of [
    [{ rapier: '0.1.0' }, 'a snapshot of Rapier 0.1.0'],
    [{ snapshot: new Uint8Array(9) }, 'must be a snapshot of Rapier'],
  ]) {
    const [refusing, twin] = [0, 1].map(() => saveInFlight(changing(changes)).game)
    expect(() => refusing.load(bytes)).toThrow(message)
    for (const game of [refusing, twin]) game.run(0.5)
    expect(stateOf(refusing)).toEqual(stateOf(twin))
  }
  const game = createYard(changing({ rapier: '0.1.0', snapshot: null }))
  game.load(bytes)
  game.run(8)
  expect([game.placeOf(3).y < 3, game.physics.census()]).toMatchObject([true, { bodies: 4, awake: 0, pinned: 0 }])
})

test('a save of version 1 opens, and its crates come to rest', () => {
  const game = createYard({ wall: wallOf(4, 3), at: [1e6, -1e6], budget: 8 })
  game.load(readFileSync(new URL('./version-1.save', import.meta.url)))
  expect(game.physics.census().awake).toBeGreaterThan(0)
  game.run(15)
  expect([game.placeOf(0).z > -1e6 + 0.5, game.physics.census().awake]).toEqual([true, 0])
})

test("Chromium plays the same game, and goes on from Node's save", async (context) => {
  const { page, errors } = await openPage(context)
  await addModule(page, 'yard', 'packages/rapier/test/yard.js')
  const { bytes, ...end } = await playStory()
  for (const saved of [undefined, bytes]) {
    const { hash, snapshot } = await page.evaluate((saved) => window.yard.playStory(saved), saved)
    expect({ hash, snapshot }).toEqual(end)
  }
  expect(errors).toEqual([])
})
