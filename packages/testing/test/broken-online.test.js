import { checkLaws } from '@farfield/testing'
import { checkConvergence } from '@farfield/testing/net'
import { expect, test } from 'vitest'
import { heathWith } from './heath'

const failureOf = (options) =>
  checkConvergence({ seed: 1, shrinkSeconds: 0, ...options }).then(
    () => expect.unreachable('No law was broken.'),
    (error) => error,
  )

test.each([
  ['steers otherwise', 'convergence', /the steering .* on a client, but .* on the server/],
  ['generates otherwise', 'convergence', /wolf heath\(\)\/\d+\/1 on the replica of \w+ .* its Health.coat is 1, but 0/],
  ['pays before it has taken', 'conservation', /Loot.gold .* it is only traded, but effects have changed it by \d+/],
  ['mints gold in a column', 'conservation', /Loot.gold .* a recount is off by \d+/],
  [
    'keeps a count outside',
    'convergence',
    /the game's drops .* it is 0, and not \d+, once the region "\w+" has closed/,
  ],
])('a game that %s breaks %s', async (bug, law, message) => {
  const failure = await failureOf({ ...heathWith({}, bug), map: undefined, patience: 3 })
  expect(failure.message).toMatch(message)
  expect(failure.law).toBe(law)
})

test('a store that answers before it is durable is caught', async () => {
  const hasty = (store) => ({ read: store.read, commit: async (changes) => void store.commit(changes).catch(() => {}) })
  const { message } = await failureOf({ ...heathWith(), wrapStore: hasty })
  expect(message).toMatch(/the store .* it has lost [\d.]+ s|has had letters that this one never wrote/)
})

test('a store that is not atomic is caught', async () => {
  const piecemeal = (store) => ({
    read: store.read,
    async commit(changes) {
      for (const change of changes) await store.commit(new Map([change]))
    },
  })
  const { message } = await failureOf({ ...heathWith(), wrapStore: piecemeal })
  expect(message).toMatch(/has keys of different moments/)
})

test('a failure shrinks to a short story, and replays', async () => {
  const game = {
    ...heathWith({}, 'steers otherwise'),
    map: undefined,
    players: 1,
    scenes: 2,
    places: undefined,
    commands: undefined,
    command: undefined,
  }
  const { message, replay } = await failureOf({ ...game, shrinkSeconds: Number.POSITIVE_INFINITY })
  expect(message).toMatch(/in calm weather:\n {2}1\. ann steers with .*\nTo replay it/)
  expect((await failureOf({ ...game, ...replay })).message).toBe(message)
})

test('a game in which nothing differs from the seed fails as never exercised', async () => {
  const { createServer, createClient } = heathWith()
  const idle = (side) => ({ ...side, handlers: {}, protocol: { ...side.protocol, actions: {} } })
  const { message, violation } = await failureOf({
    ...{
      createServer: (...args) => idle(createServer(...args)),
      createClient: (...args) => idle(createClient(...args)),
    },
    ...{ players: 1, runs: 1, scenes: 2 },
  })
  expect(message).toMatch(/^Law 14 \(convergence\) was never exercised in 1 stories/)
  expect(violation).toBeNull()
})

test('mistakes in the options are named', async () => {
  await expect(checkConvergence({ ...heathWith({ walls: true }), sees: undefined })).rejects.toThrow(/pass `sees`/)
  await expect(checkConvergence({ ...heathWith(), traded: ['silver'] })).rejects.toThrow(/Nothing conserves "silver"/)
  await expect(checkConvergence({ ...heathWith(), players: 9 })).rejects.toThrow(/number of players/)
  await expect(checkLaws(() => ({ step() {} }), { laws: ['convergence'] })).rejects.toThrow(/Use checkConvergence/)
})
