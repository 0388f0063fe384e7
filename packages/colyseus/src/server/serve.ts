import { once } from 'node:events'
import { createServer, type RequestListener, type Server } from 'node:http'
import type { AddressInfo } from 'node:net'
import { matchMaker } from '@colyseus/core'
import { WebSocketTransport } from '@colyseus/ws-transport'
import { FarfieldError } from '@farfield/base'
import type { Actions, Arguments } from '@farfield/net'
import express from 'express'
import { openFolder } from '../stores/folder'
import { openDatabase } from '../stores/postgres'
import { within } from './deadline'
import { createGateway, hasSeat } from './gateway'
import { Hosting } from './hosting'
import { Leaseholder } from './leaseholder'
import type { ServeOptions, WorldServer } from './options'
import { type Placement, placeAllHere } from './placement'
import { Post } from './post'
import { connectToRedis, createLocalExchange, type Exchange } from './redis'
import { RegionRoom } from './room'
import { type Settings, settingsOf } from './settings'

/** Net's longest message from a client, with Colyseus's two bytes before it. */
const LONGEST_FRAME = 4096 + 2

/** Notes how to undo something. They run last first. */
type Defer = (undo: () => unknown) => void

let isServing = false

/** Returns its address, with the port that it got. */
async function listen(server: Server, { host, port }: { host: string; port: number }, defer: Defer): Promise<string> {
  await once(server.listen(port, host), 'listening').catch((error) => {
    throw new FarfieldError(`Could not listen on port ${port} of ${host}: ${error.code}. Give another port or host.`)
  })
  defer(() => server.close().closeAllConnections())
  return `${host.includes(':') ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`
}

async function startMatchMaker(settings: Settings, address: string, defer: Defer): Promise<Exchange> {
  const { shared, roomName, onError, publicAddress = shared ? address : undefined } = settings
  const exchange = shared ? await connectToRedis(shared.redis, onError) : createLocalExchange()
  defer(exchange.close)
  // The leases say which processes are alive.
  matchMaker.setHealthChecksEnabled(false)
  await matchMaker.setup(exchange.presence, exchange.driver, publicAddress)
  matchMaker.defineRoomType(roomName, RegionRoom)
  await matchMaker.accept()
  defer(async () => {
    // The regions are saved by now, and other processes remove whatever listings are left.
    const leaving = matchMaker.gracefullyShutdown().then(() => exchange.presence.exists(roomName))
    await within(2, 'Redis did not hear that this process has stopped.', leaving).catch(onError)
  })
  return exchange
}

async function place(settings: Settings, exchange: Exchange, defer: Defer): Promise<[Hosting, Placement]> {
  const { shared, world, names, lease, map, onError } = settings
  const post = new Post(exchange, world, onError)
  const hostWith = (secretKey: string) => new Hosting({ ...settings, map, secretKey, post })
  if (!shared) {
    const folder = await openFolder(settings.folder, onError)
    defer(folder.close)
    const hosting = hostWith(folder.secretKey)
    return [hosting, placeAllHere(hosting, folder, names)]
  }
  const database = await openDatabase({ url: shared.postgres, world, regions: names, lease, onError })
  defer(() => within(2, 'PostgreSQL did not hear that this process has stopped.', database.close()).catch(onError))
  const hosting = hostWith(database.secretKey)
  return [hosting, new Leaseholder({ ...settings, hosting, database, exchange, post })]
}

async function serveMetrics({ metrics }: Settings, { metrics: { registry } }: Hosting, defer: Defer) {
  if (!metrics) return null
  const app = express().get('/metrics', async (_request, response) => {
    response.type(registry.contentType).send(await registry.metrics())
  })
  return `http://${await listen(createServer(app), metrics, defer)}/metrics`
}

function closeOnSignals(close: () => Promise<void>, onError: (error: unknown) => void, defer: Defer): void {
  const exit = () =>
    close().then(
      () => process.exit(0),
      (error) => {
        onError(error)
        process.exit(1)
      },
    )
  process.on('SIGINT', exit).on('SIGTERM', exit)
  defer(() => process.off('SIGINT', exit).off('SIGTERM', exit))
}

/** Hosts a world's regions in Colyseus rooms. It resolves once the regions that are free to run here do. */
export async function serve<Input extends Arguments, Acts extends Actions>(
  options: ServeOptions<Input, Acts>,
): Promise<WorldServer<Input>> {
  const settings = settingsOf(options as unknown as ServeOptions)
  if (isServing) throw new FarfieldError('Colyseus allows one server in a process. Close the other one first.')
  isServing = true
  const undoers: (() => unknown)[] = []
  const defer: Defer = (undo) => void undoers.push(undo)
  let closing: Promise<void> | undefined
  async function undoAll(): Promise<void> {
    const failures: unknown[] = []
    for (const undo of undoers.reverse()) await (async () => undo())().catch((error) => failures.push(error))
    isServing = false
    if (failures.length > 0) throw failures[0]
  }
  const close = () => (closing ??= undoAll())

  try {
    let answer: RequestListener = (_request, response) => void response.writeHead(503).end()
    const http = createServer((request, response) => answer(request, response))
    const address = await listen(http, settings, defer)
    const exchange = await startMatchMaker(settings, address, defer)
    const transport = new WebSocketTransport({ noServer: true, maxPayload: LONGEST_FRAME })
    transport.attachToServer(http, { filter: hasSeat })
    const [hosting, placement] = await place(settings, exchange, defer)
    defer(() => placement.close())
    const metricsUrl = await serveMetrics(settings, hosting, defer)
    await placement.start()
    answer = createGateway({ ...settings, listings: hosting.listings, exchange })
    // Its handlers are removed last, so that a second signal can't cut the last commit short.
    if (settings.signals) closeOnSignals(close, settings.onError, (undo) => undoers.unshift(undo))
    return {
      url: `http://${address}`,
      metricsUrl,
      regions: hosting.regions as unknown as WorldServer<Input>['regions'],
      async moveHere(region) {
        if (closing) throw new FarfieldError(`The server is closed, so "${region}" can't move here.`)
        await placement.moveHere(settings.checkRegion(region))
      },
      close,
    }
  } catch (error) {
    await close().catch(settings.onError)
    throw error
  }
}
