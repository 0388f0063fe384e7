// One process on a folder, with real Colyseus clients.
import { once } from 'node:events'
import { mkdtempSync, rmSync } from 'node:fs'
import { connect } from 'node:net'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { matchMaker } from '@colyseus/core'
import { Client } from '@colyseus/sdk'
import { serve } from '@farfield/colyseus'
import { guestToken, joinWorld } from '@farfield/colyseus/client'
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest'
import { freePort } from '../../../scripts/databases.mjs'
import { createRoom } from '../src/server/room'
import { startTicking } from '../src/server/ticker'
import { chestAt, coinsAt, createGame, map, protocol, setUpRegion } from './game.js'
import { startPlayer } from './player.js'

const soon = (read) => expect.poll(read, { timeout: 30_000, interval: 20 })

function createFolder(onFinished) {
  const folder = mkdtempSync(join(tmpdir(), 'farfield-'))
  onFinished(() => rmSync(folder, { recursive: true }))
  return folder
}

async function start(context, options) {
  const folder = options?.folder ?? createFolder(context.onTestFinished)
  const server = await serve({ createGame: (name) => setUpRegion(name), port: 0, signals: false, folder, ...options })
  context.onTestFinished(server.close)
  return server
}

async function play(context, options) {
  const player = startPlayer(options)
  context.onTestFinished(player.leave)
  await vi.waitUntil(() => player.replica.status === 'playing', { timeout: 30_000, interval: 20 })
  return player
}

async function idOf(player) {
  player.id = null
  player.replica.act('ask', -1)
  await soon(() => player.id).not.toBeNull()
  return player.id
}

const post = async (url, body, path = 'join/region') => {
  const headers = { 'content-type': 'application/json' }
  const response = await fetch(`${url}/matchmake/${path}`, { method: 'POST', headers, body })
  return [response.status, await response.json()]
}

test('players see what others do, and a closed world is there again with their avatars', async (context) => {
  const options = { folder: createFolder(context.onTestFinished), port: await freePort() }
  // Only closing can save it in time.
  const createGame = (name) => ({ ...setUpRegion(name), commitEvery: 500, maxLoss: 1000 })
  const server = await start(context, { ...options, createGame })
  expect(server.url).toBe(`http://127.0.0.1:${options.port}`)
  const [ada, bo] = await Promise.all([1, 2].map(() => play(context, { url: server.url })))
  const avatarOf = ({ replica }) => replica.population.textOf(replica.avatar)
  const before = [await idOf(ada), avatarOf(ada)]
  expect(await idOf(bo)).not.toBe(before[0])
  ada.replica.act('fill', chestAt(ada.replica.population, -30))
  await soon(() => coinsAt(bo.replica.population, -30)).toBe(11)

  await server.close()
  const again = await start(context, options)
  const region = again.regions.get('world')
  expect(coinsAt(region.population, -30)).toBe(11)
  await soon(() => [region.players.size, ada.replica.status]).toEqual([2, 'playing'])
  expect([await idOf(ada), avatarOf(ada)]).toEqual(before)

  // A new avatar has the chest's chunk written again, though the chest has not changed.
  await play(context, { url: again.url })
  await again.close()
  expect(coinsAt((await start(context, options)).regions.get('world').population, -30)).toBe(11)
})

test('one process hosts every region, a player walks from one to the next, and the metrics say so', async (context) => {
  const server = await start(context, { map, metrics: { port: 0 } })
  const { replica } = await play(context, { url: [`http://127.0.0.1:${await freePort()}`, server.url] })
  replica.steer({ east: 1 })
  await soon(() => replica.region).toBe('east')
  replica.steer({ east: 0 })

  expect(server.metricsUrl).toMatch(/^http:\/\/127\.0\.0\.1:/)
  const scrape = async () => (await fetch(server.metricsUrl)).text()
  await soon(scrape).toContain('farfield_players{region="east"} 1')
  const text = await scrape()
  for (const name of ['tick_seconds_count', 'sent_bytes_total', 'handed_over_total'])
    expect(text).toMatch(RegExp(`^farfield_${name}{region="west"} [1-9]`, 'm'))
  expect((await fetch(`${server.url}/metrics`)).status).toBe(404)
})

test('authenticate names the player or refuses him, and its faults stay on the server', async (context) => {
  const errors = []
  const ids = { good: "Robert'); --<b>", bad: null, forgotten: undefined, nul: 'a\0' }
  const server = await start(context, {
    authenticate: async (token) => ids[token],
    onError: (e) => errors.push(e.message),
  })
  expect(await idOf(await play(context, { url: server.url, token: async () => 'good' }))).toBe(ids.good)

  const stranger = startPlayer({ url: server.url, token: 'bad' })
  context.onTestFinished(stranger.leave)
  await soon(() => stranger.errors[0]).toContain('The token was refused.')
  for (const token of ['forgotten', 'nul'])
    expect(await post(server.url, JSON.stringify({ token }))).toEqual([500, { error: 'The server failed.' }])
  expect(errors).toEqual([expect.stringContaining('returned undefined'), expect.stringContaining('control character')])
})

test.for([
  [{ createGame: undefined }, 'serve needs createGame'],
  [{ createGame: () => ({}) }, 'gave "world" no game'],
  [{ port: 70_000 }, 'The port must be'],
  [{ host: '' }, 'A host must be'],
  [{ world: 'a b' }, "A world's name"],
  [{ regions: ['world'] }, 'One process hosts every region'],
  [{ redis: 'redis://127.0.0.1:1' }, 'need postgres'],
  [{ redis: 'redis://127.0.0.1:1', postgres: 'postgres://127.0.0.1:1' }, 'in a folder or in PostgreSQL'],
  [{ publicAddress: 'https://a.example' }, 'publicAddress must be like'],
])('%o is refused', async ([options, message], context) => {
  await expect(start(context, options)).rejects.toThrow(message)
})

test('a client with a bad url is told so at once', () => {
  expect(() => joinWorld(createGame(), { url: 'localhost:2567', protocol })).toThrow("A world's url must be like")
})

test('the ticker pays for lost time in whole steps', (context) => {
  vi.useFakeTimers()
  context.onTestFinished(() => vi.useRealTimers())
  let [late, ticks] = [0, []]
  const now = performance.now.bind(performance)
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => now() + late)
  const stop = startTicking(20, (dt) => ticks.push(dt))
  vi.advanceTimersByTime(100)
  late = 170
  vi.advanceTimersByTime(80)
  stop()
  vi.advanceTimersByTime(500)
  clock.mockRestore()
  expect(ticks).toEqual([0.05, 0.05, 0.2, 0.05])
})

describe('bad clients', () => {
  const errors = []
  const cleanUps = []
  let server
  let bystander

  beforeAll(async () => {
    const context = { onTestFinished: (cleanUp) => cleanUps.unshift(cleanUp) }
    const page = (request, response, next) => (request.url === '/' ? response.end('A page') : next())
    server = await start(context, { page, onError: (error) => errors.push(error) })
    bystander = await play(context, { url: server.url })
  })
  afterAll(async () => {
    for (const cleanUp of cleanUps) await cleanUp()
  })

  async function expectNoHarm() {
    expect(await idOf(bystander)).toMatch(/^[\w-]{22}$/)
    expect([errors, bystander.errors]).toEqual([[], []])
  }

  async function joinRaw(options) {
    const room = await new Client(server.url).join('region', { token: guestToken(), ...options })
    room.reconnection.enabled = false
    room.onMessage('*', () => {})
    return { room, left: new Promise((resolve) => room.onLeave(resolve)) }
  }

  /** Opens a WebSocket by hand, so that it can be left unread. */
  function upgrade(path) {
    const socket = connect(new URL(server.url).port, '127.0.0.1').on('error', () => {})
    const headers = 'Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13'
    socket.write(`GET ${path} HTTP/1.1\r\nHost: x\r\n${headers}\r\nSec-WebSocket-Key: ${'A'.repeat(22)}==\r\n\r\n`)
    return socket
  }

  test('cannot create rooms, send large or broken requests, or join with a weak token', async () => {
    const token = guestToken()
    for (const path of ['create/region', 'joinOrCreate/region', 'create/farfield:world', 'joinById/x', 'reconnect/x'])
      expect((await post(server.url, JSON.stringify({ token }), path))[0]).toBe(404)
    const bodies = [
      { token: 'x'.repeat(9000) },
      { token: 7 },
      [],
      { token: 'ada' },
      { token, region: 'moon' },
      { token, region: {} },
    ]
    const answers = await Promise.all(
      [...bodies.map((body) => JSON.stringify(body)), '{'].map((body) => post(server.url, body)),
    )
    expect(answers.map(([status]) => status)).toEqual([413, 400, 400, 401, 404, 404, 400])
    expect(await matchMaker.query()).toHaveLength(1)
    await expectNoHarm()
  })

  test('cannot become another player by giving his id', async (context) => {
    const id = await idOf(bystander)
    const other = await play(context, { url: server.url, token: id.padEnd(32) })
    expect(await idOf(other)).not.toBe(id)
    const { room } = await joinRaw({ id, auth: { id }, sessionId: id })
    expect(matchMaker.getLocalRoomById(room.roomId).clients.get(room.sessionId).auth.id).not.toBe(id)
    await room.leave()
    await expectNoHarm()
  })

  test('are dropped for a message that is oversized, malformed or of another kind', async () => {
    const misdeeds = [
      (room) => room.sendBytes(0, new Uint8Array(4097)),
      (room) => room.sendBytes(0, new Uint8Array(100).fill(255)),
      (room) => room.sendBytes('other', new Uint8Array(1)),
      (room) => room.send('constructor', { a: 1 }),
      (room) => room.ping(() => {}),
      (room) => room.connection.send(new Uint8Array(0)),
      (room) => room.connection.send('text'),
    ]
    for (const misdeed of misdeeds) {
      const { room, left } = await joinRaw()
      const onClose = vi.fn()
      left.then(onClose)
      misdeed(room)
      await expect.poll(() => onClose, { timeout: 3000, interval: 10, message: `${misdeed}` }).toHaveBeenCalled()
    }
    await expectNoHarm()
  })

  test('get no socket without a seat', async () => {
    const [{ processId, roomId }] = await matchMaker.query()
    const sessions = ['x', '__proto__', 'constructor'].map((id) => `/${processId}/${roomId}?sessionId=${id}`)
    for (const path of ['/', '/a/constructor?sessionId=x', ...sessions]) {
      const socket = upgrade(path).resume()
      await new Promise((resolve) => socket.on('close', resolve))
      expect(socket.bytesRead, path).toBe(0)
    }
    await expectNoHarm()
  })

  test('are dropped once a megabyte waits for them to read it', async () => {
    let [link, isClosed, refusals] = [null, false, 0]
    const accept = (_id, socket) => {
      link = socket
      return { receive() {}, closed: () => (isClosed = true) }
    }
    const setup = { region: 'firehose', epoch: 1, host: { accept }, maxClients: 1, onRefusal: () => refusals++ }
    const { room, listing } = await createRoom('farfield:world', setup)
    const { processId, roomId, sessionId } = await matchMaker.reserveSeatFor(listing, {}, { id: 'slow' })
    const socket = upgrade(`/${processId}/${roomId}?sessionId=${sessionId}`)
    await once(socket, 'data')
    // A masked frame with Colyseus's acknowledgement of the join.
    socket.pause().write(Uint8Array.of(0x82, 0x81, 0, 0, 0, 0, 10))
    await soon(() => link).not.toBeNull()
    for (let sent = 0; sent < 1000 && refusals === 0; sent++) link.send(new Uint8Array(1 << 16))
    await soon(() => [refusals, isClosed]).toEqual([1, true])
    socket.destroy()
    room.shut()
    await expectNoHarm()
  })

  test('may join from any origin, but not read the page from one', async () => {
    const headers = { origin: 'http://game.example' }
    const preflight = await fetch(`${server.url}/matchmake/join/region`, { method: 'OPTIONS', headers })
    const page = await fetch(server.url, { headers })
    expect([preflight, page].map((each) => each.headers.get('access-control-allow-origin'))).toEqual([
      headers.origin,
      null,
    ])
    expect(await page.text()).toBe('A page')
  })

  test('a second server in the process is refused, and the first goes on', async (context) => {
    await expect(start(context)).rejects.toThrow('one server in a process')
    await expectNoHarm()
  })
})
