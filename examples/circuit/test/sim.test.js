import { Position, queryOf } from '@farfield/soa'
import { expect, test } from 'vitest'
import { playCircuit } from '../headless'
import { createGame, createPlayer } from '../sim'
import { BARRIER, FORK, RING } from '../sim/course'

function play(options, seconds, watch = () => {}) {
  const game = createGame(options)
  const player = createPlayer(game)
  for (let i = 0; i < seconds * 50; i++) {
    game.step(0.02, player())
    watch(game)
  }
  return game
}

/** Each car's time from its first crossing of the line to its second. */
function flyingLaps(options) {
  const crossings = Array.from({ length: 60 }, () => [])
  const { tally } = play(options, 190, ({ race: { counter, cars } }) => {
    for (const [car, times] of crossings.entries()) if (counter.laps[car] > times.length) times.push(cars.clock[car])
  })
  return { times: crossings.map(([first, second]) => second - first), ticks: tally.ticks }
}

test.each([1, 2])('seed %i: lap times match the game at full detail, for a fraction of the physics', (seed) => {
  const [usual, full] = [flyingLaps({ seed }), flyingLaps({ seed, fullDetail: true })]
  const errors = usual.times.map((time, car) => time / full.times[car] - 1)
  expect(Math.abs(errors.reduce((sum, error) => sum + error) / errors.length)).toBeLessThan(0.02)
  expect(Math.max(...errors.map(Math.abs))).toBeLessThan(0.06)
  expect(usual.ticks[0]).toBeLessThan(full.ticks[0] / 4)
})

test('only near cars are entities, and a crowd fills the budget without passing it', () => {
  const distances = new Float32Array(256)
  const game = play({ size: 300, budget: 9 }, 30, ({ race: { cars, course }, world, levels }) => {
    course.track.distancesFrom(cars.sector[0], distances)
    const embodied = [...cars.body.keys()].filter((car) => cars.body[car])
    expect([queryOf(world, [Position]).count, embodied.length, embodied[0]]).toEqual([
      levels.counts[0],
      levels.counts[0],
      0,
    ])
    expect(Math.max(...embodied.map((car) => distances[cars.sector[car]]))).toBeLessThan(15)
  })
  expect(game.tally.peakLive).toBe(9)
})

test('the scripted player overtakes and laps, and rivals use both roads in the right direction', () => {
  const branched = new Set()
  let wrongWays = 0
  const { race, tally } = play({}, 90, ({ race: { cars, counter } }) => {
    for (const [car, sector] of cars.sector.entries()) if (sector === RING + 12) branched.add(car)
    wrongWays += Number(counter.wrongWay.includes(1))
  })
  expect([tally.lapTimes.length, wrongWays]).toEqual([1, 0])
  expect(race.counter.progress.filter((other) => other < race.counter.progress[0]).length).toBeGreaterThan(3)
  expect(branched.size).toBeGreaterThan(10)
  expect(branched.size).toBeLessThan(40)
})

test.each([0, 1])('steering alone picks road %i at the fork', (road) => {
  const game = createGame({ size: 1 })
  const { cars, counter, course, position, heading } = game.race
  const visited = new Set()
  cars.takesBranch[0] = 1 - road
  let target = 1
  while (counter.progress[0] < 0.35 && game.scheduler.time.now < 60) {
    const body = cars.body[0]
    const [x, z] = [course.sectors[target].x - position.x[body], course.sectors[target].z - position.z[body]]
    if (Math.hypot(x, z) < 12) target = course.track.next(target, target === FORK - 1 ? road : 0)
    game.step(0.02, { steer: 2 * Math.sin(heading.yaw[body] - Math.atan2(-x, -z)), throttle: 25 - cars.speed[0] })
    visited.add(cars.sector[0])
    expect(counter.wrongWay[0]).toBe(0)
  }
  expect([visited.has(FORK + 12), visited.has(RING + 12)]).toEqual([road === 0, road === 1])
  expect(counter.progress[0]).toBeCloseTo(0.35, 2)
})

test('reversing over the line is the wrong way and earns no lap, and barriers hold', () => {
  const game = createGame({ size: 1 })
  const { counter, cars, course, position } = game.race
  const hold = (seconds, steer, throttle) => {
    for (let i = 0; i < seconds * 50; i++) game.step(0.02, { steer, throttle })
  }
  hold(3, 0, -1)
  expect([counter.wrongWay[0], counter.progress[0] < 0]).toEqual([1, true])
  hold(4, 0, 1)
  expect([counter.wrongWay[0], counter.progress[0] > 0, counter.laps[0]]).toEqual([0, true, 0])
  hold(20, -0.2, 1)
  const { x, z, dx, dz } = course.sectors[cars.sector[0]]
  const [carX, carZ] = [position.x[cars.body[0]], position.z[cars.body[0]]]
  expect(Math.hypot(carX - x - dx * cars.along[0], carZ - z - dz * cars.along[0])).toBeLessThan(BARRIER)
})

test('near cars never drive through each other', () => {
  let closest = Infinity
  play({ size: 150, budget: 40 }, 30, ({ race: { cars, position } }) => {
    const [mine, ...others] = cars.body.filter(Boolean)
    const gapTo = (body) => Math.hypot(position.x[body] - position.x[mine], position.z[body] - position.z[mine])
    closest = Math.min(closest, ...others.map(gapTo))
  })
  expect(closest).toBeGreaterThan(2)
  expect(closest).toBeLessThan(3)
})

test('the hash follows the seed and not the kernels', () => {
  const [simd, scalar, other] = [{}, { kernels: 'scalar' }, { seed: 2 }].map((options) => play(options, 10).hash())
  expect(scalar).toBe(simd)
  expect(other).not.toBe(simd)
})

test('the headless counts add up', () => {
  const game = playCircuit({ seed: 1, size: 500, budget: 20, kernels: 'simd' })
  for (let i = 0; i < 200; i++) game.step()
  expect(game.census()).toMatchObject({ total: 500, live: 20, implicit: 480, peakLive: 20 })
})

test('bad options and input are named', () => {
  expect(() => createGame({ size: 0 })).toThrow(/size .* is 0/)
  expect(() => createGame({ budget: 0 })).toThrow(/budget .* is 0/)
  expect(() => createGame().step(0.02, { steer: NaN, throttle: 0 })).toThrow(/steer .* is NaN/)
})
