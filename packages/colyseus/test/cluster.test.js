// Two real server processes on a real Redis and PostgreSQL. Each test goes on from where the one before left them.
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { useDatabases } from '../../../test/support/databases.js'
import { chestAt, coinsAt } from './game.js'
import { startPlayer } from './player.js'
import { bundle, forkServer } from './processes.js'

const soon = (read) => expect.poll(read, { timeout: 40_000, interval: 30 })

describe('two processes', () => {
  const databases = useDatabases()
  const started = []
  let [file, west, east, player, url] = []

  function start(options) {
    const { redis, postgres } = databases
    started.push(forkServer(file, { redis, postgres, lease: 1.5, traders: 1, ...options }))
    return started.at(-1)
  }

  const placesOf = (...servers) => Promise.all(servers.map((server) => server.ask('regions')))

  /** The player fills a chest by the border, which the east owns. */
  async function fillAndSee(server, coins) {
    const { replica } = player
    await soon(async () => [(await server.ask('players')).east?.length, replica.status]).toEqual([1, 'playing'])
    await soon(() => coinsAt(replica.population, 10)).toBe(coins - 1)
    replica.act('fill', chestAt(replica.population, 10))
    await soon(() => server.ask('coinsAt', 'east', 10)).toBe(coins)
  }

  beforeAll(async () => {
    file = await bundle('test/child.js')
  })
  afterAll(async () => {
    player?.leave()
    await Promise.all(started.map((server) => server.end()))
  })

  test('share a world, and hand over a player who was sent from one to the other', async () => {
    west = start({ regions: ['west'] })
    east = start({ regions: ['east'], standby: [] })
    url = await Promise.all([east.ready, west.ready])
    await soon(() => placesOf(west, east)).toEqual([['west'], ['east']])
    player = startPlayer({ url })
    await soon(() => [player.replica.status, player.replica.region]).toEqual(['playing', 'west'])
    player.replica.steer({ east: 1 })
    await soon(() => player.replica.region).toBe('east')
    player.replica.steer({ east: 0 })
    await fillAndSee(east, 11)
  })

  test('move a region while it is played, and lose nothing', async () => {
    await west.ask('moveHere', 'east')
    expect(await placesOf(west, east)).toEqual([['east', 'west'], []])
    await fillAndSee(west, 12)
    await east.ask('moveHere', 'east')
    await fillAndSee(east, 13)
    await expect(east.ask('moveHere', 'moon')).rejects.toThrow('The map has no region "moon"')
    expect([await west.ask('errors'), await east.ask('errors')]).toEqual([[], []])
  })

  test('go on after Redis and PostgreSQL have crashed, and list their rooms again', async () => {
    const daemons = Object.values(databases.daemons)
    await Promise.all(daemons.map((daemon) => daemon.stop()))
    await soon(async () => (await east.ask('errors')).join()).toMatch(
      /reach Redis.*reach Postg|reach Postg.*reach Redis/,
    )
    await east.ask('fill', 'east', 30)
    await Promise.all(daemons.map((daemon) => daemon.start()))

    // He comes in by the east, which has to find the west's room.
    const newcomer = startPlayer({ url: url[0] })
    await soon(() => newcomer.replica.status).toBe('playing')
    newcomer.leave()
    const { takenOver } = (await west.ask('metrics')).west
    await soon(async () => (await west.ask('metrics')).west.takenOver).toBeGreaterThan(takenOver)
    expect([await placesOf(west, east), await east.ask('coinsAt', 'east', 30)]).toEqual([[['west'], ['east']], 11])
  })

  test("take over a frozen process's region, which it gives up on waking and then asks for again", async () => {
    await east.ask('commit', 'east')
    east.signal('SIGSTOP')
    await soon(() => west.ask('regions')).toEqual(['east', 'west'])
    await west.ask('fill', 'east', 30)
    await soon(() => west.ask('coinsAt', 'east', 30)).toBe(12)
    east.signal('SIGCONT')
    await soon(async () => (await east.ask('errors')).join()).toContain('Another process has taken over "east"')
    await soon(() => placesOf(west, east)).toEqual([['west'], ['east']])
    expect(await east.ask('coinsAt', 'east', 30)).toBe(12)
  })

  test("take over a killed process's region, and its player", async () => {
    await fillAndSee(east, 14)
    await east.ask('commit', 'east')
    await east.end('SIGKILL')
    await fillAndSee(west, 15)
  })

  test('commit on SIGTERM, and free their regions at once', async () => {
    expect(await west.end('SIGTERM')).toBe(0)
    const heir = start({})
    await heir.ready
    expect([await heir.ask('regions'), await heir.ask('coinsAt', 'east', 10)]).toEqual([['east', 'west'], 15])
  })
})
