import { execFileSync, spawnSync } from 'node:child_process'
import { join } from 'node:path'
import { runInNewContext } from 'node:vm'
import { columnsOf } from '@farfield/soa'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { root } from '../../../scripts/packages.mjs'
import { SOAK } from '../../../test/support/soak.js'
import { createGame, createPlayer } from '../sim'
import { FULL_HEALTH } from '../sim/armada'
import { Piece } from '../sim/debris'
import { aimAt } from '../sim/input'

const HEADLESS = ['--expose-gc', join(root, 'examples/dist/headless.js')]
const AHEAD = { yaw: 0, pitch: 0.2, fire: false }

function play(game, seconds, input) {
  for (let i = 0; i < seconds * 50; i++) game.step(0.02, input())
}

test('a billion aircraft play for a minute in under 300 MB, and the twins give the same state', () => {
  const [simd, scalar] = [[], ['--scalar']].map((more) =>
    JSON.parse(
      execFileSync(process.execPath, [...HEADLESS, 'base-defender', '--size', '1000000000', '--json', ...more]),
    ),
  )
  expect([simd.kernels, scalar.kernels, scalar.stateHash]).toEqual(['simd', 'scalar', simd.stateHash])
  expect([simd.total, simd.implicit + simd.live + simd.folded + simd.dead]).toEqual([1e9, 1e9])
  expect(Math.min(simd.folds, simd.unfolds, simd.folded, simd.dead)).toBeGreaterThan(0)
  expect(simd.peakLive).toBeLessThanOrEqual(simd.budget)
  expect(simd.memoryBytes).toBeLessThan(300e6)
})

test('with thresholds of 0, a billion aircraft are all wanted, and the budget holds the largest on the screen', () => {
  const game = createGame({ size: 1e9 })
  const { population, view } = game
  population.retune({ enter: 0, exit: 0 })
  // A test's own timeout could not stop a step that never ends.
  runInNewContext('run()', { run: () => play(game, 2, () => AHEAD) }, { timeout: 100_000 })
  expect(population.census()).toMatchObject({ total: 1e9, live: 2000, peakLive: 2000 })
  expect(population.explain(1e9 - 1)).toMatchObject({ isWanted: true, limit: 'budget' })

  // The column is ahead and in view, so the nearest are the largest. One that is live has a margin of a quarter.
  const front = Array.from({ length: 6000 }, (_, aircraft) => population.inspect(aircraft))
  const ranges = (isLive) =>
    front
      .filter(({ status, position }) => (status === 'live') === isLive && Math.abs(position.x) < -0.5 * position.z)
      .map(({ position: { x, y, z } }) => Math.hypot(x - view.x, y - view.y, z - view.z))
  expect([ranges(true).length > 1000, ranges(false).length > 1000]).toEqual([true, true])
  expect(Math.max(...ranges(true))).toBeLessThan(1.26 * Math.min(...ranges(false)))
})

test.each([
  [['nothing'], 'base-defender, '],
  [['base-defender', '--size', 'many'], "'many' is invalid"],
  [['base-defender', '--size', '2e9'], 'from 1 to 1000000000, but is 2000000000'],
])('the runner refuses %j without a stack trace', (args, message) => {
  const { status, stderr } = spawnSync(process.execPath, [...HEADLESS, ...args], { encoding: 'utf8' })
  expect([status, stderr.includes('    at ')]).toEqual([1, false])
  expect(stderr).toContain(message)
})

test('the billion are real: teleport to any address, shoot, leave, return, and find the damage', () => {
  const slots = (count) => fc.noBias(fc.nat(count - 1))
  fc.assert(
    fc.property(fc.tuple(...Array(7).fill(slots(10)), slots(100)), (path) => {
      const game = createGame({ size: 1e9, budget: 500 })
      const { population } = game
      const target = population.referenceTo({ kind: 'armada', at: [], epoch: 0, path })
      const squadron = () =>
        Array.from({ length: 100 }, (_, slot) =>
          population.inspect(population.referenceTo({ kind: 'armada', at: [], epoch: 0, path: path.with(7, slot) })),
        )
      const follow = (fire) => () => {
        const { x, y, z } = population.inspect(target)?.position ?? squadron().find(Boolean).position
        const position = { x, y: y + 120, z: z + 10 }
        return { ...aimAt({ x, y, z: z + 12 }, position), position, fire }
      }
      expect(population.inspect(target).status).toBe('implicit')
      play(game, 0.4, follow(false))
      expect(population.inspect(target).status).toBe('live')
      play(game, 0.2, follow(true))
      play(game, 0.4, follow(false))
      const before = squadron()
      expect(before.filter((aircraft) => !aircraft || aircraft.kept.health < FULL_HEALTH).length).toBeGreaterThan(0)

      play(game, 6, () => ({ ...AHEAD, position: { x: 1e6, y: 0, z: 0 } }))
      expect(population.census().live).toBe(0)
      play(game, 0.4, follow(false))
      squadron().forEach((aircraft, slot) => {
        const was = before[slot]
        expect(aircraft?.status).toBe(was?.status)
        expect(aircraft?.kept).toEqual(was ? { ...was.kept, glass: expect.closeTo(was.kept.glass, 1) } : undefined)
      })
    }),
    { numRuns: 4 * SOAK },
  )
})

test('the same seed gives the same front at any size, and another seed does not', () => {
  const [small, huge, other] = [{ size: 1e4 }, { size: 1e9 }, { size: 1e4, seed: 2 }].map((options) => {
    const game = createGame(options)
    play(game, 8, createPlayer(game))
    return game.hash()
  })
  expect([huge, other === small]).toEqual([small, false])
})

test('squadrons over the budget attack by dice, as hard as they do one by one', () => {
  const hits = (options) =>
    [1, 2, 3, 4, 5, 6].reduce(
      ([aimed, dice], seed) => {
        const game = createGame({ size: 400, seed, ...options })
        play(game, 16, () => AHEAD)
        return [aimed + game.raid.aimedHits, dice + game.raid.diceHits]
      },
      [0, 0],
    )
  const [full, none, some] = [{ fullDetail: true }, { budget: 0 }, { budget: 130 }].map(hits)
  expect([full[1], none[0], Math.min(...some) > 100]).toEqual([0, 0, true])
  // Two raiders of 100 fire four shots each, and a quarter hit: 1,200 over six games, give or take 30.
  for (const [aimed, dice] of [full, none, some]) expect(Math.abs(aimed + dice - 1200)).toBeLessThan(100)
})

test('a fight runs all three rates, takes off wings, ejects pilots and leaves wrecks', () => {
  const game = createGame()
  const player = createPlayer(game)
  const kinds = new Set()
  play(game, 14, () => {
    for (const code of columnsOf(game.debris.pieces, Piece).kind.subarray(0, game.debris.pieces.count))
      kinds.add(Piece.fields.kind.options[code])
    return player()
  })
  expect(kinds).toEqual(new Set(Piece.fields.kind.options))
  expect(Math.min(game.debris.wrecks.count, ...game.ticks)).toBeGreaterThan(0)
})
