import { createStream } from '@farfield/stream'
import { createMemoryStorage, openSlot } from '@farfield/stream/storage'
import fc from 'fast-check'
import { expect, test } from 'vitest'

const encode = (data) => new TextEncoder().encode(JSON.stringify(data))
const decode = (bytes) => JSON.parse(new TextDecoder().decode(bytes))
const scramble = (bytes) => bytes.map((byte) => byte ^ 0x55)

/** A game whose saved `expected` says what each of its pages should hold. */
async function openGame(storage, options) {
  const slot = await openSlot({ storage, ...options })
  let expected = {}
  let next = null
  let reset
  const population = {
    name: 'herd',
    chunks: { size: 10, axes: 'xz' },
    loadChunk() {},
    unloadChunk(at, keep) {
      if (next === null) delete expected[at]
      else expected[at] = next
      keep(next === null ? undefined : encode(next))
    },
    onReset(listener) {
      reset = listener
      return () => {}
    },
  }
  const paging = { population, slot }
  const stream = createStream({ size: 10, rings: [{ reach: 0 }], unloadMargin: 0, load: () => null, paging })
  async function goTo(x) {
    for (;;) {
      stream.update([{ x: x * 10 + 5, y: 0, z: 5 }], 0)
      if (stream.step(Number.POSITIVE_INFINITY)) return
      await new Promise(setImmediate)
    }
  }
  return {
    slot,
    save: () => encode({ expected, stream: stream.save() }),
    load(bytes) {
      stream.load(decode(bytes).stream)
      expected = decode(bytes).expected
    },
    /** Leaves a page in a chunk, or none for null. */
    async mark(x, value) {
      next = null
      await goTo(x)
      next = value
      await goTo(99)
    },
    reset() {
      expected = {}
      reset()
    },
  }
}

async function pagesIn(slot) {
  const keys = slot.keys().filter((key) => key.startsWith('herd page '))
  return Object.fromEntries(await Promise.all(keys.map(async (key) => [key.slice(10), decode(await slot.get(key))])))
}

async function committedPages(slot, storage) {
  await Promise.all([slot.commit(), slot.close()])
  const again = await openSlot({ storage })
  return pagesIn(again).finally(() => again.close())
}

test('whenever saves are made, put and committed, the slot has the pages of its game and leaks none', async () => {
  const names = ['mark', 'mark', 'mark', 'clear', 'save', 'save', 'put', 'put', 'commit', 'flush', 'reopen', 'reset']
  const actions = fc.array(fc.tuple(fc.constantFrom(...names), fc.nat(3)), { minLength: 20, maxLength: 50 })
  const met = { refused: 0, heldBack: 0 }
  await fc.assert(
    fc.asyncProperty(fc.constantFrom('game', 'autosave'), actions, async (key, actions) => {
      const storage = createMemoryStorage()
      let game = await openGame(storage)
      let [saves, put, committed, serial] = [[], undefined, undefined, 0]
      for (const [action, n] of [...actions, ['commit'], ['reopen']]) {
        if (action === 'mark' || action === 'clear') await game.mark(n, action === 'mark' ? ++serial : null)
        if (action === 'reset') game.reset()
        if (action === 'flush') await game.slot.flush()
        if (action === 'save') saves.unshift(game.save())
        if (action === 'put' && saves[n]) {
          try {
            game.slot.put(key, saves[n])
            put = saves[n]
          } catch (error) {
            expect([error.message, n > 0]).toEqual([expect.stringContaining('of another moment'), true])
            met.refused++
          }
        }
        if (action === 'commit') {
          game.slot.put('volume', encode(serial))
          await game.slot.commit()
          committed = put
        }
        if (action !== 'reopen') continue
        const latest = await pagesIn(game.slot)
        await game.slot.close()
        game = await openGame(storage)
        const pages = await pagesIn(game.slot)
        expect([await game.slot.get(key), pages]).toEqual([committed, committed ? decode(committed).expected : {}])
        met.heldBack += Number(JSON.stringify(latest) !== JSON.stringify(pages))
        if (committed) game.load(committed)
        saves = []
        put = committed
      }
      for (const each of game.slot.keys()) game.slot.delete(each)
      await Promise.all([game.slot.commit(), game.slot.close()])
      expect(await (await storage.open()).list()).toEqual([])
    }),
    { numRuns: 150 },
  )
  expect(Math.min(met.refused, met.heldBack)).toBeGreaterThan(0)
})

test.each([
  ['is scrambled', {}, (slot, bytes) => slot.put('game', scramble(bytes))],
  ['is scrambled under its own key', { gameKey: 'z' }, (slot, bytes) => slot.put('z', scramble(bytes))],
  [
    'is spread over keys',
    {},
    (slot, bytes) => {
      slot.put('game stream', bytes)
      slot.put('game', encode('index'))
      slot.delete('game old')
    },
  ],
])('a game that %s takes the pages of the latest save', async (_, options, put) => {
  const storage = createMemoryStorage()
  const game = await openGame(storage, options)
  for (const value of [1, 2]) {
    await game.mark(0, -value)
    game.save()
    await game.mark(0, value)
    put(game.slot, game.save())
  }
  await game.mark(0, 3)
  expect(await committedPages(game.slot, storage)).toEqual({ '0,0': 2 })
})

test('a copy of a later save beside the game commits no pages', async () => {
  const storage = createMemoryStorage()
  const game = await openGame(storage)
  await game.mark(0, 1)
  game.slot.put('game', game.save())
  await game.mark(0, 2)
  game.slot.put('bug report', game.save())
  expect(await committedPages(game.slot, storage)).toEqual({ '0,0': 1 })
})

test('saves that are never put keep a bounded number of pages', async () => {
  const inner = createMemoryStorage()
  let open
  const storage = { name: 'watched', open: async () => (open = await inner.open()) }
  const game = await openGame(storage)
  await game.mark(1, 7)
  const saves = []
  for (let i = 0; i < 60; i++) {
    await game.mark(0, i)
    saves.push(game.save())
    await game.slot.flush()
  }
  await game.slot.flush()
  expect((await open.list()).length).toBeLessThanOrEqual(17)
  expect(() => game.slot.put('game', saves[43])).toThrow('of another moment')
  game.slot.put('game', saves[44])
  expect(await committedPages(game.slot, storage)).toEqual({ '0,0': 44, '1,0': 7 })
})

test('a slot that is emptied keeps no page whose deletion was waiting', async () => {
  const storage = createMemoryStorage()
  const game = await openGame(storage)
  await game.mark(0, 1)
  game.slot.put('game', game.save())
  await game.slot.commit()
  await game.mark(0, null)
  await game.mark(1, 2)
  for (const key of game.slot.keys()) game.slot.delete(key)
  expect(await committedPages(game.slot, storage)).toEqual({})
})

test('a game that was saved with no moment goes on, and a slot can be copied key by key', async () => {
  const storage = createMemoryStorage()
  const old = encode({ expected: { '0,0': 1 }, stream: { format: 'stream', version: 1, joined: [], pages: null } })
  const game = await openGame(storage)
  game.slot.put('herd page 0,0', encode(1))
  game.slot.put('game', old)
  game.load(old)
  await game.mark(1, 2)
  game.slot.put('game', game.save())

  const other = createMemoryStorage()
  const copy = await openGame(other)
  for (const key of game.slot.keys()) copy.slot.put(key, await game.slot.get(key))
  expect(await committedPages(game.slot, storage)).toEqual({ '0,0': 1, '1,0': 2 })
  expect(await committedPages(copy.slot, other)).toEqual({ '0,0': 1, '1,0': 2 })
})
