import { FarfieldError } from '@farfield/base'
import { createStream } from '@farfield/stream'
import { expect, test } from 'vitest'
import { flush, harness, inRing } from './harness.js'

const at = (x, z = 50, more = {}) => [{ x, y: 0, z, ...more }]
const nine = (views) => inRing(views, { reach: 1 }, 0, 'xz')

test('crossing a border 100 times while loads finish out of order loads each chunk once, and leaks nothing', async () => {
  const game = harness({ maxCached: 0 })
  for (let i = 0; i < 100; i++) {
    game.frame(at(i % 2 ? 140 : 60))
    if (i > 20) game.pending[(i * 7) % game.pending.length]?.finish()
    await flush()
  }
  expect(game.events.filter((event) => event.startsWith('leave'))).toEqual([])
  expect(game.held.size).toBe(12)
  for (let i = 0; i < 2; i++) await game.settle(at(151, 51))
  expect([...game.held].map(({ key }) => key).sort()).toEqual(nine(at(151, 51)))
  const before = game.started.length
  for (let i = 0; i < 100; i++) await game.settle(at(i % 2 ? 140 : 60))
  expect([game.started.length - before, game.faults]).toEqual([3, []])
})

test('a preloaded place stays loaded after a teleport and a release', async () => {
  const game = harness({ maxCached: 0 })
  const far = at(1e7 + 50)
  await game.settle(at(50))
  const preload = game.stream.preload(far[0])
  await game.settle(at(50))
  expect(await preload.ready).toBe(true)
  expect(game.events).toHaveLength(9)
  expect(game.frame(far)).toBe(true)
  preload.release()
  preload.release()
  await game.settle(far)
  expect([game.keys('loaded'), game.held.size, game.started.length]).toEqual([nine(far), 9, 18])
})

test('a preload released early says so, and its loads are aborted', async () => {
  const game = harness()
  const preload = game.stream.preload({ x: 0, y: 0, z: 0 })
  preload.release()
  game.frame([])
  expect([await preload.ready, game.pending.map(({ signal }) => signal.aborted)]).toEqual([false, Array(4).fill(true)])
})

test.each([
  ['known', { rings: [{ reach: 1, bytes: 10 }] }, 4],
  ['learnt by loading', { bytesOf: () => 10 }, 9],
])('nine wanted and four fit, with sizes %s: five starve and nothing reloads', async (_, sizes, loads) => {
  const game = harness({ hasLogic: false, maxBytes: 45, ...sizes })
  for (let i = 0; i < 100; i++) await game.settle(at(i % 2 ? 45 : 55, i % 3 ? 45 : 55))
  expect([game.keys('starved').length, game.stream.bytes, game.started.length]).toEqual([5, 40, loads])
  expect(game.keys('loaded')).toContain('0:0,0,0')
})

test('the cache serves a return, and drops the oldest first', async () => {
  const game = harness({ hasLogic: false, rings: [{ reach: 0 }], maxCached: 2 })
  for (const x of [50, 1050, 2050, 3050, 1050]) await game.settle(at(x))
  expect([game.keys('cached'), game.started.length]).toEqual([['0:20,0,0', '0:30,0,0'], 4])
})

test('a failed or slow load is reported and backs off, while the coarser level stays up', async () => {
  const game = harness({ hasLogic: false, rings: [{ reach: 0 }, { reach: 0 }], retryAfter: 1, timeout: 5 })
  const tries = []
  for (let time = 0; time <= 127; time++) {
    game.stream.update(at(50), time)
    await game.finishAll(({ key }) => key[0] === '1')
    if (game.pending.length > 0) tries.push(time)
    if (time < 127) game.pending[0]?.fail()
    await flush()
    game.stream.present()
    expect(game.shown.get('0,0,0').level).toBe(1)
  }
  expect(tries).toEqual([0, 1, 3, 7, 15, 31, 63, 95, 127])
  for (const time of [128, 129, 130, 132]) game.stream.update(at(50), time)
  expect(game.problems.slice(7)).toMatchObject([
    { kind: 'failed', failures: 8, error: { message: 'No network' } },
    { kind: 'slow', chunk: { level: 0, x: 0, y: 0, z: 0 } },
    { kind: 'failed', error: { name: 'TimeoutError' } },
  ])
  expect([game.pending[0].signal.aborted, game.keys('failed')]).toEqual([true, ['0:0,0,0']])
  game.time = 200
  await game.settle(at(50))
  expect([game.shown.get('0,0,0').level, game.held.size, game.faults]).toEqual([0, 2, []])
})

test('a needed chunk takes the slot of a load that can wait', () => {
  const game = harness({ maxLoads: 1, rings: [{ reach: 0 }] })
  game.stream.preload({ x: 950, y: 0, z: 50 })
  game.frame(at(50))
  expect(game.pending.map(({ key, signal }) => `${key} ${signal.aborted}`)).toEqual(['0:9,0,0 true', '0:0,0,0 false'])
})

test('with no time to spare, present prepares one slice a frame', async () => {
  const game = harness({ slices: 3, rings: [{ reach: 0 }] })
  game.frame(at(50))
  await game.finishAll()
  const counts = [1, 2, 3].map(() => game.frame(at(50), 1, 0) && game.shown.size)
  expect(counts).toEqual([0, 0, 1])
})

test('events still pair when a callback throws or calls back in', () => {
  let balance = 0
  const stream = createStream({
    size: 1,
    load: () => 0,
    logic: { join: () => balance++ === 3 && stream.step(), leave: () => balance-- },
  })
  stream.update(at(0), 0)
  expect(() => stream.step(9)).toThrow(/step was called from one of the stream's own callbacks/)
  stream.step(9)
  expect(balance).toBe(9)
  stream.dispose()
  expect(balance).toBe(0)
  expect(() => stream.update([], 1)).toThrow(/disposed/)
})

test('bad input is refused, and changes nothing', () => {
  const rings = [[], [{}], [{ reach: 1, radius: 1 }], [{ reach: 0.5 }], [{ radius: 1e9 }]].map((rings) => ({ rings }))
  for (const bad of [...rings, { size: 0 }, { axes: 'yz' }, { maxBytes: 5 }, { maxLoads: 0 }, { load: undefined }]) {
    expect(() => harness(bad)).toThrow(FarfieldError)
  }
  expect(() => harness({ logic: { join() {} } })).toThrow('logic.leave must be a function')
  expect(() => harness({ display: { hide() {} } })).toThrow('display.show must be a function')
  const { stream, started } = harness()
  stream.update([], 5)
  expect(() => stream.update(at(0)[0], 6)).toThrow('a list of views')
  for (const view of [...at(Number.NaN), ...at(1e300), ...at(0, 0, { vx: 1 / 0 }), { x: 0, z: 0 }]) {
    expect(() => stream.update([...at(0), view], 6)).toThrow(/View 1 must be/)
  }
  expect(() => stream.update(at(0), 4)).toThrow(/time must be a finite number of at least 5/)
  expect([started, stream.chunks]).toEqual([[], []])
})

async function drive(metres, start, options) {
  const game = harness({ rings: [{ reach: 1 }, { radius: 200 }], slices: 4, ...options })
  const [view] = at(start, -start, { vx: 60, vz: 0 })
  await game.settle([view])
  const seen = { stalls: 0, missing: 0, mostChunks: 0 }
  for (let step = 0; step * 1.2 < metres; step++) {
    // Bends, and a right-angled turn every 3 km.
    const heading = Math.sin(step / 400) + (Math.floor(step / 2500) % 2) * (Math.PI / 2)
    view.vx = 60 * Math.cos(heading)
    view.vz = 60 * Math.sin(heading)
    view.x += view.vx / 50
    view.z += view.vz / 50
    const due = game.pending.filter((load) => ++load.age >= 10)
    for (const load of due) load.finish()
    if (due.length > 0) await flush()
    if (!game.frame([view], 1)) seen.stalls++
    const [x, z] = [Math.floor(view.x / 100), Math.floor(view.z / 100)]
    if (game.joined.get(`0:${x},0,${z}`) !== 4) seen.missing++
    if (step % 100 === 0) {
      seen.missing += nine([view]).filter((key) => game.shown.get(key.slice(2))?.level !== 0).length
      seen.missing += inRing([view], { radius: 200 }, 1, 'xz').filter((key) => !game.shown.has(key.slice(2))).length
    }
    seen.mostChunks = Math.max(seen.mostChunks, game.stream.chunks.length)
  }
  expect(game.faults).toEqual([])
  return { ...seen, loads: game.started.length }
}

test('100 km at 60 m/s with 200 ms of latency, 10,000 km out, has no stall and no missing chunk', async () => {
  const { stalls, missing, mostChunks, loads } = await drive(100_000, 1e7)
  expect({ stalls, missing }).toEqual({ stalls: 0, missing: 0 })
  expect(mostChunks).toBeLessThan(130)
  expect(loads).toBeGreaterThan(5000)
})

test('that drive stalls without prefetch, and velocity alone prevents it', async () => {
  expect((await drive(2000, 50, { lookahead: 0, prefetchMargin: 0 })).stalls).toBeGreaterThan(0)
  expect((await drive(2000, 50, { prefetchMargin: 0 })).stalls).toBe(0)
})
