import { type Arena, buildOnLease, checkInteger, FarfieldError } from '@farfield/base'
import { countSectors, type Ends, Network, type TrackBranch } from './network'

export interface TrackOptions {
  /** The ring's sectors' lengths in metres, in driving order from the start line. At least three. */
  lengths: ArrayLike<number>
  /** Other roads, which fork from the ring and rejoin it. Default none. */
  branches?: readonly TrackBranch[]
  /** The arena to allocate from. Default: one of its own. */
  arena?: Arena
}

/** A ring of sectors with branches that rejoin. The ring's sectors are numbered first, then each branch's in turn. */
export interface Track {
  readonly arena: Arena
  /** The ring's sectors and the branches' together. */
  readonly sectorCount: number
  /** A sector's length in metres. */
  lengthOf(sector: number): number
  /** A sector that starts where this one ends, or −1 if `choice` is past the last. At a fork, 0 is the ring. */
  next(sector: number, choice?: number): number
  /** A sector that ends where this one starts, or −1 if `choice` is past the last. At a join, 0 is the ring. */
  previous(sector: number, choice?: number): number
  /** Writes, by sector, the fewest steps from `sector` in any direction. Sectors that meet are a step apart. */
  distancesFrom(sector: number, out: Float32Array): void
  /** Gives its memory back to the arena. */
  dispose(): void
}

class TrackState implements Track {
  readonly arena: Arena
  readonly sectorCount: number
  private readonly queue: Int32Array

  constructor(readonly network: Network) {
    this.arena = network.lease.arena
    this.sectorCount = network.count
    this.queue = network.lease.allocate(Int32Array, network.count)
  }

  lengthOf(sector: number): number {
    this.network.checkSector(sector)
    return this.network.lengths[sector]
  }

  next(sector: number, choice = 0): number {
    return this.across(sector, this.network.ends, this.network.starts, choice)
  }

  previous(sector: number, choice = 0): number {
    return this.across(sector, this.network.starts, this.network.ends, choice)
  }

  distancesFrom(sector: number, out: Float32Array): void {
    const { starts, ends, count } = this.network
    this.network.checkSector(sector)
    if (!(out.length >= count)) {
      throw new FarfieldError(`The track has ${count} sectors, but the array has room for ${out.length} distances.`)
    }
    out.fill(Number.POSITIVE_INFINITY, 0, count)
    out[sector] = 0
    this.queue[0] = sector
    for (let done = 0, queued = 1; done < queued; done++) {
      const from = this.queue[done]
      for (let way = 0; way < 4; way++) {
        const { first, sibling } = way & 1 ? starts : ends
        for (let to = first[(way & 2 ? starts : ends).joint[from]]; to >= 0; to = sibling[to]) {
          if (out[to] !== Number.POSITIVE_INFINITY) continue
          out[to] = out[from] + 1
          this.queue[queued++] = to
        }
      }
    }
  }

  dispose(): void {
    this.network.lease.dispose()
  }

  private across(sector: number, near: Ends, far: Ends, choice: number): number {
    this.network.checkSector(sector)
    if (choice >>> 0 !== choice) checkInteger('A choice', choice, 0, 0xffffffff)
    let found = far.first[near.joint[sector]]
    for (let i = 0; i < choice && found >= 0; i++) found = far.sibling[found]
    return found
  }
}

export function networkOf(track: Track): Network {
  if (!(track instanceof TrackState)) throw new FarfieldError(`A track must come from createTrack, but is ${track}.`)
  track.network.lease.checkOpen()
  return track.network
}

/** Makes a ring of sectors, with any branches. It knows their lengths and joins, but not their shapes. */
export function createTrack({ lengths, branches = [], arena }: TrackOptions): Track {
  const count = countSectors(lengths, branches)
  return buildOnLease(
    'track',
    arena,
    count * 45,
    (lease) => new TrackState(new Network(lease, count, lengths, branches)),
  )
}
