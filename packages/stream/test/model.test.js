import fc from 'fast-check'
import { expect, test } from 'vitest'
import { flush, harness, inRing, keyOf } from './harness.js'

const part = fc.integer({ min: -12, max: 12 }).map((n) => n * 25)
const speed = fc.constantFrom(0, 0, 40, -90)
const view = fc.record({ x: part, y: part, z: part, vx: speed, vz: speed })
const turn = fc.record({
  views: fc.option(fc.array(view, { maxLength: 3 }), { freq: 2 }),
  endings: fc.array(fc.tuple(fc.nat(), fc.nat(3)), { maxLength: 40, size: 'max' }),
  work: fc.nat(12),
  wait: fc.constantFrom(0, 0, 1, 40),
  preload: fc.constantFrom('', '', '', 'hold', 'release'),
})
const setUp = fc.record({
  axes: fc.constantFrom('xz', 'xz', 'xyz'),
  rings: fc.constantFrom([{ reach: 1 }], [{ reach: 0 }, { radius: 130.1 }], [{ radius: 60.1 }, { reach: 1 }]),
  maxLoads: fc.integer({ min: 1, max: 8 }),
  maxBytes: fc.constantFrom(Number.POSITIVE_INFINITY, 12, 40),
  maxCached: fc.nat(6),
  slices: fc.integer({ min: 1, max: 3 }),
  hasLogic: fc.boolean(),
})

test('with loads that finish in any order and fail, the stream follows a brute-force wanted set', async () => {
  const met = { stalls: 0, steps: 0, problems: 0, starved: 0 }
  const story = async (options, origin, turns) => {
    const { axes, rings, maxBytes, hasLogic } = options
    const game = harness({ ...options, rings: rings.map((ring) => ({ ...ring, bytes: 1 })) })
    const { stream, pending } = game
    const preloads = []
    let views = []
    let mostInFlight = 0
    for (const { endings, work, wait, preload, ...next } of turns) {
      views = next.views?.map((view) => ({ ...view, x: view.x + origin })) ?? views
      if (preload === 'hold') preloads.push(stream.preload({ x: origin + 150, y: 0, z: 150 }))
      if (preload === 'release') preloads.pop()?.release()
      for (const [which, luck] of endings) {
        pending[which % pending.length]?.[luck ? 'finish' : 'fail']()
        await flush()
        mostInFlight = Math.max(mostInFlight, pending.filter(({ signal }) => !signal.aborted).length)
      }
      expect(mostInFlight).toBeLessThanOrEqual(options.maxLoads)
      game.time += wait
      const before = game.events.length
      const hasStepped = game.frame(views, work, 0)
      const needed = hasLogic ? inRing(views, rings[0], 0, axes) : []
      const loaded = new Set([...game.held].map(({ key }) => key))
      expect(hasStepped).toBe(needed.every((key) => loaded.has(key)))
      expect(game.events.length - before).toBeLessThanOrEqual(hasStepped ? work : 0)
      expect(stream.bytes).toBe(game.held.size)
      if (!hasLogic && preloads.length === 0) expect(game.held.size).toBeLessThanOrEqual(maxBytes)
      met[hasStepped ? 'steps' : 'stalls']++
    }
    for (const preload of preloads) preload.release()
    views = views.map(({ x, y, z }) => ({ x, y, z }))
    for (let i = 0; i < 3; i++) {
      game.time += 10
      await game.settle(views)
    }
    const within = (margin) => rings.flatMap((ring, level) => inRing(views, ring, level, axes, margin))
    const [wanted, nearby, loaded, starved] = [within(0), within(50), game.keys('loaded'), game.keys('starved')]
    expect(wanted.filter((key) => !loaded.includes(key))).toEqual(starved)
    expect([...loaded, ...game.joined.keys()].filter((key) => !nearby.includes(key))).toEqual([])
    expect(game.keys('cached').length).toBeLessThanOrEqual(options.maxCached)
    expect(stream.chunks.length).toBeLessThanOrEqual(nearby.length + options.maxCached)
    expect(game.held.size).toBeLessThanOrEqual(Math.max(maxBytes, game.joined.size))
    if (starved.length > 0) expect(game.held.size).toBeGreaterThanOrEqual(maxBytes)
    const misplaced = wanted.filter((key) => {
      if (hasLogic && key[0] === '0' && game.joined.get(key) !== options.slices) return true
      return loaded.includes(key) && !(game.shown.get(key.slice(2))?.level <= Number(key[0]))
    })
    expect(misplaced).toEqual([])
    const listed = stream.chunks.filter((chunk) => chunk.isJoined).map(({ id }) => keyOf(id))
    expect(listed.sort()).toEqual([...game.joined.keys()].sort())
    met.starved += starved.length
    met.problems += game.problems.length

    game.frame([{ x: 5000, y: 0, z: 0 }])
    stream.dispose()
    await game.finishAll()
    expect([game.faults, game.held.size, game.joined.size, game.shown.size, stream.chunks]).toEqual([[], 0, 0, 0, []])
  }
  const turns = fc.array(turn, { minLength: 8, maxLength: 25 })
  await fc.assert(fc.asyncProperty(setUp, fc.constantFrom(0, -1e7), turns, story), { numRuns: 50 })
  expect(Math.min(...Object.values(met))).toBeGreaterThan(20)
})

test('logic hears the same events at the same steps, whether loads take 0 steps, 5, or any number and fail', async () => {
  const move = fc.tuple(fc.integer({ min: -70, max: 70 }), fc.integer({ min: -70, max: 70 }))
  const play = async (moves, options, endingOf) => {
    const game = harness({ rings: [{ reach: 1 }, { reach: 2 }], slices: 3, bytesOf: () => 1, ...options })
    const view = { x: 0, y: 0, z: 0 }
    let stalls = 0
    for (const [dx, dz] of moves) {
      view.x += dx
      view.z += dz
      for (;;) {
        game.time += 0.1
        game.stream.update([view, { x: -view.x, y: 0, z: 50 }], game.time)
        await game.finishAll((load) => endingOf(load) === 'finish')
        for (const load of [...game.pending]) if (endingOf(load) === 'fail') load.fail()
        await flush()
        for (const load of game.pending) load.age++
        if (game.stream.step(4)) break
        stalls++
      }
      game.events.push('step')
    }
    expect(game.faults).toEqual([])
    return { events: game.events, stalls }
  }
  const dice = fc.infiniteStream(fc.noBias(fc.constantFrom('finish', 'fail', 'wait', 'wait')))
  const same = async (moves, dice) => {
    const instant = await play(moves, {}, () => 'finish')
    const slow = await play(moves, {}, (load) => load.age >= 5 && 'finish')
    const erratic = await play(moves, { maxBytes: 10, maxLoads: 7, maxCached: 0 }, () => dice.next().value)
    expect([instant.stalls, slow.stalls > 0]).toEqual([0, true])
    expect(slow.events).toEqual(instant.events)
    expect(erratic.events).toEqual(instant.events)
  }
  await fc.assert(fc.asyncProperty(fc.array(move, { minLength: 30, maxLength: 40 }), dice, same), { numRuns: 10 })
})
