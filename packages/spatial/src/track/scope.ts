import { type Arena, buildOnLease, checkInteger, type Lease } from '@farfield/base'
import type { Ends, Network } from './network'
import { networkOf, type Track } from './track'

export interface TrackScopeOptions {
  track: Track
  /** How many sectors back the tail is, along every road that leads here. */
  behind: number
  /** How many sectors on the head is, along every road that leads on. */
  ahead: number
  /** The arena to allocate from. Default: one of its own. */
  arena?: Arena
}

/** A window on a track. It starts empty. The lists return how many sectors they have, even if `out` is too short. */
export interface TrackScope {
  readonly arena: Arena
  /** Puts the window around a sector, however far that is from the last. */
  moveTo(sector: number): void
  /** Empties the window, so that all of it has just left. */
  clear(): void
  /** Whether a sector is in scope. */
  has(sector: number): boolean
  /** Writes the sectors in scope. Returns how many, even if `out` is short. */
  list(out: Uint32Array): number
  /** What the last `moveTo` or `clear` brought into scope. */
  entered(out: Uint32Array): number
  /** What the last `moveTo` or `clear` put out of scope. */
  left(out: Uint32Array): number
  /** Gives its memory back to the arena. */
  dispose(): void
}

const AHEAD = 1
const BEHIND = 2

/** The sectors of one window, as a list and as a flag each for the ways in which they were reached. */
class Window {
  count = 0
  readonly sectors: Int32Array
  readonly ways: Uint8Array

  constructor(lease: Lease, capacity: number) {
    this.sectors = lease.allocate(Int32Array, capacity)
    this.ways = lease.allocate(Uint8Array, capacity)
  }

  add(sector: number, way: number): void {
    if (this.ways[sector] === 0) this.sectors[this.count++] = sector
    this.ways[sector] |= way
  }

  clear(): void {
    while (this.count > 0) this.ways[this.sectors[--this.count]] = 0
  }
}

/** Enters and leaves are the differences between two whole windows, so they pair whatever the move. */
class ScopeState implements TrackScope {
  readonly arena: Arena
  private now: Window
  private before: Window
  private readonly queue: Int32Array

  constructor(
    private readonly lease: Lease,
    private readonly network: Network,
    private readonly behind: number,
    private readonly ahead: number,
  ) {
    this.arena = lease.arena
    this.now = new Window(lease, network.count)
    this.before = new Window(lease, network.count)
    this.queue = lease.allocate(Int32Array, network.count)
  }

  moveTo(sector: number): void {
    const { starts, ends } = this.network
    this.network.checkSector(sector)
    this.clear()
    this.reach(sector, this.behind, BEHIND, starts, ends)
    this.reach(sector, this.ahead, AHEAD, ends, starts)
  }

  clear(): void {
    this.lease.checkOpen()
    const spare = this.before
    this.before = this.now
    this.now = spare
    spare.clear()
  }

  has(sector: number): boolean {
    this.lease.checkOpen()
    this.network.checkSector(sector)
    return this.now.ways[sector] !== 0
  }

  list(out: Uint32Array): number {
    return this.write(this.now, null, out)
  }

  entered(out: Uint32Array): number {
    return this.write(this.now, this.before, out)
  }

  left(out: Uint32Array): number {
    return this.write(this.before, this.now, out)
  }

  dispose(): void {
    this.lease.dispose()
  }

  /** Breadth first, so a sector that two roads lead to is reached by the one with fewer sectors. */
  private reach(origin: number, steps: number, way: number, near: Ends, far: Ends): void {
    const { now, queue } = this
    now.add(origin, way)
    queue[0] = origin
    for (let step = 0, done = 0, queued = 1; step < steps && done < queued; step++) {
      for (const end = queued; done < end; done++) {
        for (let sector = far.first[near.joint[queue[done]]]; sector >= 0; sector = far.sibling[sector]) {
          if (now.ways[sector] & way) continue
          now.add(sector, way)
          queue[queued++] = sector
        }
      }
    }
  }

  private write(window: Window, except: Window | null, out: Uint32Array): number {
    this.lease.checkOpen()
    let found = 0
    for (let i = 0; i < window.count; i++) {
      if (except?.ways[window.sectors[i]]) continue
      if (found < out.length) out[found] = window.sectors[i]
      found++
    }
    return found
  }
}

/** Makes a window of sectors that moves along a track, and says which have entered and left it. */
export function createTrackScope({ track, behind, ahead, arena }: TrackScopeOptions): TrackScope {
  const network = networkOf(track)
  checkInteger("A scope's behind", behind, 0, Number.MAX_SAFE_INTEGER)
  checkInteger("A scope's ahead", ahead, 0, Number.MAX_SAFE_INTEGER)
  return buildOnLease(
    'track scope',
    arena,
    network.count * 14,
    (lease) => new ScopeState(lease, network, behind, ahead),
  )
}
