import { cpSync, mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { FarfieldError } from '@farfield/base'
import { addPlugin } from '@farfield/scheduler'
import { createStream } from '@farfield/stream'
import { createFileStorage } from '@farfield/stream/node'
import { streamPlugin } from '@farfield/stream/plugin'
import { createMemoryStorage, openSlot } from '@farfield/stream/storage'
import fc from 'fast-check'
import { expect, onTestFinished, test } from 'vitest'
import { act, acts, at, createVillage, describeVillage, tellStory } from './saved-village.js'

const runsIn = (slot) => slot.keys().filter((key) => key.includes(' records '))
const lengthOf = (key) => Number(/(\d+)-\d+$/.exec(key)[1])

function start(options) {
  const village = createVillage(options)
  onTestFinished(village.dispose)
  return village
}

/** With 2,000 villagers more, whose records are most of its save. */
function startCrowded(options) {
  const village = start(options)
  for (let i = 0; i < 2000; i++) village.population.create(village.Villager, { position: at(1000 + i) })
  return village
}

function pay(village, address, coins) {
  village.send(address, 'change', { Purse: { coins } })
  village.play(0.2)
}

async function reopen(slot, storage) {
  await slot.commit()
  await slot.close()
  return openSlot({ storage })
}

function newFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'farfield-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  return folder
}

test('a game that goes through a slot again and again goes on as one that was never saved', async () => {
  let mostRuns = 0
  await fc.assert(
    fc.asyncProperty(fc.array(fc.tuple(acts, fc.boolean()), { minLength: 4, maxLength: 4 }), async (sittings) => {
      const storage = createMemoryStorage()
      let slot = await openSlot({ storage })
      let [never, village] = [tellStory(start()), tellStory(start())]
      for (const [script, quits] of sittings) {
        for (const each of [never, village]) act(each, script)
        village.saveTo(slot)
        mostRuns = Math.max(mostRuns, runsIn(slot).length)
        if (!quits) continue
        slot = await reopen(slot, storage)
        village = start({ chunks: [] })
        expect(await village.loadFrom(slot)).toEqual({ dropped: [] })
        expect(describeVillage(village)).toEqual(describeVillage(never))
      }
    }),
    { numRuns: 5 },
  )
  expect(mostRuns).toBeGreaterThan(1)
})

test('only the records that changed are written, before a load and after it', async () => {
  const storage = createFileStorage(newFolder())
  let slot = await openSlot({ storage })
  const first = startCrowded()
  first.saveTo(slot)
  const [whole] = runsIn(slot)
  expect(lengthOf(whole)).toBeGreaterThan(40_000)
  first.saveTo(slot)
  expect(runsIn(slot)).toEqual([whole])

  async function expectSmallSave(village, runs) {
    await slot.flush()
    village.saveTo(slot)
    expect(slot.unwrittenBytes).toBeLessThan(15_000)
    expect(runsIn(slot)).toHaveLength(runs)
    expect(runsIn(slot).filter((key) => lengthOf(key) > 100)).toEqual([whole])
    slot = await reopen(slot, storage)
  }
  pay(first, 'villager()/5', 500)
  first.population.retire(first.ref('villager()/6'))
  await expectSmallSave(first, 2)
  const second = start()
  await second.loadFrom(slot)
  pay(second, 'villager()/7', 700)
  await expectSmallSave(second, 3)

  const third = start()
  await third.loadFrom(slot)
  expect([5, 6, 7].map((n) => third.look(`villager()/${n}`)?.kept.Purse.coins)).toEqual([500, undefined, 700])
  expect(third.population.hash()).toBe(second.population.hash())
  await slot.close()
})

test('runs never pile up, under any key, and other keys are left alone', async () => {
  const slot = await openSlot({ storage: createMemoryStorage() })
  const village = startCrowded()
  slot.put('settings', Uint8Array.of(1))
  village.saveTo(slot, 'first')
  const hash = village.population.hash()
  const counts = []
  for (let round = 0; round < 90; round++) {
    pay(village, `villager()/${round}`, 100 + round)
    village.saveTo(slot)
    counts.push(runsIn(slot).filter((key) => key.startsWith('game ')).length)
  }
  expect(Math.max(...counts)).toBeLessThan(9)

  const other = start()
  await other.loadFrom(slot)
  expect(other.population.hash()).toBe(village.population.hash())
  await other.loadFrom(slot, 'first')
  expect(other.population.hash()).toBe(hash)
  const later = runsIn(slot).filter((key) => key.startsWith('game '))
  await village.loadFrom(slot, 'first')
  pay(village, 'villager()/0', 1)
  village.saveTo(slot)
  await other.loadFrom(slot)
  expect(other.population.hash()).toBe(village.population.hash())
  expect(runsIn(slot).filter((key) => later.includes(key))).toEqual([])
  expect(slot.has('settings')).toBe(true)
})

test('saving an earlier state over a later one deletes the later runs', async () => {
  const slot = await openSlot({ storage: createMemoryStorage() })
  const village = startCrowded()
  for (const key of ['checkpoint', 'game']) village.saveTo(slot, key)
  pay(village, 'villager()/0', 1)
  village.saveTo(slot)
  await village.loadFrom(slot, 'checkpoint')
  village.saveTo(slot)
  expect(runsIn(slot).filter((key) => key.startsWith('game '))).toHaveLength(1)
})

test.for([
  ['missing', (slot, key) => slot.delete(key)],
  ['cut off', (slot, key, bytes) => slot.put(key, bytes.subarray(1))],
  ['changed', (slot, key, bytes) => slot.put(key, bytes.with(3, bytes[3] ^ 1))],
])('a run that is %s is refused, and changes nothing', async ([, spoil]) => {
  const slot = await openSlot({ storage: createMemoryStorage() })
  const saver = tellStory(start())
  saver.saveTo(slot)
  pay(saver, 'village(2,0)/0', 9)
  saver.saveTo(slot)
  const village = start()
  village.play(1)
  const before = describeVillage(village)
  village.population.onExit(() => expect.unreachable())
  expect(runsIn(slot)).toHaveLength(2)
  for (const key of runsIn(slot)) {
    const bytes = await slot.get(key)
    spoil(slot, key, bytes)
    await expect(village.loadFrom(slot)).rejects.toEqual(
      new FarfieldError(`This save can't be loaded: the slot's "${key}" is missing or damaged.`),
    )
    expect(describeVillage(village)).toEqual(before)
    slot.put(key, bytes)
  }
})

test('a save after a run has gone missing is whole again', async () => {
  const slot = await openSlot({ storage: createMemoryStorage() })
  const [saver, loader] = [tellStory(start()), start()]
  saver.saveTo(slot)
  slot.delete(runsIn(slot)[0])
  saver.saveTo(slot)
  await loader.loadFrom(slot)
  expect(describeVillage(loader)).toEqual(describeVillage(saver))
})

test('loadFrom takes bytes from save too, and load says when it needs the slot', async () => {
  const slot = await openSlot({ storage: createMemoryStorage() })
  const [saver, loader] = [tellStory(start()), start()]
  expect(await loader.loadFrom(slot)).toBe(null)
  slot.put('game', saver.save())
  await loader.loadFrom(slot)
  expect(describeVillage(loader)).toEqual(describeVillage(saver))
  saver.saveTo(slot)
  const game = await slot.get('game')
  expect(() => loader.load(game)).toThrow('Load it with loadFrom')
})

test('maxBytes counts the runs, and a save that is past it leaves the slot as it was', async () => {
  const slot = await openSlot({ storage: createMemoryStorage() })
  expect(() => startCrowded({ maxBytes: 20_000 }).saveTo(slot)).toThrow('past the limit of 20000')
  expect(slot.keys()).toEqual([])
  startCrowded().saveTo(slot)
  await expect(start({ maxBytes: 20_000 }).loadFrom(slot)).rejects.toThrow('past the limit of 20000')
})

test('after a migration, the next save replaces every run', async () => {
  const slot = await openSlot({ storage: createMemoryStorage() })
  const old = startCrowded()
  pay(old, 'villager()/5', 7)
  old.saveTo(slot)
  const runs = runsIn(slot)
  const options = {
    migrations: [{ values: { Purse: (purse) => purse.coins && Object.assign(purse, { coins: purse.coins * 100 }) } }],
  }
  const [first, second] = [start(options), start(options)]
  await first.loadFrom(slot)
  first.saveTo(slot)
  expect(runsIn(slot).filter((key) => runs.includes(key))).toEqual([])
  await second.loadFrom(slot)
  expect(second.look('villager()/5').kept.Purse.coins).toBe(700)
})

/** Only the chunk that the player is in is loaded, and the slot has the pages of the others. */
async function openStreamed(storage) {
  const slot = await openSlot({ storage })
  const village = start({ chunks: [] })
  const { population, scheduler, eye } = village
  const paging = { population, slot }
  const stream = createStream({ size: 100, rings: [{ reach: 0 }], unloadMargin: 0, load: () => null, paging })
  addPlugin(scheduler, streamPlugin(stream, { views: [eye] }))
  await village.loadFrom(slot)
  async function goTo(chunk) {
    eye.x = chunk * 100 + 10
    while (village.play(0.2) === 0) await new Promise(setImmediate)
  }
  return {
    ...{ ...village, slot },
    /** Gives one villager in each of the first chunks so many coins, and ends in the last. */
    async payAll(coins) {
      for (const chunk of [0, 1, 2]) {
        await goTo(chunk)
        pay(village, `village(${chunk},0)/0`, coins)
      }
    },
    async readAll() {
      const coins = []
      for (const chunk of [0, 1, 2]) coins.push(await goTo(chunk).then(() => village.look(`village(${chunk},0)/0`)))
      return coins.map(({ kept }) => kept.Purse.coins)
    },
  }
}

test('a commit holds the game, its runs and its pages as of one moment', async () => {
  const storage = createMemoryStorage()
  const first = await openStreamed(storage)
  await first.payAll(100)
  first.saveTo(first.slot)
  await first.payAll(200)
  first.saveTo(first.slot)
  const hash = first.population.hash()
  await first.payAll(300)
  const saving = first.slot.commit()
  await first.payAll(400)
  first.saveTo(first.slot)
  await saving
  await first.slot.close()

  const second = await openStreamed(storage)
  expect(second.population.hash()).toBe(hash)
  expect(await second.readAll()).toEqual([200, 200, 200])
})

// In village-v2.slot, all were paid 100 and two were created. A second save paid one 200 and retired another.
// Never write it again: it must open for ever.
test('a slot with a version 2 game opens whole', async () => {
  const folder = newFolder()
  cpSync(new URL('fixtures/village-v2.slot', import.meta.url), folder, { recursive: true })
  const game = await openStreamed(createFileStorage(folder))
  expect(runsIn(game.slot)).toHaveLength(2)
  expect([0, 1].map((n) => game.look(`villager()/${n}`)?.kept.Papers.name)).toEqual(['Stranger', undefined])
  expect(await game.readAll()).toEqual([100, 100, 200])
  await game.slot.close()
})
