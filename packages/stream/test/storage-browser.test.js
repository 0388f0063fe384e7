import { once } from 'node:events'
import { createServer } from 'node:http'
import { setTimeout } from 'node:timers/promises'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { addModule } from '../../../test/support/bundle.js'
import { openPage } from '../../../test/support/chromium.js'

/** Returns a function that opens a tab with `window.stories`. Tabs share their storage. */
async function openSite(context) {
  const { page } = await openPage(context)
  let script
  await addModule(
    { addScriptTag: ({ content }) => (script = content) },
    'stories',
    'packages/stream/test/storage-stories.js',
  )
  const server = createServer((_, response) =>
    response.setHeader('content-type', 'text/html').end('<title>Storage</title>'),
  )
  await once(server.listen(0, '127.0.0.1'), 'listening')
  context.onTestFinished(() => void server.close().closeAllConnections())
  const profile = await page.context().browser().newContext()
  return async () => {
    const tab = await profile.newPage()
    await tab.goto(`http://127.0.0.1:${server.address().port}/`)
    await tab.addScriptTag({ content: script })
    return tab
  }
}

test('IndexedDB keeps the contract, acts as a Map with snapshots, and gives back 100,000 keys', async (context) => {
  const tab = await (await openSite(context))()
  await tab.evaluate(async (seed) => {
    let count = 0
    const createStorage = () => stories.createIndexedDbStorage(`save ${count++}`)
    await stories.checkContract(createStorage())
    await stories.checkModel(createStorage, 6, seed)
    await stories.checkManyKeys(createStorage(), 100_000)
  }, fc.readConfigureGlobal().seed)
})

test('a second tab is refused, and a tab closed mid-write leaves a whole save', async (context) => {
  const openTab = await openSite(context)
  const reader = await openTab()
  const check = () => reader.evaluate(() => stories.checkRound(stories.createIndexedDbStorage('game')))
  for (const [turn, delay] of fc.sample(fc.nat(30), 3).entries()) {
    const writer = await openTab()
    let completed = 0
    await writer.exposeFunction('onSaved', (round) => {
      completed = round
    })
    await writer.evaluate(
      () => void stories.saveForEver(stories.createIndexedDbStorage('game'), (round) => void onSaved(round)),
    )
    await expect.poll(() => completed, { interval: 5, timeout: 30_000 }).toBeGreaterThan(0)
    if (turn === 0) await expect(check()).rejects.toThrow('The save "game" is open in another tab')
    await setTimeout(delay)
    await writer.close()
    await reader.evaluate(() => navigator.locks.request('farfield:game', () => {}))
    expect(await check()).toBeGreaterThanOrEqual(completed)
  }
})

test('a full quota is reported, drops nothing, and a later commit succeeds', async (context) => {
  const tab = await (await openSite(context))()
  const devtools = await tab.context().newCDPSession(tab)
  const { origin } = new URL(tab.url())
  await devtools.send('Storage.overrideQuotaForOrigin', { origin, quotaSize: 200_000 })
  const whileFull = await tab.evaluate(async () => {
    window.slot = await stories.openSlot({ storage: stories.createIndexedDbStorage('game') })
    window.noise = new Uint8Array(1_000_000).map(() => Math.random() * 256)
    slot.put('car', noise)
    const fault = await slot.commit().catch((error) => error.fault)
    return [fault, slot.unwrittenBytes, (await slot.get('car')).join() === noise.join()]
  })
  expect(whileFull).toEqual(['full', 1_000_000, true])
  await devtools.send('Storage.overrideQuotaForOrigin', { origin })
  const isBack = await tab.evaluate(async () => {
    await Promise.all([slot.commit(), slot.close()])
    const again = await stories.openSlot({ storage: stories.createIndexedDbStorage('game') })
    return (await again.get('car')).join() === noise.join()
  })
  expect(isBack).toBe(true)
})

/** A tab in which `connections` lists the databases that were opened, and `slot` has committed `a`. */
async function openWatchedSlot(context) {
  const tab = await (await openSite(context))()
  await tab.evaluate(async () => {
    window.connections = new Set()
    const { transaction } = IDBDatabase.prototype
    IDBDatabase.prototype.transaction = function (...args) {
      connections.add(this)
      return transaction.apply(this, args)
    }
    window.lose = () => connections.forEach((database) => void database.close())
    window.storage = stories.createIndexedDbStorage('game')
    window.heard = []
    window.slot = await stories.openSlot({ storage, onError: (error) => heard.push(error.fault) })
    slot.put('a', Uint8Array.of(1))
    await slot.commit()
  })
  return tab
}

test('reads and commits go on over one new connection each time that the old one is lost', async (context) => {
  const tab = await openWatchedSlot(context)
  const found = await tab.evaluate(async () => {
    lose()
    const [a] = await slot.get('a')
    lose()
    for (let i = 0; i < 5; i++) slot.put(`big ${i}`, new Uint8Array(20_000).fill(i))
    await slot.commit()
    const opened = connections.size
    await slot.close()
    return { a, opened, heard, last: (await (await stories.openSlot({ storage })).get('big 4'))[0] }
  })
  expect(found).toEqual({ a: 1, opened: 3, heard: [], last: 4 })
})

test('a connection that cannot be opened again is reported, and a later commit tries again', async (context) => {
  const tab = await openWatchedSlot(context)
  const found = await tab.evaluate(async () => {
    lose()
    indexedDB.open = () => {
      throw new DOMException('The server is gone', 'UnknownError')
    }
    slot.put('a', Uint8Array.of(2))
    const fault = await slot.commit().catch((error) => error.fault)
    delete indexedDB.open
    await Promise.all([slot.commit(), slot.close()])
    return { fault, heard, a: (await (await stories.openSlot({ storage })).get('a'))[0] }
  })
  expect(found).toEqual({ fault: 'failed', heard: ['failed'], a: 2 })
})

test('a database that was deleted under a slot is not made again with half of a save', async (context) => {
  const tab = await openWatchedSlot(context)
  const found = await tab.evaluate(async () => {
    lose()
    await new Promise((onsuccess) => Object.assign(indexedDB.deleteDatabase('farfield:game'), { onsuccess }))
    slot.put('b', Uint8Array.of(2))
    const fault = await slot.commit().catch((error) => error.fault)
    await slot.close()
    return [fault, (await stories.openSlot({ storage })).keys()]
  })
  expect(found).toEqual(['damaged', []])
})

test('the first write asks for persistence, unless told not to, and waits for no answer', async (context) => {
  const tab = await (await openSite(context))()
  const counts = await tab.evaluate(async () => {
    const counts = []
    let asked = 0
    navigator.storage.persist = () => new Promise(() => asked++)
    for (const options of [{ persist: false }, undefined]) {
      const slot = await stories.openSlot({ storage: stories.createIndexedDbStorage('game', options) })
      counts.push(asked)
      slot.put('a', Uint8Array.of(1))
      await Promise.all([slot.commit(), slot.close()])
      counts.push(asked)
    }
    return counts
  })
  expect(counts).toEqual([0, 0, 0, 1])
})
