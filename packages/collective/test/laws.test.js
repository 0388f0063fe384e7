import { setRotation } from '@farfield/base'
import { step } from '@farfield/scheduler'
import { checkLaws, pointView } from '@farfield/testing'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { between } from '../../../test/support/arbitraries.js'
import { SOAK } from '../../../test/support/soak.js'
import { createFlock, FLIGHT_RADIUS, wound } from './flock.js'
import { obey, orderFor, wishes } from './orders.js'
import { createTown } from './town.js'

function createGame({ seed }) {
  const town = createTown({ seed, maxBytes: seed % 2 ? 300 : undefined })
  return {
    ...town,
    step(dt, { camera, command = [] }) {
      pointView(town.view, camera)
      for (const wish of command) {
        const order = orderFor(town, wish)
        if (order) obey(town, order)
      }
      step(town.scheduler, dt)
    },
  }
}

test(
  'the town keeps laws 1 to 10 under every order',
  async () => {
    const { situations } = await checkLaws(createGame, {
      camera: { centre: { x: 15, y: 0, z: 0 }, reach: 160 },
      commands: fc.array(wishes, { maxLength: 8, size: 'max' }),
      frameTimes: fc.array(fc.constantFrom(0.03, 0.1, 0.1, 0.35), { minLength: 1, maxLength: 3 }),
      input: (moment) => moment,
      scenes: 24,
      frames: 20,
      runs: 6 * SOAK,
    })
    expect(Object.keys(situations)).toHaveLength(10)
    for (const reason of ['folded', 'joined', 'unloaded', 'forgotten', 'retired', 'died'])
      expect(situations.pairing).toHaveProperty([`a leaf ${reason}`])
  },
  120_000 * SOAK,
)

test('law 5: jitter over one edge of the band, or the edge of the view, changes a flight at most once', () => {
  const overRange = (near, far) => between(near, far).map((distance) => [{ x: 0, z: distance + FLIGHT_RADIUS }, 0])
  const onEdge = between(1, 1.09).map((yaw) => [{ x: 0, z: 100 }, yaw])
  const paths = fc.oneof(
    ...[overRange(90, 124), overRange(104.5, 140), onEdge].map((pose) => fc.array(pose, { minLength: 20 })),
  )
  let changed = 0
  fc.assert(
    fc.property(paths, fc.constantFrom(50, 500), (path, z) => {
      const { view, play } = createFlock({ size: 8, unfold: { dwell: 0, ease: 0 } })
      const start = play(1, { z })
      for (const [place, yaw] of path) {
        setRotation(view, yaw, 0)
        play(0.1, place)
      }
      const end = play(0)
      const changes = (end.folds + end.unfolds - start.folds - start.unfolds) / 8
      changed += changes
      expect(changes).toBeLessThanOrEqual(1)
    }),
  )
  expect(changed).toBeGreaterThan(5)
})

test('law 7: the budget holds within a step too, and all of it is used once things settle', () => {
  let contests = 0
  fc.assert(
    fc.property(
      fc.array(fc.tuple(between(-50, 750), fc.nat(30), fc.integer({ min: 1, max: 14 })), { minLength: 8 }),
      (story) => {
        const onUnfold = () => expect(population.census().live).toBeLessThanOrEqual(population.budget)
        const { population, play } = createFlock({ unfold: { enter: 4, exit: 3.9, unseen: 1 }, onUnfold })
        for (const [x, budget, steps] of story) {
          population.budget = budget
          play(steps / 10, { x, z: 60 })
        }
        const { live, denied } = play(6)
        if (denied > 0) expect(live).toBe(population.budget)
        contests += denied
      },
    ),
    { numRuns: 15 },
  )
  expect(contests).toBeGreaterThan(40)
})

test('law 8: a leaf that ticks slowly is caught up before an effect reaches it', () => {
  let handed = 0
  const { population, play, scheduler } = createFlock({
    size: 1,
    tick: (_, elapsed) => {
      handed += elapsed
    },
  })
  const lags = []
  population.onEffect(() => lags.push(scheduler.time.now - handed))
  for (const seconds of [0.4, 1.2]) {
    play(seconds, { z: 110 })
    population.send(0, wound, 1)
  }
  play(0.1)
  expect(lags).toEqual([expect.closeTo(0, 9), expect.closeTo(0, 9)])
})
