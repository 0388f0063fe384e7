import {
  type Arena,
  buildOnLease,
  type ColumnType,
  checkInteger,
  checkNumber,
  checkPositive,
  FarfieldError,
  type Lease,
} from '@farfield/base'
import { MAX_TILES } from './box'

type Stamps = Uint8Array | Uint16Array | Uint32Array

export interface GrowthOptions {
  /** Tiles are below this. */
  count: number
  /** The time from planting to fully grown. A function must always give the same answer for a tile. */
  duration: number | ((tile: number) => number)
  /** When an untouched tile was planted, which may be before 0, or `Infinity` for never. Default never. */
  plantedAt?: (tile: number) => number
  /** Bytes per tile. Default 4. */
  bytes?: 1 | 2 | 4
  /** Times of planting are rounded up to a multiple of this. Default 0.1. */
  resolution?: number
  /** The arena to allocate from. Default: one of its own. */
  arena?: Arena
}

/** How grown each tile is. Only the time of planting is stored, so nothing ticks and reading writes nothing. */
export interface Growth {
  /** All of the state, to save or restore: 0 if untouched, 1 if cleared, or else 2 + time planted / resolution. */
  readonly stamps: Stamps
  /** From 0 to 1, or −1 if the tile is bare. */
  at(tile: number, now: number): number
  /** Starts the tile again from 0. */
  plant(tile: number, now: number): void
  /** Makes the tile bare. */
  clear(tile: number): void
  /** Gives its memory back to the arena. */
  dispose(): void
}

const UNTOUCHED = 0
const CLEARED = 1
const FIRST_TIME = 2
const NEVER = Number.POSITIVE_INFINITY

class GrowthState implements Growth {
  private count: number
  private readonly lastStamp: number

  constructor(
    private readonly lease: Lease,
    readonly stamps: Stamps,
    private readonly resolution: number,
    private readonly duration: GrowthOptions['duration'],
    private readonly plantedAt: GrowthOptions['plantedAt'],
  ) {
    this.count = stamps.length
    this.lastStamp = 0xffffffff >>> (32 - 8 * stamps.BYTES_PER_ELEMENT)
  }

  at(tile: number, now: number): number {
    this.checkTile(tile)
    checkNumber('The time', now)
    const stamp = this.stamps[tile]
    let planted = (stamp - FIRST_TIME) * this.resolution
    if (stamp < FIRST_TIME) planted = stamp === UNTOUCHED && this.plantedAt ? this.plantedAt(tile) : NEVER
    if (planted === NEVER) return -1
    if (typeof planted !== 'number' || Number.isNaN(planted)) {
      throw new FarfieldError(`plantedAt must give a time or Infinity, but gave ${planted} for tile ${tile}.`)
    }
    const duration = typeof this.duration === 'number' ? this.duration : this.duration(tile)
    if (!(duration > 0 && duration < NEVER)) checkPositive(`The duration of tile ${tile}`, duration)
    return Math.min(1, Math.max(0, (now - planted) / duration))
  }

  plant(tile: number, now: number): void {
    this.checkTile(tile)
    const stamp = FIRST_TIME + Math.ceil(checkNumber('The time of planting', now, 0) / this.resolution)
    if (stamp > this.lastStamp) {
      throw new FarfieldError(
        `The time of planting is ${now}, but these stamps end at ${(this.lastStamp - FIRST_TIME) * this.resolution}. ` +
          'Pass more bytes or a larger resolution to createGrowth.',
      )
    }
    this.stamps[tile] = stamp
  }

  clear(tile: number): void {
    this.checkTile(tile)
    this.stamps[tile] = CLEARED
  }

  dispose(): void {
    this.count = 0
    this.lease.dispose()
  }

  private checkTile(tile: number): void {
    if (tile >>> 0 === tile && tile < this.count) return
    this.lease.checkOpen()
    checkInteger('A tile', tile, 0, this.count - 1)
  }
}

/** Stores when each tile was planted, and works out how far it has grown only when you ask. */
export function createGrowth({
  count,
  duration,
  plantedAt,
  bytes = 4,
  resolution = 0.1,
  arena,
}: GrowthOptions): Growth {
  checkInteger("A growth's count", count, 1, MAX_TILES)
  checkPositive("A growth's resolution", resolution)
  if (typeof duration !== 'function') checkPositive("A growth's duration", duration)
  if (plantedAt !== undefined && typeof plantedAt !== 'function') {
    throw new FarfieldError(`A growth's plantedAt must be a function of the tile, but is ${plantedAt}.`)
  }
  if (bytes !== 1 && bytes !== 2 && bytes !== 4) {
    throw new FarfieldError(`A growth's bytes must be 1, 2 or 4, but is ${bytes}.`)
  }
  const type: ColumnType<Stamps> = bytes === 1 ? Uint8Array : bytes === 2 ? Uint16Array : Uint32Array
  return buildOnLease('growth', arena, count * bytes, (lease) => {
    return new GrowthState(lease, lease.allocate(type, count), resolution, duration, plantedAt)
  })
}
