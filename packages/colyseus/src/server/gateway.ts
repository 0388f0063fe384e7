// All that a client can reach. Colyseus's own routes would let it create rooms and send bodies of any size.
import type { IncomingMessage, RequestListener } from 'node:http'
import { type IRoomCache, matchMaker } from '@colyseus/core'
import express, { type ErrorRequestHandler } from 'express'
import { ROOM } from '../messages'
import { checkId } from './identity'
import type { ServeOptions } from './options'
import type { Exchange } from './redis'

const JOIN = `/matchmake/join/${ROOM}`
const LONGEST_BODY = 8192
const SEAT = /^\/[\w-]+\/([\w-]+)\?(?:[^#]*&)?sessionId=([\w-]+)(?:&|$)/

export interface GatewayOptions extends Pick<ServeOptions, 'page'> {
  names: readonly string[]
  roomName: string
  /** Of the rooms in this process. */
  listings: ReadonlyMap<string, IRoomCache>
  exchange: Exchange
  authenticate: NonNullable<ServeOptions['authenticate']>
  onError(error: unknown): void
}

/** A socket is opened only for a seat that is waiting here. */
export function hasSeat({ url = '', socket }: IncomingMessage): boolean {
  const [, roomId, sessionId] = SEAT.exec(url) ?? []
  const room = roomId && matchMaker.getLocalRoomById(roomId)
  if (room && room.roomId === roomId && room.hasReservedSeat(sessionId)) return true
  socket.destroy()
  return false
}

export function createGateway(options: GatewayOptions): RequestListener {
  const { names, roomName, listings, exchange, authenticate, page, onError } = options

  /** With no name, any region will do, since each sends a player on to where his avatar is. */
  async function findRoom(name: string | undefined): Promise<IRoomCache | undefined> {
    const here = name === undefined ? [...listings.values()][0] : listings.get(name)
    if (here) return here
    const rooms = await matchMaker.query({ name: roomName })
    const fitting = rooms.filter(({ metadata }) => name === undefined || metadata.region === name)
    return fitting.sort((a, b) => b.metadata.epoch - a.metadata.epoch)[0]
  }

  async function join({ token, region }: Record<string, unknown>): Promise<[status: number, body: object]> {
    if (typeof token !== 'string') return [400, { error: 'Joining needs a token, as text.' }]
    const name = names.find((each) => each === region)
    if (name !== region) return [404, { error: 'This world has no such region.' }]
    const id = await authenticate(token)
    if (id === null) return [401, { error: 'The token was refused.' }]
    const auth = { id: checkId(id) }
    const room = exchange.isUp() && (await findRoom(name))
    const seat = room && (await matchMaker.reserveSeatFor(room, {}, auth).catch(() => null))
    return seat ? [200, seat] : [503, { error: 'The region is full, or is not running just now.' }]
  }

  const answerFault: ErrorRequestHandler = (error, _request, response, _next) => {
    const isClients = error?.expose === true
    if (!isClients) onError(error)
    if (response.headersSent) response.destroy()
    else
      response.status(isClients ? error.status : 500).json({ error: isClients ? error.message : 'The server failed.' })
  }

  const app = express().disable('x-powered-by')
  // A page from any origin may join, since a token is no cookie. What `page` serves is not opened up in this way.
  app.all(JOIN, (request, response, next) => {
    response.set({
      'Access-Control-Allow-Origin': request.headers.origin ?? '*',
      'Access-Control-Allow-Headers': 'Accept, Authorization, Content-Type',
      'Access-Control-Allow-Credentials': 'true',
      'Access-Control-Max-Age': '7200',
      Vary: 'Origin',
    })
    if (request.method === 'OPTIONS') response.status(204).end()
    else next()
  })
  app.post(JOIN, express.json({ limit: LONGEST_BODY, inflate: false }), async (request, response) => {
    const [status, body] = await join(request.body ?? {})
    response.status(status).json(body)
  })
  app.use('/matchmake', (_request, response) => {
    response.status(404).json({ error: `The only way in is to join "${ROOM}".` })
  })
  if (page) app.use((request, response, next) => page(request, response, next))
  return app.use(answerFault)
}
