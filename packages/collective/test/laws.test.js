import { setRotation } from '@farfield/base'
import { queryOf } from '@farfield/soa'
import { removeEntity } from 'bitecs'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { between } from '../../../test/support/arbitraries.js'
import { Body, createFlock, FLIGHT_RADIUS, SPACING, wound } from './flock.js'

const SIZE = 61
const REFERENCES = [...Array(SIZE).keys()]

const action = fc.oneof(
  fc.record({
    view: fc.record({ x: between(-50, 750), z: between(-30, 130) }),
    yaw: fc.oneof(fc.constant(0), between(-3, 3)),
  }),
  fc.record({ hit: fc.nat(SIZE - 1), amount: fc.integer({ min: 1, max: 3 }), spread: fc.nat(9) }),
  fc.record({ budget: fc.nat(30) }),
  fc.record({ remove: fc.nat() }),
)
const stories = fc.array(fc.tuple(action, fc.integer({ min: 1, max: 14 })), { minLength: 12, maxLength: 24 })

function act({ world, view, population }, action) {
  if (action.view) setRotation(Object.assign(view, action.view), action.yaw, 0)
  if ('budget' in action) population.budget = action.budget
  for (const reference of 'hit' in action ? REFERENCES.slice(action.hit, action.hit + action.spread + 1) : []) {
    population.send(reference, wound, action.amount)
  }
  const ids = queryOf(world, [Body]).ids()
  if ('remove' in action && ids.length > 0) removeEntity(world, ids[action.remove % ids.length])
}

/** Plays random stories. `watch` returns options and a check for after each step. Fails unless much happened. */
function checkLaw(watch) {
  const met = { folds: 0, unfolds: 0, dead: 0, folded: 0, denied: 0 }
  fc.assert(
    fc.property(stories, (story) => {
      const { afterStep, atEnd, ...options } = watch(() => game)
      const game = createFlock({ size: SIZE, budget: 20, ...options })
      for (const [action, steps] of story) {
        act(game, action)
        for (let i = 0; i < steps; i++) {
          const census = game.play(0.1)
          afterStep?.(census)
          met.denied += census.denied
        }
      }
      atEnd?.()
      for (const key of Object.keys(met)) met[key] += game.population.census()[key]
    }),
    { numRuns: 40 },
  )
  for (const [situation, count] of Object.entries(met)) expect(count, situation).toBeGreaterThan(40)
}

test('law 1: a recount of every leaf agrees with the census, and each death is told once', () => {
  checkLaw((game) => {
    const deaths = []
    return {
      onDeath: ({ reference }) => deaths.push(reference),
      afterStep({ total, implicit, live, folded, dead }) {
        if (game().scheduler.time.steps % 3) return
        const statuses = REFERENCES.map((reference) => game().population.inspect(reference)?.status ?? 'dead')
        const recount = ['implicit', 'live', 'folded', 'dead'].map(
          (status) => statuses.filter((other) => other === status).length,
        )
        expect([total, implicit, live, folded, dead]).toEqual([SIZE, ...recount])
        expect(queryOf(game().world, [Body]).count).toBe(live)
        expect(deaths.toSorted((a, b) => a - b)).toEqual(
          REFERENCES.filter((reference) => statuses[reference] === 'dead'),
        )
      },
    }
  })
})

test('law 2: an address names one leaf for ever, and never two entities', () => {
  checkLaw((game) => {
    const muds = new Map()
    return {
      shape: { speed: 2 },
      afterStep() {
        const { world, population } = game()
        const query = queryOf(world, [Body])
        const addresses = [...query.ids()].map((entity) => {
          const address = population.addressOf(population.referenceTo(entity))
          const mud = query.columns[0].mud[entity]
          const key = JSON.stringify(address)
          if (population.inspect(population.referenceTo(JSON.parse(key))).entity !== entity)
            expect.fail(`${key} is another entity`)
          if (mud !== (muds.get(key) ?? mud)) expect.fail(`${key} came back as another bird`)
          muds.set(key, mud)
          return key
        })
        expect(new Set(addresses).size).toBe(addresses.length)
      },
    }
  })
})

test('law 5: only a cut in the budget shortens a dwell, live or folded', () => {
  checkLaw((game) => {
    const since = new Map()
    const change = (entity, isExcused) => {
      const { population, scheduler } = game()
      const reference = population.referenceTo(entity)
      if (!isExcused) expect(scheduler.time.now - (since.get(reference) ?? -1)).toBeGreaterThan(1 - 1e-9)
      since.set(reference, scheduler.time.now)
    }
    let lastCut = -Infinity
    let budget = 20
    const wasCut = () => game().population.budget < budget || game().scheduler.time.now - lastCut < 1
    return {
      onUnfold: (entity) => change(entity, false),
      onExit: (entity, reason) => change(entity, reason === 'died' || wasCut()),
      afterStep() {
        if (game().population.budget < budget) lastCut = game().scheduler.time.now
        budget = game().population.budget
      },
    }
  })
})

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

test('law 6: every unfolding has one exit, which says why', () => {
  checkLaw((game) => {
    const inside = new Set()
    const reasons = { folded: 0, died: 0 }
    return {
      onUnfold: (entity) => expect(inside.size + 1).toBe(inside.add(entity).size),
      onExit(entity, reason) {
        expect(inside.delete(entity)).toBe(true)
        reasons[reason]++
      },
      atEnd() {
        const { folds, unfolds } = game().play(3, { z: 9000 })
        expect([inside.size, reasons]).toEqual([0, { folded: folds, died: unfolds - folds }])
      },
    }
  })
})

test('law 7: live leaves never exceed the budget, and once settled no denied flight outranks a live one by the margin', () => {
  let contests = 0
  checkLaw((game) => ({
    // With the view's direction out of it, significance is nearness.
    unfold: { enter: 4, exit: 3.9, unseen: 1 },
    onUnfold: () => expect(queryOf(game().world, [Body]).count).toBeLessThanOrEqual(game().population.budget),
    afterStep: ({ live }) => expect(live).toBeLessThanOrEqual(game().population.budget),
    atEnd() {
      const { population, view, play, Flight } = game()
      const { live, denied } = play(6)
      const flights = []
      population.visit(Flight, view, 1e4, 0, ({ first, living, live }) => {
        flights.push({
          living,
          live,
          distance: Math.max(Math.hypot(view.x - (first / 8) * SPACING, view.z) - FLIGHT_RADIUS, 1),
        })
      })
      if (denied > 0) expect(live).toBe(population.budget)
      for (const waiting of flights.filter(({ living, live, distance }) => live < living && distance < 310)) {
        for (const incumbent of flights.filter((flight) => flight.live > 0)) {
          contests++
          expect(incumbent.distance / waiting.distance).toBeLessThanOrEqual(1.25)
        }
      }
    },
  }))
  expect(contests).toBeGreaterThan(40)
})

test('law 8: the steps handed to a leaf sum to the time that it was live', () => {
  checkLaw((game) => {
    const owed = new Map()
    const settle = (entity) => expect(owed.get(entity) + game().scheduler.time.now).toBeCloseTo(0, 9)
    return {
      onUnfold: (entity) => owed.set(entity, -game().scheduler.time.now),
      tick: (entity, elapsed) => owed.set(entity, owed.get(entity) - elapsed),
      onExit: (entity, reason) => reason === 'folded' && settle(entity),
      onEffect: ({ entity }) => entity && settle(entity),
      atEnd: () => game().play(3, { z: 9000 }),
    }
  })
})
