import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { createView } from '@farfield/base'
import { createPopulation, createSaves, defineCollective, savedFields } from '@farfield/collective'
import { addPlugin, createScheduler, step } from '@farfield/scheduler'
import { createWorld, dispose } from '@farfield/soa'
import { createStream } from '@farfield/stream'
import { createFileStorage } from '@farfield/stream/node'
import { streamPlugin } from '@farfield/stream/plugin'
import { createMemoryStorage, openSlot } from '@farfield/stream/storage'
import { checkLaws, pointView } from '@farfield/testing'
import fc from 'fast-check'
import { expect, onTestFinished, test } from 'vitest'
import { SOAK } from '../../../test/support/soak.js'
import { defineCoast, SIZE } from '../../collective/test/coast.js'
import { flush, harness } from './harness.js'

const coast = defineCoast()

function createGame({ seed = 1, budget = 12, kinds = coast, slot, ...options } = {}) {
  const world = createWorld({ capacity: 200 })
  const scheduler = createScheduler({ hertz: 10 })
  const view = createView({ x: 50, z: 50 })
  const population = createPopulation(world, {
    chunks: { size: SIZE, roots: kinds.roots },
    seed,
    budget,
    views: [view],
    unfold: { enter: 12, exit: 10, dwell: 0.2, ease: 0.2, notice: 10 },
    effects: Object.values(kinds.effects),
  })
  const stream = createStream({ size: SIZE, load: () => null, paging: { population, slot }, ...options })
  let frames = 0
  addPlugin(scheduler, streamPlugin(stream, { views: [view], clock: () => frames / 1000 }))
  addPlugin(scheduler, population)
  const tick = (dt = 0.1) => {
    frames++
    return step(scheduler, dt)
  }
  return {
    ...createSaves({ world, scheduler, sections: { view: savedFields(view) } }),
    ...{ population, scheduler, stream, view, tick },
    async stepTo(point) {
      Object.assign(view, point)
      while (tick() === 0) await new Promise(setImmediate)
    },
    /** Does something to the nth leaf near the view. */
    act({ type, n }) {
      const near = new Float64Array(200)
      const count = Math.min(population.withinRadius(view, 150, near), near.length)
      if (type === 'reset') return population.reset()
      if (count === 0) return
      const leaf = population.inspect(near[n % count])
      const effect = kinds.effects[leaf.kind.name]
      if (type === 'pay' || type === 'kill') population.send(leaf.reference, effect, type === 'pay' ? 3 : -1)
      const mover = type === 'land' ? population.carriedBy(leaf.reference)[0] : type === 'move' && leaf.reference
      if (mover) population.split(mover, { position: { x: view.x + 60, y: 0, z: view.z } })
    },
    dispose() {
      stream.dispose()
      dispose(world)
    },
  }
}

function start(options) {
  const game = createGame(options)
  onTestFinished(game.dispose)
  return game
}

const commands = fc.record({
  type: fc.constantFrom('pay', 'pay', 'kill', 'move', 'move', 'move', 'land', 'land', 'reset'),
  n: fc.nat(99),
})

test('a paged game keeps the laws, while its leaves are forgotten and reset', async () => {
  const kinds = defineCoast({ forget: { after: 3 } })
  let paged = 0
  function createPlayable(settings) {
    const game = createGame({ ...settings, kinds })
    const play = (dt, { camera, command }) => {
      pointView(game.view, camera)
      if (command) game.act(command)
      game.tick(dt)
      paged += Number(game.population.census().pagedBytes > 0)
    }
    return { ...game, step: play }
  }
  await checkLaws(createPlayable, {
    runs: 6 * SOAK,
    scenes: 20,
    frames: 12,
    commands,
    camera: { reach: 300 },
    settings: { budget: 6 },
    input: (moment) => moment,
  })
  expect(paged).toBeGreaterThan(100)
})

test('loads that take 0 or 5 steps give the same state, and the slow game stalls without advancing', async () => {
  const route = fc.array(fc.tuple(fc.integer({ min: -4, max: 4 }), commands), { minLength: 12, maxLength: 20 })
  let stalls = 0
  async function play(stops, latency) {
    const slot = await openSlot({ storage: createMemoryStorage() })
    let pending = []
    const later = (value) => new Promise((resolve) => pending.push({ left: latency, finish: () => resolve(value) }))
    const get = slot.get.bind(slot)
    slot.get = (key) => later(get(key))
    const game = createGame(latency === 0 ? {} : { slot, load: () => later(null) })
    const hashes = []
    for (const [x, command] of stops.flatMap(([x, command]) => [[x], [x, command], [x]])) {
      game.view.x = x * 80
      for (const before = game.population.hash(); game.tick() === 0; stalls++) {
        expect([game.scheduler.time.isStalled, game.population.hash()]).toEqual([true, before])
        for (const load of pending) if (--load.left === 0) load.finish()
        pending = pending.filter(({ left }) => left > 0)
        await new Promise(setImmediate)
      }
      if (command) game.act(command)
      hashes.push([game.scheduler.time.now, game.population.hash()])
    }
    game.dispose()
    return hashes
  }
  await fc.assert(
    fc.asyncProperty(route, async (stops) => {
      expect(await play(stops, 5)).toEqual(await play(stops, 0))
    }),
    { numRuns: 5 },
  )
  expect(stalls).toBeGreaterThan(100)
})

test('100,000 touched things come back after a restart, and few of them are ever in memory', async () => {
  const [CHUNKS, EACH, MOVED] = [200, 500, 50]
  const { Person, effects } = coast
  const Crowd = defineCollective({
    name: 'crowd',
    member: Person,
    count: EACH,
    traits: (_, { at }) => ({ x: (at[0] + 0.5) * SIZE, z: (at[1] + 0.5) * SIZE, radius: 40 }),
    advance: (traits, _, pose) => Object.assign(pose, traits),
    generate: (draw) => ({ offset: draw('offset').inDisc(40) }),
  })
  const folder = mkdtempSync(join(tmpdir(), 'farfield-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  async function travel(each) {
    const slot = await openSlot({ storage: createFileStorage(folder) })
    const kinds = { roots: [Crowd], effects: { person: effects.person } }
    const game = start({ slot, kinds, budget: 0, rings: [{ reach: 0 }], unloadMargin: 0 })
    if (slot.has('game')) game.load(await slot.get('game'))
    let mostInMemory = 0
    for (let x = 0; x < CHUNKS; x++) {
      await game.stepTo({ x: x * SIZE + 50 })
      for (let i = 0; i < EACH; i++)
        each(game.population, game.population.referenceTo(`crowd(${x},0)/${i}`), x * EACH + i + 1, i < MOVED)
      game.tick()
      const { mementoBytes, pagedBytes } = game.population.census()
      mostInMemory = Math.max(mostInMemory, mementoBytes - pagedBytes)
    }
    slot.put('game', game.save())
    await slot.commit()
    await slot.close()
    expect(mostInMemory).toBeLessThan(game.population.census().mementoBytes / 100)
  }
  await travel((population, leaf, serial, isMoved) => {
    population.send(leaf, effects.person, serial)
    if (isMoved) population.split(leaf, { position: { ...population.inspect(leaf).position, y: serial } })
  })
  let found = 0
  await travel((population, leaf, serial, isMoved) => {
    const { kept, position } = population.inspect(leaf)
    found += Number(kept.coins === serial && position.y === (isMoved ? serial : 0))
  })
  expect(found).toBe(100_000)
})

async function slotWithOnePage() {
  const slot = await openSlot({ storage: createMemoryStorage() })
  const game = start({ slot })
  await game.stepTo({})
  game.act({ type: 'pay', n: 0 })
  game.tick()
  await game.stepTo({ x: 5000 })
  expect(slot.keys()).toHaveLength(1)
  return { slot, game }
}

test('a reset deletes the pages, and one that was read ahead is void', async () => {
  const { slot, game } = await slotWithOnePage()
  slot.put('settings', Uint8Array.of(1))
  await game.stream.preload({ x: 50, y: 0, z: 50 }).ready
  game.population.reset()
  await game.stepTo({ x: 50 })
  expect([slot.keys(), game.population.census().mementoBytes]).toEqual([['settings'], 0])
})

test("a game can't use a slot's pages with another moment's state", async () => {
  const { slot, game } = await slotWithOnePage()
  const [saved, hash] = [game.save(), game.population.hash()]
  expect(() => game.load(saved)).toThrow(/pages have moved on/)
  expect(game.population.hash()).toBe(hash)
  await expect(start({ slot }).stepTo({})).rejects.toThrow(/Load that game first/)
  expect(() => start().load(saved)).toThrow(/pages must be an object/)
  expect(() => createStream({ size: 7, load() {}, paging: game })).toThrow(/size and axes: 7/)
})

test("a page that can't be read stalls the game until it can, and the chunk's data is let go meanwhile", async () => {
  const { slot, game } = await slotWithOnePage()
  const [problems, held] = [[], new Set()]
  const flaky = Object.create(slot, {
    get: { value: (key) => (problems.length < 2 ? Promise.reject(new Error('Bad sector')) : slot.get(key)) },
  })
  const again = createGame({
    slot: flaky,
    load: () => [...held.add({})].at(-1),
    unload: (_, data) => held.delete(data),
    onProblem: ({ error }) => problems.push(error.message),
  })
  again.load(game.save())
  await again.stepTo({ x: 50 })
  expect([problems, again.population.census().pagedBytes]).toEqual([['Bad sector', 'Bad sector'], 0])
  again.dispose()
  expect(held.size).toBe(0)
})

test('a loaded stream waits for the chunks that had joined, and goes on with the same calls', async () => {
  const [first, second] = [harness({ slices: 3 }), harness({ slices: 3 })]
  await first.settle([{ x: 50, y: 0, z: 50 }])
  const views = [{ x: 120, y: 0, z: 50 }]
  first.frame(views, 0)
  await first.finishAll()
  first.frame(views, 2)

  let resumed
  const calls = []
  const logic = {
    slices: () => 3,
    resume: (joined) => {
      resumed = joined.map(({ data, slices }) => [data.key, slices])
    },
    join: (_, { key }, slice) => calls.push(`join ${key} ${slice}`),
    leave: (_, { key }) => calls.push(`leave ${key}`),
  }
  const loaded = harness({ logic })
  loaded.stream.load(first.stream.save())
  expect(loaded.frame(views, 0)).toBe(false)
  await loaded.finishAll()
  await flush()
  expect(loaded.frame(views, 0)).toBe(true)
  expect(resumed).toEqual([...first.joined])
  first.events.length = 0
  for (const each of [first, loaded]) await each.settle([{ x: 260, y: 0, z: 50 }])
  expect(calls.toSorted()).toEqual(first.events.toSorted())
  expect(() => second.stream.load({ ...first.stream.save(), joined: [[0, 0, 0.5, 1, 1]] })).toThrow(/joined\[0\]\[2\]/)
})

// This is version 1, and must always load, so never edit it.
test('a saved stream resumes its chunks where they were', async () => {
  const joined = [
    [0, 0, 0, 3, 3],
    [1, 0, -1, 2, 3],
  ]
  let resumed
  const resume = (chunks) => {
    resumed = chunks.map(({ chunk, slices }) => [chunk.x, chunk.y, chunk.z, slices])
  }
  const loaded = harness({ logic: { slices: () => 3, resume, join() {}, leave() {} } })
  loaded.stream.load({ format: 'stream', version: 1, joined, pages: null })
  await loaded.settle([{ x: 50, y: 0, z: 50 }])
  expect(resumed).toEqual(joined.map((row) => row.slice(0, 4)))
})
