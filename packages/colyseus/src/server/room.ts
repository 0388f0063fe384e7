import { type Client, type IRoomCache, matchMaker, Room } from '@colyseus/core'
import type { Region } from '@farfield/net'
import { WORLD } from '../messages'
import { Link } from './link'

/** What a room is listed with. Of two listings for a region, the one with the lower epoch is left over from a crash. */
export interface Listed {
  region: string
  epoch: number
}

export interface RoomSetup extends Listed {
  host: Pick<Region, 'accept'>
  maxClients: number
  onRefusal(): void
}

/** Colyseus copies a room's options, and so they carry only a key to this. */
const setups = new Map<string, RoomSetup>()

/** Joins clients to one region. It has no state of its own, since the region sends each player his own feed. */
export class RegionRoom extends Room<{ metadata: Listed }> {
  override autoDispose = false
  override patchRate = 1000
  override seatReservationTimeout = 5
  private readonly links = new Map<Client, Link>()
  private setup!: RoomSetup
  private isShut = false

  override onCreate({ key }: { key: string }): void {
    this.setup = setups.get(key) as RoomSetup
    const { region, epoch, maxClients } = this.setup
    this.metadata = { region, epoch }
    this.maxClients = maxClients
    this.onMessageBytes(WORLD, (client: Client, bytes: Uint8Array) => this.links.get(client)?.receive(bytes))
    const timer = setInterval(() => {
      for (const link of this.links.values()) link.check()
    }, 1000).unref()
    this.onDispose = () => clearInterval(timer)
  }

  override onJoin(client: Client): void {
    const { host, onRefusal } = this.setup
    this.links.set(client, new Link(client, { accept: (socket) => host.accept(client.auth.id, socket), onRefusal }))
  }

  override onLeave(client: Client): void {
    this.links.get(client)?.closed()
    this.links.delete(client)
  }

  /** Lets nobody more in, and doesn't wait for Redis, which may be down. */
  shut(): void {
    this.isShut = true
    for (const link of this.links.values()) link.close()
    void this.disconnect()
    // biome-ignore lint/complexity/useLiteralKeys: Colyseus would wait for seats that nobody may take any more
    this['_events'].emit('dispose')
  }

  override hasReservedSeat(sessionId: string): boolean {
    return !this.isShut && super.hasReservedSeat(sessionId)
  }
}

export async function createRoom(
  roomName: string,
  setup: RoomSetup,
): Promise<{ room: RegionRoom; listing: IRoomCache }> {
  const key = `${setup.epoch} ${setup.region}`
  setups.set(key, setup)
  try {
    const listing = await matchMaker.handleCreateRoom(roomName, { key })
    return { room: matchMaker.getLocalRoomById(listing.roomId) as RegionRoom, listing }
  } finally {
    setups.delete(key)
  }
}
