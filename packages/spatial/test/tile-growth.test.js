import { createArena, FarfieldError } from '@farfield/base'
import { createGrowth } from '@farfield/spatial'
import fc from 'fast-check'
import { expect, test, vi } from 'vitest'

const TILES = [0, 1, 2, 3, 4, 5]
const TICK = 0.25
const duration = (tile) => 1 + tile * 1.5
const plantedAt = (tile) => (tile % 3 === 0 ? Number.POSITIVE_INFINITY : -tile * TICK)
const action = fc.record({
  wait: fc.nat(6),
  verb: fc.constantFrom('plant', 'clear', 'at'),
  tile: fc.constantFrom(...TILES),
})

test('lazy growth equals ticking every tile, however often it is read, and after a restore', () => {
  fc.assert(
    fc.property(fc.array(action, { maxLength: 40, size: 'max' }), fc.constantFrom(1, 2, 4), (actions, bytes) => {
      const [watched, unread, restored] = [0, 1, 2].map(() =>
        createGrowth({
          count: 6,
          duration,
          plantedAt,
          bytes,
          resolution: TICK,
          arena: createArena({ bytes: 64, kernels: 'scalar' }),
        }),
      )
      let eager = TILES.map((tile) => (tile % 3 === 0 ? -1 : Math.min(1, (tile * TICK) / duration(tile))))
      let now = 0
      const readAll = (growth) => TILES.map((tile) => growth.at(tile, now))
      for (const { wait, verb, tile } of actions) {
        for (let i = 0; i < wait; i++, now += TICK) {
          eager = eager.map((grown, at) => (grown < 0 ? grown : Math.min(1, grown + TICK / duration(at))))
        }
        if (verb !== 'at') {
          eager[tile] = verb === 'plant' ? 0 : -1
          unread[verb](tile, now)
        }
        watched[verb](tile, now)
        expect(readAll(watched)).toEqual(eager.map((grown) => expect.closeTo(grown, 12)))
      }
      restored.stamps.set(watched.stamps)
      expect(unread.stamps).toEqual(watched.stamps)
      expect([readAll(unread), readAll(restored)]).toEqual([readAll(watched), readAll(watched)])
    }),
  )
})

test('only the tile that is read is worked out, and reading stores nothing', () => {
  const [slow, sown] = [vi.fn(() => 10), vi.fn(() => -2)]
  const growth = createGrowth({ count: 1_000_000, duration: slow, plantedAt: sown })
  expect(growth.at(777, 3)).toBe(0.5)
  expect([slow.mock.calls, sown.mock.calls]).toEqual([[[777]], [[777]]])
  expect(growth.stamps.some((stamp) => stamp !== 0)).toBe(false)
})

test('tiles start bare, and a planting between stamps waits for the next one', () => {
  const growth = createGrowth({ count: 1, duration: 10, resolution: 2 })
  expect(growth.at(0, 50)).toBe(-1)
  growth.plant(0, 2.5)
  expect([2.5, 4, 9, 14, 1e15].map((now) => growth.at(0, now))).toEqual([0, 0, 0.5, 1, 1])
  expect(growth.stamps[0]).toBe(4)
})

test.each([1, 2, 4])('stamps of %d bytes take that much, and refuse a time that would wrap', (bytes) => {
  const arena = createArena({ bytes: 4096 })
  const growth = createGrowth({ count: 640, duration: 4, bytes, resolution: 1, arena })
  const last = 256 ** bytes - 3
  expect(arena.usedBytes).toBe(640 * bytes)
  growth.plant(639, last)
  expect(() => growth.plant(639, last + 0.5)).toThrow(`is ${last + 0.5}, but these stamps end at ${last}.`)
  expect(growth.at(639, last + 1)).toBe(0.25)
  growth.dispose()
  expect(arena.usedBytes).toBe(0)
  for (const verb of ['at', 'plant', 'clear']) expect(() => growth[verb](0, 0)).toThrow('was disposed')
})

test.each([{ count: 0 }, { duration: -1 }, { resolution: 0 }, { bytes: 3 }, { plantedAt: 5 }])(
  'the options %o are refused, and take no memory',
  (options) => {
    const arena = createArena({ bytes: 4096 })
    const create = () => createGrowth({ count: 4, duration: 1, arena, ...options })
    const [[name, value]] = Object.entries(options)
    expect(create).toThrow(FarfieldError)
    expect(create).toThrow(RegExp(`${name} .* but is ${value}`))
    expect(arena.usedBytes).toBe(0)
  },
)

test('bad tiles, times and answers from callbacks are refused, and change nothing', () => {
  const growth = createGrowth({ count: 3, duration: (tile) => tile, plantedAt: (tile) => [0, Number.NaN][tile] })
  for (const verb of ['at', 'plant', 'clear']) {
    for (const tile of [-1, 3, 0.5]) expect(() => growth[verb](tile, 0)).toThrow(`from 0 to 2, but is ${tile}`)
  }
  expect(() => growth.plant(0, -1)).toThrow('at least 0, but is -1')
  expect(() => growth.at(0, Number.NaN)).toThrow('The time must be a finite number')
  expect(() => growth.at(0, 1)).toThrow('The duration of tile 0')
  expect(() => growth.at(1, 1)).toThrow('gave NaN for tile 1')
  expect(() => growth.at(2, 1)).toThrow('gave undefined for tile 2')
  expect([...growth.stamps]).toEqual([0, 0, 0])
})
