import { FarfieldError } from '@farfield/base'
import { getAllEntities } from 'bitecs'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { playAndReport } from '../../headless/report'
import { playWheatFarm } from '../headless'
import { createGame, createPlayer } from '../sim'
import { CUTTER } from '../sim/harvester'

const DT = 0.02
const PARKED = { throttle: 0, steer: 0 }

function play(options, seconds) {
  const game = createGame(options)
  const player = createPlayer(game)
  for (let i = 0; i < seconds / DT; i++) game.step(DT, player())
  return game
}

const survey = ({ field, scheduler }) =>
  Array.from({ length: field.size }, (_, tile) => field.crop.at(tile, scheduler.time.steps))

test('a million tiles take four bytes each, and the harvester is the only entity', () => {
  const game = play({}, 10)
  expect(game.harvester.tally.harvests).toBeGreaterThan(300)
  expect(getAllEntities(game.world)).toEqual([game.harvester.entity])
  expect(game.field.crop.stamps.byteLength + game.arena.usedBytes).toBeLessThan(4_010_000)
  game.dispose()
  expect(game.arena.usedBytes).toBe(0)
  expect(() => game.field.crop.plant(0, 0)).toThrow(/disposed/)
})

test("a hundred million tiles fit, and the headless report's heap counts their stamps", async () => {
  const { heapBytes } = await playAndReport(playWheatFarm({ seed: 1, size: 1e8 }), 0.02)
  expect(heapBytes).toBeGreaterThan(4e8)
})

test('each step cuts exactly the ripe tiles under the bar, in fields of any shape', () => {
  const steer = fc.integer({ min: -4, max: 4 }).map((quarters) => quarters / 4)
  const legs = fc.array(fc.record({ throttle: fc.constantFrom(1, 1, -1), steer }), { minLength: 3, maxLength: 5 })
  let cuts = 0
  fc.assert(
    fc.property(fc.nat(), fc.integer({ min: 1, max: 500 }), legs, (seed, size, inputs) => {
      const game = createGame({ seed, size, kernels: 'scalar' })
      const { entity, position, drive, tally } = game.harvester
      const centre = new Float64Array(3)
      const expected = new Uint32Array(size)
      for (const input of inputs.flatMap((leg) => Array(60).fill(leg))) {
        const before = survey(game)
        game.step(DT, input)
        const [cos, sin] = [Math.cos(drive.yaw[entity]), Math.sin(drive.yaw[entity])]
        before.forEach((grown, tile) => {
          game.field.tiling.writeCentre(tile, centre)
          const [x, z] = [centre[0] - position.x[entity], centre[2] - position.z[entity]]
          const isUnder =
            Math.abs(x * cos - z * sin) <= CUTTER.halfWidth &&
            Math.abs(x * sin + z * cos + CUTTER.ahead) <= CUTTER.halfDepth
          if (isUnder && grown === 1 && drive.speed[entity] !== 0) expected[tile] = 2 + game.scheduler.time.steps
        })
      }
      expect(game.field.crop.stamps).toEqual(expected)
      expect(tally.harvests).toBe(expected.filter(Boolean).length)
      cuts += tally.harvests
    }),
    { numRuns: 30 },
  )
  expect(cuts).toBeGreaterThan(500)
})

test('cut wheat grows back while the harvester is parked, with nothing written', () => {
  const game = play({ size: 2500 }, 3)
  game.step(0, PARKED)
  for (let i = 0; i < 50; i++) game.step(DT)
  const stamps = game.field.crop.stamps.slice()
  expect(Math.min(...survey(game))).toBeLessThan(0.05)
  for (let i = 0; i < 90 / DT; i++) game.step(DT)
  expect(Math.min(...survey(game))).toBe(1)
  expect(game.field.crop.stamps).toEqual(stamps)
})

test('ageing every tile on every step gives the same farm, second harvests included', () => {
  const [lazy, eager] = [false, true].map((fullDetail) => play({ size: 6000, fullDetail }, 150))
  expect(lazy.harvester.tally.harvests).toBeGreaterThan(lazy.harvester.tally.touched)
  expect(survey(lazy)).toEqual(survey(eager))
  expect(lazy.hash()).toBe(eager.hash())
})

test('the state follows the seed and the crop, and not the kernels', () => {
  const game = play({ size: 10_000 }, 20)
  const hash = game.hash()
  const other = play({ size: 10_000, seed: 2 }, 20)
  expect(play({ size: 10_000, kernels: 'scalar' }, 20).hash()).toBe(hash)
  expect(other.field.crop.stamps).not.toEqual(game.field.crop.stamps)
  game.field.crop.plant(9999, 1)
  expect(game.hash()).not.toBe(hash)
})

test.each([1, 7, 5000])('the headless report on %d tiles matches a recount', async (size) => {
  const report = await playAndReport(playWheatFarm({ seed: 1, size, kernels: 'simd' }), 100)
  const stamped = play({ size }, 100).field.crop.stamps.filter(Boolean).length
  expect(report).toMatchObject({ total: size, implicit: size - stamped, folded: stamped, live: 0, dead: 0, folds: 0 })
})

test('bad options and input are refused, and change nothing', () => {
  for (const options of [{ size: 0 }, { size: 1.5 }, { size: 1e9 }, { budget: -1 }, { seed: Number.NaN }]) {
    expect(() => createGame(options)).toThrow(FarfieldError)
  }
  const [game, twin] = [createGame({ size: 100 }), createGame({ size: 100 })]
  expect(() => game.step(DT, { throttle: 1, steer: Number.NaN })).toThrow('steer')
  expect(() => game.step(DT, { steer: 1 })).toThrow('throttle')
  for (const each of [game, twin]) each.step(0.2)
  expect(game.hash()).toBe(twin.hash())
})
