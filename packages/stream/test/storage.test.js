import { hashBytes } from '@farfield/base'
import { createIndexedDbStorage, createMemoryStorage, openSlot } from '@farfield/stream/storage'
import fc from 'fast-check'
import { expect, onTestFinished, test, vi } from 'vitest'
import { bytesOf, contentsOf } from './storage-compare.js'
import { checkContract, checkModel } from './storage-stories.js'

/** Sends each operation through `around(name, run, args)`. */
const intercept = (storage, around) => ({
  name: storage.name,
  async open() {
    const open = await storage.open()
    const wrap = ([name, run]) => [name, async (...args) => around(name, run, args)]
    return { ...Object.fromEntries(Object.entries(open).map(wrap)), close: open.close }
  },
})

async function using(storage, use) {
  const open = await storage.open()
  return Promise.resolve(use(open)).finally(open.close)
}

const noRoom = () => Object.assign(new Error('no space left'), { code: 'ENOSPC' })

test('memory keeps the contract', () => checkContract(createMemoryStorage()))
test('a slot in memory acts as a Map with snapshots', () =>
  checkModel(createMemoryStorage, 60, fc.readConfigureGlobal().seed))

test.each(['before', 'after'])(
  'a failure %s any operation drops nothing, and every state on the way is a whole save',
  async (when) => {
    const failed = new Set()
    for (let failAt = 0, count = 1; failAt < count; failAt++) {
      const inner = createMemoryStorage()
      const model = new Map()
      const disk = { pages: new Map() }
      const [states, snapshots] = [[], [[]]]
      let oldestAllowed = 0
      count = 0
      const storage = intercept(inner, async (name, run, args) => {
        const fails = count++ === failAt
        if (fails) failed.add(name)
        if (fails && when === 'before') throw noRoom()
        if (fails && name === 'write') args[1] = args[1].slice(0, 20)
        const result = await run(...args)
        if (name === 'write') disk.pages.set(...args)
        if (name === 'remove') disk.pages.delete(...args)
        if (name === 'commit') disk.manifest = args[0]
        states.push([new Map(disk.pages), disk.manifest, oldestAllowed])
        if (fails) throw noRoom()
        return result
      })
      const retry = (run) =>
        run().catch((error) => {
          expect(error.fault).toBe('full')
          return run()
        })

      let slot = await retry(() => openSlot({ storage, onError() {} }))
      for (let round = 1; round <= 4; round++) {
        for (const [key, length] of [
          ['big', 17000],
          [`own ${round}`, 5],
          [`turn ${round % 2}`, 9],
        ]) {
          model.set(key, bytesOf(round, length))
          slot.put(key, bytesOf(round, length))
        }
        for (const map of [slot, model]) map.delete(`own ${round - 2}`)
        snapshots.push(await contentsOf(model))
        // Only the last is tried again, so the others' changes must ride on a later commit.
        const commit = round === 4 ? retry(() => slot.commit()) : slot.commit()
        await commit.then(
          () => {
            oldestAllowed = round
          },
          (error) => expect(error.fault).toBe('full'),
        )
        expect(await retry(() => contentsOf(slot))).toEqual(snapshots[round])
      }
      await slot.close()
      slot = await retry(() => openSlot({ storage }))
      expect(await retry(() => contentsOf(slot))).toEqual(snapshots[4])
      for (const key of slot.keys()) slot.delete(key)
      snapshots.push([])
      await retry(() => slot.commit())
      await slot.close()
      await (await openSlot({ storage: inner })).close()
      expect(await using(inner, (open) => open.list())).toEqual([])

      for (const [pages, manifest, oldest] of states.filter(([, manifest]) => manifest)) {
        const copy = createMemoryStorage()
        await using(copy, (open) =>
          Promise.all([open.commit(manifest), ...[...pages].map((page) => open.write(...page))]),
        )
        expect(snapshots.slice(oldest)).toContainEqual(await contentsOf(await openSlot({ storage: copy })))
      }
    }
    expect([...failed].sort()).toEqual(['commit', 'list', 'read', 'readManifest', 'remove', 'write'])
  },
)

test('a full disk is reported, and what was put waits in memory until there is room', async () => {
  let isFull = true
  const heard = []
  const storage = intercept(createMemoryStorage(), (name, run, args) =>
    isFull && name === 'write' ? Promise.reject(noRoom()) : run(...args),
  )
  const slot = await openSlot({ storage, onError: (error) => heard.push(error.fault) })
  slot.put('car', bytesOf(1, 10))
  await expect(slot.commit()).rejects.toThrow('"memory" could not be committed, since the disk or quota is full')
  expect([heard, slot.unwrittenBytes, await slot.get('car')]).toEqual([['full'], 10, bytesOf(1, 10)])
  isFull = false
  await slot.commit()
  await slot.close()
  expect(await (await openSlot({ storage })).get('car')).toEqual(bytesOf(1, 10))
})

test('with no onError, a failed background write goes to the console', async () => {
  const logged = vi.spyOn(console, 'error').mockImplementation(() => {})
  onTestFinished(() => logged.mockRestore())
  const storage = intercept(createMemoryStorage(), (name, run, args) =>
    name === 'write' ? Promise.reject(noRoom()) : run(...args),
  )
  const slot = await openSlot({ storage })
  slot.put('car', bytesOf(1, 10))
  await slot.close()
  await expect.poll(() => logged.mock.calls.map(([error]) => error.fault)).toEqual(['full'])
})

test('a commit that failed but got through stays whole while later ones fail too', async () => {
  const inner = createMemoryStorage()
  await (await openSlot({ storage: inner })).close()
  let commits = 0
  const storage = intercept(inner, async (name, run, args) => {
    if (name !== 'commit') return run(...args)
    if (commits++ === 0) await run(...args)
    throw noRoom()
  })
  const slot = await openSlot({ storage })
  for (const round of [1, 2]) {
    slot.put('car', bytesOf(round, 10))
    await expect(slot.commit()).rejects.toMatchObject({ fault: 'full' })
  }
  await slot.close()
  expect(await (await openSlot({ storage: inner })).get('car')).toEqual(bytesOf(1, 10))
})

test('a put leaves memory unasked, and a replaced one leaves the storage', async () => {
  const storage = createMemoryStorage()
  const slot = await openSlot({ storage })
  for (let i = 0; i < 20; i++) {
    slot.put('chunk', bytesOf(i, 100))
    expect(slot.unwrittenBytes).toBe(100)
    await expect.poll(() => slot.unwrittenBytes, { interval: 1 }).toBe(0)
  }
  await slot.close()
  expect(await using(storage, (open) => open.list())).toHaveLength(1)
})

test('a slow read outlasts the commit that replaces its value', async () => {
  let resume
  const gate = new Promise((resolve) => {
    resume = resolve
  })
  const storage = intercept(createMemoryStorage(), (name, run, args) =>
    name === 'read' ? gate.then(() => run(...args)) : run(...args),
  )
  const slot = await openSlot({ storage })
  slot.put('car', bytesOf(1, 10))
  await slot.commit()
  const read = slot.get('car')
  slot.delete('car')
  await slot.commit()
  await slot.flush()
  resume()
  expect(await read).toEqual(bytesOf(1, 10))
})

test('changing one of 100,000 keys writes under 1% of what the first commit did, and changing none writes nothing', async () => {
  let written = 0
  const storage = intercept(createMemoryStorage(), (name, run, args) => {
    if (name === 'write' || name === 'commit') written += args.at(-1).length
    return run(...args)
  })
  const slot = await openSlot({ storage })
  async function costOf(keys) {
    written = 0
    for (const i of keys) slot.put(`thing ${i}`, bytesOf(i, 8))
    await slot.commit()
    return written
  }
  const whole = await costOf(Array(100_000).keys())
  for (const i of [0, 54_321, 99_999, 100_000]) expect(await costOf([i])).toBeLessThan(whole / 100)
  expect(await costOf([])).toBe(0)
})

const resealed = (json) => (bytes) => {
  const body = new TextEncoder().encode(json)
  return Uint8Array.of(...bytes.slice(0, 8), ...new Uint8Array(Uint32Array.of(hashBytes(body)).buffer), ...body)
}

test.each([
  ['The manifest', 'manifest'],
  ['Page 2', 2],
  ['Page 1', 1],
])('%s is refused by name if damaged or newer, and nothing is removed', async (name, target) => {
  const flips = [0, 4, 8, 12, 20].map((at) => [(bytes) => bytes.with(at, bytes[at] ^ 1), 'damaged'])
  const cuts = [0, 11, 12, -1].map((end) => [(bytes) => bytes.slice(0, end), 'damaged'])
  const others = ['{', '{}', '{"indexes":[[0,0]]}'].map((json) => [resealed(json), 'damaged'])
  for (const [harm, fault] of [
    ...flips,
    ...cuts,
    ...others,
    [() => undefined, 'damaged'],
    [(bytes) => bytes.with(4, 2), 'newer'],
  ]) {
    const inner = createMemoryStorage()
    const first = await openSlot({ storage: inner })
    first.put('car', bytesOf(1, 10))
    await Promise.all([first.commit(), first.close()])
    const storage = intercept(inner, async (operation, run, args) => {
      const isTarget = target === 'manifest' ? operation === 'readManifest' : operation === 'read' && args[0] === target
      return isTarget ? harm(await run(...args)) : run(...args)
    })
    const read = openSlot({ storage }).then((slot) => slot.get('car').finally(() => slot.close()))
    await expect(read).rejects.toMatchObject({
      fault,
      message: expect.stringContaining(`${name} of the save "memory" is`),
    })
    expect(await (await openSlot({ storage: inner })).get('car')).toEqual(bytesOf(1, 10))
  }
})

test('bad input and a closed slot are refused, and change nothing', async () => {
  await expect(openSlot({})).rejects.toThrow('needs a storage')
  expect(() => createIndexedDbStorage('')).toThrow('name must be')
  await expect(openSlot({ storage: createIndexedDbStorage('x') })).rejects.toThrow('needs IndexedDB and Web Locks')
  const slot = await openSlot({ storage: createMemoryStorage() })
  expect(() => slot.put(7, bytesOf(1, 1))).toThrow('of type number')
  expect(() => slot.put('k'.repeat(1025), bytesOf(1, 1))).toThrow('1025 long')
  expect(() => slot.put('car', new Float32Array(1))).toThrow(/"car" must be a Uint8Array.*Float32Array/)
  expect(slot.keys()).toEqual([])
  await Promise.all([slot.close(), slot.close()])
  expect(() => slot.put('car', bytesOf(1, 1))).toThrow('is closed')
  await expect(slot.commit()).rejects.toThrow('is closed')
})
