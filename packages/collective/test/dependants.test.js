// bitecs's relations, whichever of the two ends are entities. The oracle is bitecs alone.
import { createPopulation, defineCollective, defineEffect, defineLeaf } from '@farfield/collective'
import { addPlugin, createScheduler, step } from '@farfield/scheduler'
import { createSimulation } from '@farfield/simulation'
import { createWorld, despawn, entityOf, handleOf, plain, spawn } from '@farfield/soa'
import * as bitecs from 'bitecs'
import fc from 'fast-check'
import { expect, test } from 'vitest'

/** The first are leaves, and the rest are plain entities. */
const [LEAVES, COUNT] = [4, 6]
const RELATIONS = {
  Serves: bitecs.createRelation({ autoRemoveSubject: true }),
  Rides: bitecs.createRelation({ autoRemoveSubject: true, exclusive: true }),
  Likes: bitecs.createRelation(),
}
const named = Object.entries(RELATIONS).map((each) => plain(...each))
const Imp = defineLeaf({ name: 'imp', radius: 1, optional: named })
const Coven = defineCollective({ name: 'coven', member: Imp, count: LEAVES })
const banish = defineEffect(Imp, 'banish', () => 'dead')

const start = () =>
  createSimulation({
    capacity: 20,
    components: named,
    population: { root: Coven, seed: 1, effects: [banish], unfold: { dwell: 0, ease: 0 } },
  })
const impOf = ({ population }, slot) => population.referenceTo(`coven()/${slot}`)
const isAlive = (population, reference) => !['dead', 'retired'].includes(population.explain(reference).status)

/** Unfolds some leaves for as long as it takes to do something to their entities. */
function withEntities({ population, step }, references, use) {
  for (const reference of references) population.pin(reference)
  step(1 / 50)
  use(...references.map((reference) => population.inspect(reference).entity))
  for (const reference of references) if (isAlive(population, reference)) population.unpin(reference)
}

const SLOTS = [...Array(COUNT).keys()]
/** A tie leads only to a lower rank, since bitecs itself can't remove a circle. So one plain entity is a target, and one a subject. */
const RANKS = [1, 2, 3, 4, 0, 5]
const order = fc.record({
  does: fc.constantFrom('tie', 'tie', 'tie', 'tie', 'cut', 'banish', 'despawn', 'retire', 'pin', 'wait', 'reload'),
  relation: fc.constantFrom(...Object.keys(RELATIONS)),
  one: fc.constantFrom(...SLOTS),
  other: fc.constantFrom(...SLOTS),
})

const tiesIn = (world, ids, slots) =>
  slots.map((slot) =>
    Object.values(RELATIONS).map((relation) =>
      slots.filter((target) => bitecs.getRelationTargets(world, ids[slot], relation).includes(ids[target])),
    ),
  )

test('the same things are left as in bitecs, with the same ties, through folds and saves', () => {
  let orphansFolded = 0
  fc.assert(
    fc.property(fc.array(order, { maxLength: 30, size: 'max' }), (orders) => {
      let game = start()
      const handles = SLOTS.map((slot) => slot >= LEAVES && handleOf(game.world, spawn(game.world)))
      const oracle = bitecs.createWorld()
      const ids = SLOTS.map(() => bitecs.addEntity(oracle))
      const exists = (slot) => bitecs.entityExists(oracle, ids[slot])
      const isLeft = (slot) =>
        slot < LEAVES ? isAlive(game.population, impOf(game, slot)) : entityOf(game.world, handles[slot]) !== 0
      const entityIn = (slot) =>
        slot < LEAVES ? game.population.inspect(impOf(game, slot))?.entity : entityOf(game.world, handles[slot])
      const withSlots = (slots, use) =>
        withEntities(
          game,
          slots.filter((slot) => slot < LEAVES).map((slot) => impOf(game, slot)),
          use,
        )

      for (const { does, relation, one, other } of orders) {
        if (!exists(one) || !exists(other)) continue
        const { population, world } = game
        const folded = SLOTS.filter((slot) => exists(slot) && !entityIn(slot))
        if ((does === 'tie' || does === 'cut') && RANKS[one] > RANKS[other]) {
          const change = does === 'tie' ? bitecs.addComponent : bitecs.removeComponent
          change(oracle, ids[one], RELATIONS[relation](ids[other]))
          // bitecs loses track of all the relations between two entities when one of them goes.
          for (const target of new Set(tiesIn(oracle, ids, [one, ...SLOTS.filter(exists)])[0].flat()))
            bitecs.addComponent(oracle, ids[one], bitecs.Wildcard(ids[target]))
          withSlots([one, other], () => change(world, entityIn(one), RELATIONS[relation](entityIn(other))))
        }
        if (['banish', 'despawn', 'retire'].includes(does)) {
          bitecs.removeEntity(oracle, ids[one])
          if (does === 'despawn' || one >= LEAVES) withSlots([one], () => despawn(world, entityIn(one)))
          else if (does === 'retire') population.retire(impOf(game, one))
          else population.send(impOf(game, one), banish)
        }
        if (does === 'pin' && one < LEAVES) population.pin(impOf(game, one))
        if (does === 'banish' || does === 'wait' || !exists(RANKS.indexOf(0))) game.step(2 / 50)
        if (does === 'reload') {
          const saved = game.save()
          game.dispose()
          game = start()
          game.load(saved)
        }
        expect(SLOTS.filter(isLeft)).toEqual(SLOTS.filter(exists))
        orphansFolded += folded.filter((slot) => slot !== one && !exists(slot)).length
      }
      const left = SLOTS.filter(exists)
      withSlots(left, () => expect(tiesIn(game.world, SLOTS.map(entityIn), left)).toEqual(tiesIn(oracle, ids, left)))
      game.dispose()
    }),
    { numRuns: 400 },
  )
  expect(orphansFolded).toBeGreaterThan(0)
})

test('what onUnfold ties to a leaf ends with its entity, after a load too', () => {
  const game = start()
  const { population, world } = game
  const bars = []
  population.onUnfold((entity, isLoaded) => {
    if (isLoaded) return
    bars.push(handleOf(world, spawn(world)))
    bitecs.addComponent(world, entityOf(world, bars.at(-1)), RELATIONS.Serves(entity))
  })
  for (const between of [() => {}, () => game.load(game.save())]) {
    withEntities(game, [impOf(game, 0)], between)
    expect(entityOf(world, bars.at(-1))).not.toBe(0)
    game.step(0.1)
    expect(bars.map((bar) => entityOf(world, bar))).toEqual(bars.map(() => 0))
  }
})

test('a relation with no name refuses the save while its target is folded, as it does while that is live', () => {
  const game = start()
  const Guards = bitecs.createRelation()
  withEntities(game, [impOf(game, 0)], (imp) => bitecs.addComponent(game.world, spawn(game.world), Guards(imp)))
  game.step(0.1)
  expect(() => game.save()).toThrow(/Entity \d+ has a bitecs relation to a folded leaf.*plain/)
})

test('a relation to a folded leaf is renamed, refused or reported as dropped, as one to an entity is', () => {
  const Guards = bitecs.createRelation()
  const withName = (name, migrations = []) =>
    createSimulation({
      components: name ? [plain(name, Guards)] : [],
      saves: { migrations },
      population: { root: Coven, seed: 1, unfold: { dwell: 0, ease: 0 } },
    })
  const game = withName('Guards')
  const guard = spawn(game.world)
  withEntities(game, [impOf(game, 0)], (imp) => bitecs.addComponent(game.world, guard, Guards(imp)))
  game.step(0.1)
  const saved = game.save()

  expect(withName(null).load(saved)).toEqual({ dropped: ['Guards'] })
  expect(() => withName('Keeps').load(saved)).toThrow(/has Guards, .* gained Keeps.*rename/)
  const renamed = withName('Keeps', [{ renames: { Guards: 'Keeps' } }])
  expect(renamed.load(saved)).toEqual({ dropped: [] })
  withEntities(renamed, [impOf(renamed, 0)], (imp) =>
    expect(bitecs.getRelationTargets(renamed.world, guard, Guards)).toEqual([imp]),
  )
})

test("another population's leaf doesn't take a dependant with it by folding", () => {
  const game = start()
  const others = createPopulation(game.world, { root: Coven, at: [1], seed: 2, unfold: { dwell: 0, ease: 0 } })
  addPlugin(game.scheduler, others)
  const [imp, master] = [impOf(game, 0), others.referenceTo('coven(1)/0')]
  others.pin(master)
  withEntities(game, [imp], (entity) =>
    bitecs.addComponent(game.world, entity, RELATIONS.Serves(others.inspect(master).entity)),
  )
  game.step(0.1)
  others.unpin(master)
  game.step(0.1)
  expect([game.population.explain(imp).status, others.inspect(master).entity]).toEqual(['folded', 0])
})

test('a folded leaf dies with an entity that is no leaf', () => {
  const game = start()
  const [altar, imp] = [spawn(game.world), impOf(game, 0)]
  withEntities(game, [imp], (entity) => bitecs.addComponent(game.world, entity, RELATIONS.Serves(altar)))
  game.step(0.1)
  expect(game.population.explain(imp).status).toBe('folded')
  despawn(game.world, altar)
  game.step(1 / 50)
  expect(game.population.explain(imp).status).toBe('dead')
})

test('a chain of any length falls at once', () => {
  const imps = createPopulation(createWorld({ capacity: 10 }), { kinds: [Imp], seed: 1 })
  const chain = []
  for (let i = 0; i < 20_000; i++)
    chain.push(imps.create(Imp, { position: { x: i, y: 0, z: 0 } }, { Serves: { targets: chain.slice(-1) } }))
  imps.retire(chain[1])
  expect(chain.filter((imp) => isAlive(imps, imp))).toEqual([chain[0]])
})

test('one whose target died while it was in a page dies after it comes back', () => {
  const chunks = { size: 100, roots: [Coven] }
  const imps = createPopulation(createWorld({ capacity: 10 }), { chunks, kinds: [Imp], seed: 1 })
  const scheduler = createScheduler()
  addPlugin(scheduler, imps)
  const run = (seconds) => {
    for (let i = 0; i < 50 * seconds; i++) step(scheduler, 1 / 50)
  }
  for (const x of [0, 5]) imps.loadChunk([x, 0])
  const master = imps.create(Imp, { position: { x: 10, y: 0, z: 10 } })
  const servant = imps.create(Imp, { position: { x: 510, y: 0, z: 10 } }, { Serves: { targets: [master] } })
  let page
  const unload = (x) => imps.unloadChunk([x, 0], (bytes) => (page = bytes))

  unload(0)
  run(2)
  expect(imps.explain(servant).status).toBe('folded')
  imps.loadChunk([0, 0], page)
  unload(5)
  imps.retire(master)
  imps.loadChunk([5, 0], page)
  run(2)
  expect(isAlive(imps, servant)).toBe(false)
})

/** Leaves `Serves` in place where bitecs no longer knows of it. */
function tieAndLoseTrack(world, subject, target) {
  bitecs.addComponents(world, subject, RELATIONS.Serves(target), RELATIONS.Likes(target))
  bitecs.removeComponent(world, subject, RELATIONS.Likes(target))
}

test('a subject that bitecs has lost track of still ends with a live leaf', () => {
  const game = start()
  const servant = handleOf(game.world, spawn(game.world))
  withEntities(game, [impOf(game, 0)], (imp) => {
    tieAndLoseTrack(game.world, entityOf(game.world, servant), imp)
    despawn(game.world, imp)
  })
  expect(entityOf(game.world, servant)).toBe(0)
})

test('a pair that bitecs leaves on a live leaf is not passed on to the next entity with that id', () => {
  const game = start()
  const [altar, imp] = [spawn(game.world), impOf(game, 0)]
  game.population.pin(imp)
  game.step(1 / 50)
  const { entity } = game.population.inspect(imp)
  tieAndLoseTrack(game.world, entity, altar)
  despawn(game.world, altar)
  game.step(1 / 50)
  expect([spawn(game.world), bitecs.getRelationTargets(game.world, entity, RELATIONS.Serves)]).toEqual([altar, []])
})

test('an entity ends after a folded target that was forgotten', () => {
  const game = start()
  const { population, world } = game
  const servant = handleOf(world, spawn(world))
  const master = population.create(Imp, { position: { x: 9, y: 0, z: 0 } })
  withEntities(game, [master], (imp) => bitecs.addComponent(world, entityOf(world, servant), RELATIONS.Serves(imp)))
  game.step(0.1)
  expect(entityOf(world, servant)).not.toBe(0)
  population.reset()
  for (let step = 0; step < 64; step++) game.step(1 / 50)
  expect(entityOf(world, servant)).toBe(0)
})
