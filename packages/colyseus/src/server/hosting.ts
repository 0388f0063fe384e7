// The regions that run in this process, each with its loop, its room and its letterbox.
import type { IRoomCache } from '@colyseus/core'
import { FarfieldError } from '@farfield/base'
import { openRegion, type Region, type RegionMap, type RegionStore } from '@farfield/net'
import { within } from './deadline'
import { createMetrics } from './metrics'
import type { ServeOptions } from './options'
import type { Post } from './post'
import { createRoom } from './room'
import { startTicking } from './ticker'

/** The seconds that a region's last commit may take. */
const LAST_COMMIT = 10

const DEFAULT_MAX_PLAYERS = 2000

/** Besides its own players, a room has those who near its border, and those on their way to another. */
const SEATS_PER_PLAYER = 4

export interface HostingOptions extends Pick<ServeOptions, 'createGame'> {
  map: RegionMap | undefined
  roomName: string
  secretKey: string
  post: Post
  onError(error: unknown): void
}

export class Hosting {
  readonly regions = new Map<string, Region>()
  readonly listings = new Map<string, IRoomCache>()
  readonly metrics = createMetrics(this.regions)
  private readonly stoppers = new Map<string, (commits: boolean) => Promise<void>>()

  constructor(private readonly options: HostingOptions) {}

  async start(name: string, epoch: number, store: RegionStore): Promise<void> {
    const { createGame, map, roomName, secretKey, post, onError } = this.options
    const setup = await createGame(name)
    if (!setup?.game?.scheduler)
      throw new FarfieldError(`createGame must return { game, protocol, spawn, range }, but gave "${name}" no game.`)
    const { game, onOpen, onClose, ...settings } = setup
    let opened: Region | undefined
    try {
      const send = (to: string, bytes: Uint8Array): void => post.send(name, epoch, to, bytes)
      const region = await openRegion(game, { onError, ...settings, name, map, store, secretKey, post: send })
      opened = region
      onOpen?.(region)
      const { room, listing } = await createRoom(roomName, {
        region: name,
        epoch,
        host: region,
        maxClients: SEATS_PER_PLAYER * (settings.maxPlayers ?? DEFAULT_MAX_PLAYERS),
        onRefusal: () => this.metrics.refusedSockets.inc({ region: name }),
      })
      const stopListening = post.listen(name, (bytes) => region.receive(bytes))
      const stopTicking = startTicking(game.scheduler.hertz, (dt) => this.tick(region, dt))
      this.regions.set(name, region)
      this.listings.set(name, listing)
      this.stoppers.set(name, async (commits) => {
        stopTicking()
        stopListening()
        try {
          const closing = commits ? region.close() : region.dispose()
          room.shut()
          const late = `The store did not take the last commit of "${name}" in ${LAST_COMMIT} seconds.`
          if (closing) await within(LAST_COMMIT, late, closing)
        } finally {
          region.dispose()
          onClose?.()
        }
      })
    } catch (error) {
      opened?.dispose()
      onClose?.()
      throw error
    }
  }

  /** Without `commits`, what is unsaved is given up, as it must be once another process has the region. */
  async stop(name: string, commits: boolean): Promise<void> {
    const stop = this.stoppers.get(name)
    for (const table of [this.stoppers, this.regions, this.listings]) table.delete(name)
    await stop?.(commits)
  }

  private tick(region: Region, dt: number): void {
    const stopTimer = this.metrics.tickSeconds.startTimer({ region: region.name })
    try {
      region.step(dt)
    } catch (error) {
      this.options.onError(error)
    }
    stopTimer()
  }
}
