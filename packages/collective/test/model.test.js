import assert from 'node:assert/strict'
import { pixelsPerMetre, setRotation } from '@farfield/base'
import { Listed } from '@farfield/collective'
import { step } from '@farfield/scheduler'
import { columnsOf, createTable, Orientation, Position } from '@farfield/soa'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { between } from '../../../test/support/arbitraries.js'
import { SOAK } from '../../../test/support/soak.js'
import { Model } from './model.js'
import { ALL_VERBS, gap, livingOf, obey, orderFor, wishes } from './orders.js'
import { BLOCK, createTown, KINDS } from './town.js'

const AWAY = { x: 0, z: -3000, yaw: 0 }
const EVENTS = ['onUnfold', 'onExit', 'onEffect', 'onDeath', 'onForget']
const tables = KINDS.map(({ kept }) => createTable([Position, Orientation, Listed, kept], { capacity: 200 }))

const cameras = fc.oneof(
  { weight: 3, arbitrary: fc.record({ x: between(-10, BLOCK + 50), z: between(10, 70), yaw: between(-0.7, 0.7) }) },
  { weight: 2, arbitrary: fc.record({ x: between(0, BLOCK), z: between(60, 400), yaw: between(-1.5, 1.5) }) },
  fc.record({ x: between(0, BLOCK + 30), z: between(-10, 10), yaw: between(-3, 3) }),
  fc.constant(AWAY),
  { weight: 3, arbitrary: fc.constant(null) },
)
const scenes = fc.record({
  camera: cameras,
  wishes: fc.array(wishes, { maxLength: 6, size: 'max' }),
  steps: fc.constantFrom(1, 1, 2, 4, 8, 12, 45),
})
const stories = fc.noBias(
  fc.record({
    seed: fc.nat(999),
    maxBytes: fc.constantFrom(undefined, undefined, 0, 300),
    scenes: fc.array(scenes, { minLength: 1, maxLength: 36, size: 'max' }),
  }),
)

function aim({ view }, camera) {
  if (camera) setRotation(Object.assign(view, { x: camera.x, z: camera.z }), camera.yaw, 0)
}

/** Whether a leaf's centre is `inset` metres inside the view, and it is large enough to notice. */
function isInView({ view, population }, { position, kind }, inset) {
  const [dx, dz] = [position.x - view.x, position.z - view.z]
  const yaw = 2 * Math.atan2(view.qy, view.qw)
  const [right, ahead] = [dx * Math.cos(yaw) - dz * Math.sin(yaw), -dx * Math.sin(yaw) - dz * Math.cos(yaw)]
  const pixels = (2 * kind.radius * pixelsPerMetre(view)) / (gap(position, view) + inset)
  return (
    Math.abs(right) + 2 * inset + 0.2 < (ahead * view.width) / 2 / pixelsPerMetre(view) &&
    pixels > population.unfold.notice
  )
}

/** Keeps a model beside a town, and counts the situations that come up in `met`. */
function follow(town, seed, met) {
  const { population, scheduler } = town
  const model = new Model(seed)
  const meet = (situation) => {
    met[situation] = (met[situation] ?? 0) + 1
  }
  const referenceTo = (leaf) => (leaf.reference ??= population.referenceTo(leaf.key))
  const textsOf = (references) => [...references].map(population.textOf)
  const keysOf = (leaves) => leaves.map(({ key }) => key)
  const [deaths, forgotten] = [[], []]
  population.onDeath(({ reference }) => deaths.push(population.textOf(reference)))
  population.onForget((reference) => forgotten.push(population.textOf(reference)))

  function noteRefills() {
    for (const leaf of model.living) {
      if (leaf.place !== 'home' || !leaf.home.kind.refill || population.explain(referenceTo(leaf)).status !== 'retired')
        continue
      // A live one gives way at the start of the step.
      const epochs = [model.now, (scheduler.time.steps - 1) / 10].map((time) => model.dueAt(leaf, time))
      model.refill(
        leaf,
        epochs.find((epoch) => population.inspect(population.referenceTo(model.keyOf(leaf.home, leaf.slot, epoch)))),
      )
      meet('refill')
    }
  }

  /** `check` judges how far each leaf has moved. */
  function compareLeaves(check, inside = model.living.filter(({ carrier }) => carrier)) {
    for (const leaf of [...model.living.filter(({ carrier }) => !carrier), ...inside]) {
      const { key, kind } = leaf
      const actual = population.inspect(referenceTo(leaf))
      assert.ok(actual, `${key} is gone`)
      const { position, entity, carrier, kept, status } = actual
      if (kept.friend >= 0) kept.friend = population.textOf(kept.friend)
      if (kept.wear) kept.wear = Math.fround(leaf.kept.wear) === kept.wear ? leaf.kept.wear : kept.wear
      assert.equal(`${key} ${JSON.stringify(kept)}`, `${key} ${JSON.stringify(leaf.kept)}`)
      assert.equal(
        carrier === null ? undefined : population.textOf(carrier),
        leaf.carrier?.key,
        `the carrier of ${key}`,
      )
      const strayed = leaf.group ? gap(position, model.slotOf(leaf)) : 0
      if (entity !== 0 && kind.pastStray === 'split' && strayed > kind.stray + 1e-6) {
        model.move(leaf, 'free')
        meet('stray')
      } else assert.ok(strayed <= (entity ? kind.stray : 0) + 1e-6, `${key} is ${strayed} from its slot`)
      assert.equal(`${key} ${status}`, `${key} ${entity ? 'live' : leaf.isTouched ? 'folded' : 'implicit'}`)
      if (leaf.carrier) assert.deepEqual([entity, position], [0, model.outermost(leaf).position])
      else if (leaf.position) check(leaf, gap(position, leaf.position), actual)
      Object.assign(leaf, { position, entity, speed: Math.hypot(actual.velocity.x, actual.velocity.z) })
    }
  }

  function compareTotals() {
    const isCounted = ({ place, root, seat, home, fate, isRefilled }) =>
      fate
        ? home && seat < 0 && !isRefilled && !model.removed.has(root)
        : place !== 'hold' && !(place === 'home' && model.removed.has(root))
    const counted = [...model.leaves.values()].filter(isCounted)
    const counts = { implicit: 0, live: 0, folded: 0, dead: 0, retired: 0 }
    for (const { fate, entity, isTouched } of counted)
      counts[fate ?? (entity ? 'live' : isTouched ? 'folded' : 'implicit')]++
    const { retired, ...expected } = counts
    const pinned = model.living.filter(({ pins, carrier }) => pins > 0 && !carrier).length
    expect(population.census()).toMatchObject({ ...expected, pinned, total: counted.length - retired })
    assert.deepEqual(textsOf(population.references()).sort(), keysOf(counted).sort())
    assert.deepEqual(population.ledger(), model.accounts)
    assert.deepEqual(deaths, model.deaths)
    for (const leaf of model.leaves.values()) {
      if (leaf.fate && !leaf.isRefilled)
        assert.equal(population.inspect(referenceTo(leaf)), null, `${leaf.key} is ${leaf.fate}`)
      if (!leaf.fate) assert.deepEqual(textsOf(population.carriedBy(referenceTo(leaf))), keysOf(model.cargoOf(leaf)))
    }
  }

  function compareSearches() {
    const out = new Float64Array(200)
    for (const [i, { position }] of model.abroad.filter((_, i) => i % 7 === scheduler.time.steps % 7).entries()) {
      const found = out.subarray(0, population.withinRadius(position, i * 3, out, KINDS[i % 4]))
      assert.deepEqual(textsOf(found).sort(), keysOf(model.within(position, i * 3, KINDS[i % 4])).sort())
    }
    KINDS.forEach((kind, i) => {
      const count = population.list(town.view, model.now, tables[i], kind)
      const [{ reference, entity }, { x, y, z }] = [Listed, Position].map((part) => columnsOf(tables[i], part))
      const listed = textsOf(reference.subarray(0, count))
      const abroad = model.abroad.filter((leaf) => leaf.kind === kind)
      assert.equal(new Set(listed).size, count)
      for (const leaf of abroad)
        assert.ok(listed.includes(leaf.key) || !isInView(town, leaf, 0), `${leaf.key} is not listed`)
      listed.forEach((key, row) => {
        const leaf = abroad.find((each) => each.key === key)
        assert.ok(
          leaf?.entity === entity[row] && gap(leaf.position, { x: x[row], y: y[row], z: z[row] }) < 1e-9,
          `${key} is listed wrongly`,
        )
      })
    })
  }

  compareLeaves(() => {})
  return {
    model,
    compare() {
      compareLeaves(() => {})
      compareTotals()
      compareSearches()
    },
    obey(order) {
      const [actual, expected] = [obey(town, order), model.obey(order)]
      assert.equal(typeof expected === 'string' ? population.textOf(actual) : actual, expected)
      if (order.verb !== 'merge' || actual > 0) meet(order.verb)
      forgotten.length = 0
      noteRefills()
      compareLeaves(({ key, place }, moved) =>
        assert.ok(
          moved < 1e-9 || (place === 'home' && ['reset', 'toggle'].includes(order.verb)),
          `${key} moved by ${moved}`,
        ),
      )
    },
    step() {
      const before = new Set(model.abroad)
      const seen = new Set(model.abroad.filter((leaf) => isInView(town, leaf, 0)))
      const { live, pinned } = population.census()
      // Only a cut in the budget, or a pin that needs room, folds a leaf before it has eased into its slot.
      const waitingPins = model.living.filter(({ pins, carrier, entity }) => pins > 0 && !carrier && !entity).length
      const isSqueezed = live + waitingPins > Math.max(population.budget, pinned)
      step(scheduler, 0.1)
      model.now = scheduler.time.now
      for (const key of forgotten.splice(0)) {
        assert.ok(!seen.has(model.leaves.get(key)), `${key} was forgotten in view`)
        model.forget(key)
        meet('forgetting')
      }
      noteRefills()
      for (const leaf of seen) assert.ok(!leaf.fate, `${leaf.key} vanished`)
      const arrivals = model.abroad.filter((leaf) => !before.has(leaf))
      model.applyEffects()
      compareLeaves((leaf, moved, { entity, velocity }) => {
        const isSmooth = moved <= 0.1 * (Math.max(leaf.speed, Math.hypot(velocity.x, velocity.z)) + 4.5)
        const maySnap = leaf.group && leaf.entity && !entity && (isSqueezed || !seen.has(leaf))
        if (before.has(leaf) && !maySnap && (seen.has(leaf) || leaf.isTouched))
          assert.ok(isSmooth, `${leaf.key} jumped by ${moved}`)
        if (seen.has(leaf) && Boolean(leaf.entity) !== Boolean(entity))
          meet(`a leaf of place "${leaf.place}" changed state in view`)
        if (leaf.pins > 0 && before.has(leaf)) assert.ok(entity, `${leaf.key} is pinned but not live`)
      }, [])
      for (const leaf of arrivals) assert.ok(leaf.fate || !isInView(town, leaf, 1), `${leaf.key} appeared`)
    },
  }
}

/** A town that nothing looks at, so its caches are swept, and whose every listener throws. */
function createBlindTwin(options) {
  const town = createTown(options)
  const tantrum = new Error('tantrum')
  for (const event of EVENTS)
    town.population[event](() => {
      throw tantrum
    })
  function endure(run) {
    try {
      run()
    } catch (error) {
      if (error !== tantrum && error.cause !== tantrum) throw error
    }
  }
  return {
    ...town,
    obey: (order) => endure(() => obey(town, order)),
    step: () => endure(() => step(town.scheduler, 0.1)),
  }
}

test(
  'the town matches a full-detail model, and a twin whose caches are cold and whose listeners throw',
  () => {
    const met = {}
    fc.assert(
      fc.property(stories, ({ seed, maxBytes, scenes }) => {
        const [town, twin] = [createTown, createBlindTwin].map((create) => create({ seed, maxBytes, hertz: [10, 10] }))
        const follower = follow(town, seed, met)
        for (const { camera, wishes, steps } of [...scenes, { camera: AWAY, wishes: [], steps: 100 }]) {
          for (const each of [town, twin]) aim(each, camera)
          for (const wish of wishes) {
            const order = orderFor(town, wish)
            if (order) for (const each of [follower, twin]) each.obey(order)
          }
          for (let i = 0; i < steps; i++) for (const each of [follower, twin]) each.step()
          follower.compare()
          assert.deepEqual(
            [twin.population.hash(), twin.population.census()],
            [town.population.hash(), town.population.census()],
          )
        }
        assert.deepEqual(twin.save(), town.save())

        // After so long out of sight, all that may be forgotten or refilled has been. A pin holds its whole collective.
        const { model } = follower
        const pinned = model.living.filter(({ pins }) => pins > 0)
        for (const leaf of pinned.length > 0 ? [] : model.abroad) {
          if (leaf.isTouched)
            assert.ok(
              model.loadOf(leaf).some(({ kind }) => !kind.forget),
              `${leaf.key} was not forgotten`,
            )
          else if (leaf.home.kind.refill) assert.equal(leaf.epoch, model.dueAt(leaf, model.now))
        }
        for (const each of [town, twin]) each.dispose()
      }),
      { numRuns: 4 * SOAK, endOnFailure: true },
    )
    const situations = [
      ...ALL_VERBS,
      'refill',
      'forgetting',
      'stray',
      ...['home', 'free', 'group'].map((place) => `a leaf of place "${place}" changed state in view`),
    ]
    expect(situations.filter((situation) => !met[situation])).toEqual([])
  },
  120_000 * SOAK,
)

test(
  'listeners that give any order, from any event, leave the counts, the ledger and the save consistent',
  () => {
    let meddlings = 0
    fc.assert(
      fc.property(
        stories,
        fc.array(wishes, { minLength: 150, maxLength: 150 }),
        ({ seed, maxBytes, scenes }, whims) => {
          const town = createTown({ seed, maxBytes })
          const { population } = town
          const left = [...whims]
          const live = new Set()
          let events = 0
          function act(wish) {
            const order = wish && orderFor(town, wish)
            if (order) obey(town, order)
            return order
          }
          population.onUnfold((entity) => assert.equal(live.size + 1, live.add(entity).size))
          population.onExit((entity) => assert.ok(live.delete(entity)))
          const stops = EVENTS.map((event) =>
            population[event](() => events++ % 3 !== 2 && act(left.pop()) && meddlings++),
          )
          for (const { camera, wishes, steps } of scenes) {
            aim(town, camera)
            for (const wish of wishes) act(wish)
            const census = town.play(steps / 10)
            const recount = { implicit: 0, live: 0, folded: 0, dead: 0, retired: 0 }
            const ledger = Object.entries(population.ledger()).map(([name, account]) => [
              name,
              Object.values(account).reduce((a, b) => a + b),
            ])
            const leaks = Object.fromEntries(ledger)
            for (const reference of population.references()) recount[population.explain(reference).status]++
            for (const reference of population.references({ withRemoved: true })) {
              const { kind, kept, generated } = population.explain(reference)
              for (const name of kind.conserve) leaks[name] += (generated()?.[name] ?? 0) - (kept()?.[name] ?? 0)
            }
            expect([census, leaks, live.size]).toMatchObject([
              { ...recount, retired: census.retired },
              { cash: 0, count: 0 },
              recount.live,
            ])
            for (const { carrier } of livingOf(population)) assert.ok(carrier === null || population.inspect(carrier))
          }
          for (const stop of stops) stop()
          const loaded = createTown({ seed, maxBytes })
          loaded.load(town.save())
          assert.deepEqual([loaded.play(3), loaded.population.hash()], [town.play(3), population.hash()])
          for (const each of [town, loaded]) each.dispose()
        },
      ),
      { numRuns: 4 * SOAK, endOnFailure: true },
    )
    expect(meddlings).toBeGreaterThan(100)
  },
  120_000 * SOAK,
)
