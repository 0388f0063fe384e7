import { createNetwork } from '@farfield/testing/net'
import { expect, test } from 'vitest'
import * as moor from '../../net/test/moor'

const STORM = {
  socketDelay: [0, 0.3],
  postDelay: [0, 0.4],
  loss: 0.2,
  repeats: 0.2,
  commitDelay: [0, 0.2],
  commitFailures: 0.2,
}

const open = (options) =>
  createNetwork({
    map: moor.TWO_REGIONS,
    createServer() {
      const game = moor.createGame()
      return { game, ...moor.optionsFor(game) }
    },
    createClient: () => ({ game: moor.createGame(), protocol: moor.protocol }),
    ...options,
  })

async function cross(seed) {
  const network = await open({ seed, weather: STORM })
  const ann = network.join('ann')
  ann.steer({ x: 1, z: 0 })
  await network.until(() => ann.region === 'east')
  return [network.time, network.regions.west.metrics.bytesPosted, network.regions.west.metrics.commits]
}

test('a seed gives one run, and another seed gives another', async () => {
  expect(await cross(1)).toEqual(await cross(1))
  expect(await cross(1)).not.toEqual(await cross(2))
})

test.each([
  ['committing', false, false],
  ['committing', true, true],
  ['durable', false, true],
  ['committed', false, true],
])('a crash at "%s" with keepsCommit %s leaves the commit durable: %s', async (stage, keepsCommit, isKept) => {
  const network = await open({ weather: { commitDelay: 0.2 } })
  const before = network.stores.west.get('region')
  network.onEvent((event, name) => event === stage && name === 'west' && network.crash(name, { keepsCommit }))
  await network.until(() => !network.regions.west)
  await network.run(1)
  expect(network.stores.west.get('region') !== before).toBe(isKept)
  await network.revive('west')
  expect(network.games.west.scheduler.time.now).toBe(isKept ? 1 : 0)
})

test('a partition holds a hand-over up until it heals', async () => {
  const network = await open()
  network.partition('west', 'east')
  network.regions.west.handOver({ x: -1, y: 0, z: 0 }, 'east')
  await network.run(3)
  expect(network.regions.east.metrics.takenOver).toBe(0)
  network.heal()
  await network.run(2)
  expect(network.regions.east.metrics.takenOver).toBe(1)
})

test('a player who is disconnected comes back once he can, and a region that stops loses nothing', async () => {
  const network = await open({ weather: { commitDelay: 0.1, commitFailures: 0.5 } })
  const ann = network.join('ann')
  await network.until(() => ann.status === 'playing')
  network.disconnect('ann', 2)
  await network.run(1.9)
  expect([ann.isConnected, network.regions.west.players.size]).toEqual([false, 0])
  await network.until(() => ann.isConnected)
  const { now } = network.games.west.scheduler.time
  await network.stop('west')
  await network.revive('west')
  expect(network.games.west.scheduler.time.now).toBe(now)
})

test('mistakes are named', async () => {
  await expect(open({ weather: { loss: 2 } })).rejects.toThrow(/loss/)
  const network = await open()
  expect(() => network.crash('north')).toThrow('There is no region "north". There are: west, east.')
  await expect(network.revive('west')).rejects.toThrow('The region "west" is up already.')
  await expect(network.until(() => false, 0.2)).rejects.toThrow(/After 0.2 s/)
})
