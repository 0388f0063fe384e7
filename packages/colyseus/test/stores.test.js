import { mkdtempSync, readdirSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { createMemoryStorage, openSlot } from '@farfield/stream/storage'
import fc from 'fast-check'
import pg from 'pg'
import { describe, expect, test } from 'vitest'
import { useDatabases } from '../../../test/support/databases.js'
import { openFolder } from '../src/stores/folder'
import { Journal } from '../src/stores/journal'
import { openDatabase } from '../src/stores/postgres'
import { COMMIT } from '../src/stores/statements'

const AWKWARD = ["'); DROP TABLE farfield_values; --", 'a/1', '{"x",y}\\', 'NULL', '', '名😀']
const bytes = (...values) => Uint8Array.from(values)
const changesOf = (object) => new Map(Object.entries(object))
const contentsOf = async (store) => new Map(await store.read())
const commits = (length) =>
  fc.array(
    fc.array(fc.tuple(fc.constantFrom(...AWKWARD), fc.option(fc.uint8Array(), { freq: 3 })), { maxLength: 3 }),
    length,
  )

async function commitToBoth(store, model, entries) {
  await store.commit(new Map(entries))
  for (const [key, value] of entries) value ? model.set(key, value) : model.delete(key)
}

describe('a folder', () => {
  test('holds what a map would, through merges and reopening, in a bounded number of batches', async () => {
    const stories = fc.tuple(fc.constantFrom(0, 5000), commits({ minLength: 140, maxLength: 200 }))
    await fc.assert(
      fc.asyncProperty(stories, async ([bulk, story]) => {
        const storage = createMemoryStorage()
        const model = new Map()
        let [slot, store] = []
        for (const [i, entries] of [
          [
            ['bulk', new Uint8Array(bulk)],
            ['NULL', bytes(1)],
          ],
          ...story,
        ].entries()) {
          if (i % 67 === 0) {
            await slot?.close()
            slot = await openSlot({ storage })
            store = new Journal(slot, 'a')
            expect(await contentsOf(store)).toEqual(model)
          }
          await commitToBoth(store, model, entries)
        }
        expect([await contentsOf(store), slot.keys().length <= 64]).toEqual([model, true])
      }),
      { numRuns: 4 },
    )
  })

  test('keeps regions apart and its secret key, and refuses a second user', async (context) => {
    const path = mkdtempSync(join(tmpdir(), 'farfield-'))
    context.onTestFinished(() => rmSync(path, { recursive: true }))
    const first = await openFolder(path, expect.fail)
    const many = new Map(Array.from({ length: 5000 }, (_, i) => [`${i}`, bytes(i % 256)]))
    await Promise.all([first.storeOf('a').commit(many), first.storeOf('a/1').commit(changesOf({ 1: bytes(7) }))])
    await expect(openFolder(path, expect.fail)).rejects.toThrow('Another process serves the folder')
    await first.close()
    expect(readdirSync(path).length).toBeLessThan(10)

    const second = await openFolder(path, expect.fail)
    expect([second.secretKey, (await contentsOf(second.storeOf('a'))).size]).toEqual([first.secretKey, 5000])
    expect(await contentsOf(second.storeOf('a/1'))).toEqual(changesOf({ 1: bytes(7) }))
    await second.close()
  })
})

describe('PostgreSQL', () => {
  const databases = useDatabases()
  const REGION = AWKWARD[0]

  async function open(context, lease, world = context.task.id) {
    const database = await openDatabase({ url: databases.postgres, world, regions: [REGION], lease, onError() {} })
    context.onTestFinished(database.close)
    return { ...database, take: async () => database.claim((await database.renew([]))[0], false) }
  }

  test('processes that start together agree on the secret key, and only one gets the lease', async (context) => {
    const all = await Promise.all([1, 2, 3, 4].map(() => open(context, 60)))
    expect(new Set(all.map(({ secretKey }) => secretKey)).size).toBe(1)
    expect((await open(context, 60, 'other')).secretKey).not.toBe(all[0].secretKey)
    expect((await Promise.all(all.map(({ take }) => take()))).sort()).toEqual([1, null, null, null])
  })

  test('a region holds what a map would', async (context) => {
    const database = await open(context, 60)
    const store = database.storeOf(REGION, await database.take())
    const model = new Map()
    for (const entries of fc.sample(commits({ minLength: 40 }), 1)[0]) {
      await commitToBoth(store, model, entries)
      expect(await contentsOf(store)).toEqual(model)
    }
  })

  test('once a lease is taken over, its old holder can neither write, delete, renew nor release', async (context) => {
    const [old, heir] = [await open(context, 0), await open(context, 60)]
    const stale = old.storeOf(REGION, await old.take())
    await stale.commit(changesOf({ kept: bytes(1) }))
    const store = heir.storeOf(REGION, await heir.take())
    await expect(stale.commit(changesOf({ kept: null, late: bytes(2) }))).rejects.toThrow('its lease has changed')
    await old.release(REGION, 1)
    expect(await old.renew([REGION])).toMatchObject([{ epoch: 2, holder: heir.self, hasExpired: false }])
    expect(await contentsOf(store)).toEqual(changesOf({ kept: bytes(1) }))
  })

  test('a commit that was given up for lost never spoils its retry', async (context) => {
    const database = await open(context, 60)
    const store = database.storeOf(REGION, await database.take())
    const [slow, watcher] = [new pg.Client(databases.postgres), new pg.Client(databases.postgres)]
    for (const client of [slow, watcher]) {
      await client.connect()
      context.onTestFinished(() => client.end())
    }
    const sendFirst = () => slow.query(COMMIT, [context.task.id, REGION, 1, 1, [], ['letter'], [bytes(1)]])
    await store.commit(changesOf({ 'bad\0key': bytes(0) })).catch(() => {})

    // The first lands while the second waits for its lock.
    await slow.query('BEGIN')
    await sendFirst()
    const second = expect(store.commit(changesOf({ letter: null }))).rejects.toThrow('was not saved')
    await expect.poll(async () => (await watcher.query('SELECT FROM pg_locks WHERE NOT granted')).rowCount).toBe(1)
    await slow.query('COMMIT')
    await second

    // The first lands after the third.
    await store.commit(changesOf({ letter: null }))
    await sendFirst()
    expect(await contentsOf(store)).toEqual(new Map())
  })
})
