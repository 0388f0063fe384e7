import { type Arena, buildOnLease, checkInteger, checkPositive, FarfieldError, type Lease } from '@farfield/base'
import type { Network } from './network'
import { Router } from './route'
import { networkOf, type Track } from './track'

export interface LapCounterOptions {
  track: Track
  /** Ids are below this. */
  capacity: number
  /** Metres backward that turn `wrongWay` on. As many forward turn it off. Default 10. */
  wrongWayAfter?: number
  /** The arena to allocate from. Default: one of its own. */
  arena?: Arena
}

/** How far round a track each of many things is. The columns are by id. `along` is metres from a sector's start. */
export interface LapCounter {
  readonly arena: Arena
  /** Laps from the start line, fraction included. It falls in reverse, and sorts a race into its order. */
  readonly progress: Float64Array
  /** The most whole laps that `progress` has reached, so crossing the line again earns nothing. */
  readonly laps: Int32Array
  /** 1 while the thing goes the wrong way. */
  readonly wrongWay: Uint8Array
  /** Starts a thing, or teleports it, with `lap` whole laps of progress. A grid behind the line is on lap −1. */
  place(id: number, sector: number, along: number, lap?: number): void
  /** Records that a thing drove here, by the shortest way from where it was. It may skip sectors. */
  move(id: number, sector: number, along: number): void
  /** Gives its memory back to the arena. */
  dispose(): void
}

const MAX_CAPACITY = 0x1000000
const MAX_LAP = 1e9

class LapState implements LapCounter {
  readonly arena: Arena
  readonly progress: Float64Array
  readonly laps: Int32Array
  readonly wrongWay: Uint8Array
  private readonly sectors: Int32Array
  private readonly alongs: Float64Array
  /** The lap at the start of the thing's sector. Progress is made afresh from it, so it never drifts. */
  private readonly turns: Int32Array
  /** Metres driven backward and not yet made up, to at most `wrongWayAfter`. */
  private readonly lost: Float64Array
  private readonly router: Router

  constructor(
    private readonly lease: Lease,
    private readonly network: Network,
    capacity: number,
    private readonly wrongWayAfter: number,
  ) {
    this.arena = lease.arena
    this.progress = lease.allocate(Float64Array, capacity)
    this.laps = lease.allocate(Int32Array, capacity)
    this.wrongWay = lease.allocate(Uint8Array, capacity)
    this.sectors = lease.allocate(Int32Array, capacity).fill(-1)
    this.alongs = lease.allocate(Float64Array, capacity)
    this.turns = lease.allocate(Int32Array, capacity)
    this.lost = lease.allocate(Float64Array, capacity)
    this.router = new Router(lease, network)
  }

  place(id: number, sector: number, along: number, lap = 0): void {
    this.check(id, sector, along)
    checkInteger('A lap', lap, -MAX_LAP, MAX_LAP)
    this.turns[id] = lap - Math.floor(this.network.shareAt(sector, along))
    this.laps[id] = this.lost[id] = this.wrongWay[id] = 0
    this.record(id, sector, along)
  }

  move(id: number, sector: number, along: number): void {
    const { router, lost, wrongWayAfter } = this
    this.check(id, sector, along)
    if (this.sectors[id] < 0) throw new FarfieldError(`Thing ${id} is not on the track. Call place before move.`)
    router.find(this.sectors[id], this.alongs[id], sector, along)
    this.turns[id] += router.crossed
    lost[id] = Math.min(Math.max(lost[id] - router.gained, 0), wrongWayAfter)
    if (lost[id] === wrongWayAfter) this.wrongWay[id] = 1
    else if (lost[id] === 0) this.wrongWay[id] = 0
    this.record(id, sector, along)
  }

  dispose(): void {
    this.lease.dispose()
  }

  private record(id: number, sector: number, along: number): void {
    this.sectors[id] = sector
    this.alongs[id] = along
    this.progress[id] = this.turns[id] + this.network.shareAt(sector, along)
    this.laps[id] = Math.max(this.laps[id], Math.floor(this.progress[id]))
  }

  private check(id: number, sector: number, along: number): void {
    this.lease.checkOpen()
    checkInteger('An id', id, 0, this.laps.length - 1)
    this.network.checkSector(sector)
    const length = this.network.lengths[sector]
    if (Number.isFinite(along) && along >= 0 && along <= length) return
    throw new FarfieldError(`A place in sector ${sector} must be from 0 to ${length} metres along, but is ${along}.`)
  }
}

/** Follows racers round a track, and gives each one's progress, laps and direction. */
export function createLapCounter({ track, capacity, wrongWayAfter = 10, arena }: LapCounterOptions): LapCounter {
  const network = networkOf(track)
  checkInteger('The capacity of a lap counter', capacity, 1, MAX_CAPACITY)
  checkPositive("A lap counter's wrongWayAfter", wrongWayAfter)
  const bytes = capacity * 37 + network.count * 24
  return buildOnLease('lap counter', arena, bytes, (lease) => new LapState(lease, network, capacity, wrongWayAfter))
}
