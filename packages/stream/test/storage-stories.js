// What every storage must pass. It runs in Node and in the browser, so it asserts by itself.
import { openSlot } from '@farfield/stream/storage'
import fc from 'fast-check'
import { bytesOf, contentsOf, same, textOf } from './storage-compare.js'

export * from '@farfield/stream/storage'
export * from './storage-rounds.js'

export async function checkContract(storage) {
  let open = await storage.open()
  same([await open.list(), await open.read(1), await open.readManifest()], [[], null, null], 'a new storage')
  same(await storage.open(), null, 'a second open')
  await Promise.all([1, 2, 5e9].map((page) => open.write(page, bytesOf(page, 9))))
  await open.commit(bytesOf(7, 50))
  await open.commit(bytesOf(8, 5))
  await open.remove(2)
  await open.remove(3)
  await open.close()
  open = await storage.open()
  same((await open.list()).sort(), [1, 5e9], 'the list')
  const found = await Promise.all([open.read(1), open.read(2), open.read(5e9), open.readManifest()])
  same(found.map(textOf), [bytesOf(1, 9), undefined, bytesOf(5e9, 9), bytesOf(8, 5)].map(textOf), 'the bytes')
  await open.close()
}

export const KEYS = [
  '',
  'a',
  'A',
  '../up',
  '/',
  'manifest',
  '1.page',
  '__proto__',
  'é🚗',
  '\ud800',
  '\0',
  'k'.repeat(1024),
]
const key = fc.constantFrom(...KEYS)
const step = fc.oneof(
  { weight: 4, arbitrary: fc.tuple(fc.constant('put'), key, fc.nat(), fc.constantFrom(0, 1, 30, 9000, 17000)) },
  { weight: 3, arbitrary: fc.tuple(fc.constantFrom('get', 'delete'), key) },
  { weight: 3, arbitrary: fc.tuple(fc.constantFrom('commit', 'commit', 'flush', 'wait', 'reopen')) },
  { weight: 1, arbitrary: fc.tuple(fc.constantFrom('fill', 'thin'), fc.nat(400), fc.nat(400)) },
)

/** Plays steps on a slot and on a Map. Nothing is awaited until a step says so, so work overlaps. */
async function play(storage, steps) {
  let slot = await openSlot({ storage })
  let [model, saved] = [new Map(), new Map()]
  const waiting = []
  const put = (key, bytes) => {
    model.set(key, bytes.slice())
    slot.put(key, bytes)
    bytes.fill(255)
  }
  const remove = (key) => same(slot.delete(key), model.delete(key), 'delete')
  async function reopen() {
    same(await contentsOf(slot), await contentsOf(model), 'before closing')
    await Promise.all([slot.close(), ...waiting])
    slot = await openSlot({ storage })
    model = new Map(saved)
    same(await contentsOf(slot), await contentsOf(model), 'after opening')
  }
  for (const [action, a, b, c] of steps) {
    if (action === 'put') put(a, bytesOf(b, c))
    if (action === 'delete') remove(a)
    if (action === 'fill') for (let i = a; i < a + b; i++) put(`chunk ${i}`, bytesOf(i + b, 4))
    if (action === 'thin') for (let i = a; i < a + b; i += 2) remove(`chunk ${i}`)
    if (action === 'wait') await Promise.race([...waiting.slice(-1), new Promise((resume) => setTimeout(resume))])
    if (action === 'reopen') await reopen()
    if (action === 'commit') {
      saved = new Map(model)
      waiting.push(slot.commit())
    }
    if (action === 'flush') {
      await slot.flush()
      same(slot.unwrittenBytes, 0, 'unwritten bytes')
    }
    if (action === 'get') {
      const expected = textOf(model.get(a))
      same(slot.has(a), model.has(a), 'has')
      const check = (bytes) => same([textOf(bytes), bytes?.fill(254).length], [expected, bytes?.length], 'get')
      waiting.push(slot.get(a).then(check))
    }
  }
  await reopen()
  for (const key of slot.keys()) slot.delete(key)
  await Promise.all([slot.commit(), slot.close()])
  const open = await storage.open()
  same(await open.list(), [], 'pages left by an empty save')
  await open.close()
}

export const checkModel = (createStorage, numRuns, seed) =>
  fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 10, maxLength: 40, size: 'max' }), (steps) =>
      play(createStorage(), steps),
    ),
    { numRuns, seed, endOnFailure: true },
  )

export async function checkManyKeys(storage, count) {
  let slot = await openSlot({ storage })
  for (let i = 0; i < count; i++) slot.put(`thing ${i}`, bytesOf(i, 8))
  await Promise.all([slot.commit(), slot.close()])
  slot = await openSlot({ storage })
  same(slot.keys().length, count, 'the number of keys')
  for (let i = 0; i < count; i++) same(textOf(await slot.get(`thing ${i}`)), textOf(bytesOf(i, 8)), `thing ${i}`)
  await slot.close()
}
