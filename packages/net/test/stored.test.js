import { createHost, createReplica } from '@farfield/net'
import { field } from '@farfield/soa'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import stored from './fixtures/vale-v1.json'
import wire from './fixtures/wire-v1.json'
import { defineVale, map, portraitOf, storeOf } from './vale'

const bytesOf = (text) => new Uint8Array(Buffer.from(text, 'base64'))
const storeAt = (name) => storeOf(Object.entries(stored[name].store).map(([key, text]) => [key, bytesOf(text)]))
const vale = defineVale()

async function play(seconds, ...games) {
  for (let i = 0; i < 10 * seconds; i++) {
    for (const { region } of games) region.step(0.1)
    await new Promise(setImmediate)
  }
}

test('stores of version 1 open whole, and deliver the letters and effects that were waiting', async () => {
  const games = {}
  for (const name of map.regions) {
    games[name] = await vale.open(name, storeAt(name), { post: (to, bytes) => games[to]?.region.receive(bytes) })
    expect(portraitOf(games[name], games[name].region.owns)).toEqual(stored[name].portrait)
    expect(games[name].region.audit()).toEqual(stored[name].audit)
  }
  const { west, east } = games
  expect(JSON.stringify([stored.west.portrait, stored.east.portrait])).not.toContain('in the post')
  await play(2, west, east)
  const now = { ...portraitOf(west, west.region.owns), ...portraitOf(east, east.region.owns) }
  const before = { ...stored.west.portrait, ...stored.east.portrait }
  const gainOf = (address) => now[address][0].coins - before[address][0].coins
  expect([gainOf('vale()/0/6'), gainOf('vale()/0/3')]).toEqual([1000, 2000])
  expect(
    Object.values(now)
      .filter(([, ties]) => ties.name === 'in the post')
      .map(([{ coins }]) => coins),
  ).toEqual([77])
  expect(west.region.ownerAt({ x: 50, y: 0, z: 50 })).toBe('west')

  const replica = createReplica(vale.createGame(), {
    protocol: vale.protocol,
    dial(name = 'east', client) {
      const server = games[name].region.accept('ann "the bold"', { send: client.receive, close: client.closed })
      return { send: server.receive, close: server.closed }
    },
  })
  await play(1, west, east, { region: { step: replica.update } })
  expect([replica.region, replica.motion.x]).toEqual(['west', wire.position.x])
})

test('a replica reads what a server of version 1 sent, and a server takes what such a client did', () => {
  let client
  const dial = (_, receiver) => {
    client ??= receiver
    return { send() {}, close() {} }
  }
  const replica = createReplica(vale.createGame(), { protocol: vale.protocol, dial })
  for (const message of [null, ...wire.down]) {
    if (message) client.receive(bytesOf(message))
    replica.update(0.3)
  }
  const found = []
  replica.withinRadius(wire.position, 35, found)
  const shown = found
    .map((leaf) => replica.inspect(leaf))
    .map(({ reference, kept }) => [
      replica.population.textOf(reference),
      { coins: kept.Purse.coins, name: kept.Ties.name },
    ])
  expect(Object.fromEntries(shown)).toEqual(wire.leaves)

  const game = vale.createGame()
  const spawn = () => game.population.create(vale.Person, { position: { x: -40, y: 0, z: -45 } })
  const host = createHost(game, { protocol: vale.protocol, range: 40, spawn })
  const server = host.accept('ann', { send() {}, close() {} })
  const coins = () => game.population.inspect(game.population.referenceTo('vale()/0/6')).kept.Purse.coins
  const before = coins()
  // Its receipts were for the frames of another day.
  for (const message of wire.up.map(bytesOf).filter(([code]) => code !== 2)) {
    server.receive(message)
    for (let i = 0; i < 3; i++) host.step(0.1)
  }
  expect([host.players.get('ann').position.x, coins()]).toEqual([wire.position.x, before + 2])
})

test('a renamed field is refused until a migration carries it over', async () => {
  const renamed = defineVale({ silver: field.u16() })
  await expect(renamed.open('west', storeAt('west'))).rejects.toThrow(/stored chunk at .* looks like a rename/)
  const store = storeAt('west')
  const game = await renamed.open('west', store, { migrations: [{ renames: { 'Purse.coins': 'silver' } }] })
  expect(portraitOf(game, game.region.owns)['vale()/0/6'][0]).toEqual({
    silver: stored.west.portrait['vale()/0/6'][0].coins,
  })
  const { ledger, recount } = game.region.audit()
  expect(ledger).toEqual(recount)
  await play(5, game)
  await expect(vale.open('west', store)).rejects.toThrow(/from version 2 of the game, but this is version 1/)
})

test.each([
  [/seed 1, but the game has 2/, 'west', { seed: 2 }],
  [/another secretKey/, 'west', { secretKey: 'this is some other key' }],
  [/the name "west", and not "east"/, 'east', {}],
  [/the chunkSize 100, and not 50/, 'west', { map: { ...map, chunkSize: 50 } }],
  [/the most 16, and not 4/, 'west', { map: { ...map, most: 4 } }],
  [/which the map gives to another region/, 'west', { map: { ...map, ownerOf: () => 'east' } }],
  [/has no region "north"/, 'north', {}],
  [/one is "far west"/, 'west', { map: { ...map, regions: ['west', 'far west'] } }],
  [/all one secretKey/, 'west', { secretKey: undefined }],
])('a store is refused with %s, and left as it is', async (reason, name, options) => {
  const store = storeAt('west')
  await expect(vale.open(name, store, options)).rejects.toThrow(reason)
  expect(store.commits).toEqual([])
})

test('a key that is damaged, cut short or missing is refused by name, and never misread', async () => {
  const keys = Object.keys(stored.west.store)
  await fc.assert(
    fc.asyncProperty(
      fc.constantFrom(...keys),
      fc.nat(),
      fc.constantFrom('flip', 'cut', 'drop'),
      fc.nat(7),
      async (key, at, harm, bit) => {
        const store = storeAt('west')
        const bytes = store.data.get(key)
        bytes[at % bytes.length] ^= harm === 'flip' ? 1 << bit : 0
        if (harm === 'cut') store.data.set(key, bytes.slice(0, at % bytes.length))
        if (harm === 'drop') store.data.delete(key)
        await expect(vale.open('west', store)).rejects.toMatchObject({
          name: 'FarfieldError',
          message: expect.stringMatching(/damaged|lost/),
        })
        expect(store.commits).toEqual([])
      },
    ),
    { numRuns: 60 },
  )
})

test('a commit writes only the chunks that have changed', async () => {
  const store = storeOf()
  const game = await vale.open('world', store, { map: { ...map, regions: ['world'] }, commitEvery: 100, maxLoss: 1000 })
  const commitAfter = async (change) => {
    change()
    await game.region.commit()
    return store.commits.at(-1).toSorted()
  }
  expect(await commitAfter(() => {})).toEqual(['region'])
  expect(await commitAfter(() => game.population.retire(game.population.referenceTo('vale()/3/0')))).toEqual([
    'chunk 0,0',
    'region',
  ])
  expect(await commitAfter(() => {})).toEqual(['region'])
})

test('a chunk that is written again keeps what was changed before, and has what has changed since', async () => {
  const options = { map: { ...map, regions: ['world'], chunkSize: 1000, ownerOf: () => 'world' } }
  const deeds = {
    tip: ({ population }, person) => population.send(person, vale.give, 1),
    retire: ({ population }, person) => population.retire(person),
    create: ({ population }) => population.create(vale.Person, { position: { x: 5, y: 0, z: 5 } }),
    commit: ({ region }) => region.commit(),
  }
  const story = fc.array(fc.tuple(fc.constantFrom(...Object.keys(deeds)), fc.nat()), { minLength: 12, maxLength: 30 })
  await fc.assert(
    fc.asyncProperty(story, async (steps) => {
      const store = storeOf()
      const game = await vale.open('world', store, options)
      for (const [deed, pick] of steps) {
        const people = [...game.population.references()].filter((each) => game.population.inspect(each))
        await deeds[deed](game, people[pick % people.length])
        await play(0.1, game)
      }
      await game.region.commit()
      expect(portraitOf(await vale.open('world', storeOf(store.data), options))).toEqual(portraitOf(game))
    }),
    { numRuns: 8 },
  )
})

test('play stands still rather than get more than maxLoss ahead of a store that hangs or fails, and then catches up', async () => {
  const store = storeOf()
  const errors = []
  let commit = store.commit
  const options = { map: undefined, secretKey: undefined, onError: ({ message }) => errors.push(message) }
  const game = await vale.open('world', { ...store, commit: (changes) => commit(changes) }, options)
  const storedTime = async () => (await vale.open('world', storeOf(store.data), options)).scheduler.time.now
  await play(2.5, game)
  let fail
  commit = () => new Promise((_, reject) => (fail = reject))
  await play(5, game)
  expect([game.scheduler.time.now, await storedTime()]).toEqual([5, 2])
  commit = () => Promise.reject(new Error('The disk is full.'))
  fail(new Error('The disk is full.'))
  await play(2, game)
  expect([game.scheduler.time.now, errors, game.region.metrics.lag]).toEqual([5, ['The disk is full.'], 4.5])
  commit = store.commit
  await play(2, game)
  await game.region.close()
  const again = await vale.open('world', store, options)
  expect([again.scheduler.time.now, portraitOf(again)]).toEqual([11.5, portraitOf(game)])
})
