import { Client, type Room } from '@colyseus/sdk'
import type { Receiver, Socket } from '@farfield/net'
import { PULSE, ROOM, WORLD } from '../messages'

/** The seconds of silence after which a server counts as gone. A frozen or unplugged one closes no socket. */
const PATIENCE = 5

export interface Call {
  url: string
  region: string | undefined
  token(): string | Promise<string>
  onFailure(error: Error): void
}

/** Opens one connection to a region's room. */
export function dial({ url, region, token, onFailure }: Call, receiver: Receiver): Socket {
  const request = new AbortController()
  const waiting: Uint8Array[] = []
  let room: Room | undefined
  let isOver = false
  // Counted in turns of the timer, so that a pause of this page isn't blamed on the server.
  let silence = 0
  const watch = setInterval(() => {
    if (++silence > PATIENCE) end(new Error(`The server has been silent for ${PATIENCE} seconds.`))
  }, 1000)

  function end(error?: Error): void {
    if (isOver) return
    isOver = true
    clearInterval(watch)
    request.abort()
    room?.connection.close()
    // Never inside the replica's own call to `close`.
    queueMicrotask(() => receiver.closed())
    if (error) onFailure(error)
  }

  async function join(): Promise<void> {
    const client = new Client(url, { fetchFn: (input, init) => fetch(input, { ...init, signal: request.signal }) })
    const joined = await client.join(ROOM, { token: await token(), region })
    // The replica dials again by itself, since the region may be in another process by then.
    joined.reconnection.enabled = false
    joined.onMessage(PULSE, () => {
      silence = 0
    })
    joined.onMessage(WORLD, (bytes: Uint8Array) => {
      silence = 0
      if (!isOver) receiver.receive(bytes)
    })
    joined.onLeave(() => end())
    if (isOver) return joined.connection.close()
    room = joined
    silence = 0
    for (const bytes of waiting.splice(0)) joined.sendBytes(WORLD, bytes)
  }

  join().catch((cause) =>
    end(new Error(`Could not join ${url}: ${cause.message || 'it closed the connection.'}`, { cause })),
  )
  return {
    send(bytes) {
      if (isOver) return
      if (room) room.sendBytes(WORLD, bytes)
      else waiting.push(bytes)
    },
    close: () => end(),
  }
}
