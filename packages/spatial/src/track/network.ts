import { checkInteger, checkPositive, FarfieldError, type Lease } from '@farfield/base'

/** Another way round ring sectors `from` up to, but not including, `to`. It crosses the start line if `to < from`. */
export interface TrackBranch {
  /** It forks where this ring sector starts. */
  readonly from: number
  /** It rejoins where this ring sector starts. */
  readonly to: number
  /** Its sectors' lengths in metres, in driving order. */
  readonly lengths: ArrayLike<number>
}

const MAX_SECTORS = 0x1000000

/** Checks a road's lengths, and returns their sum. */
function measureRoad(road: string, lengths: ArrayLike<number>, fewest: number): number {
  checkInteger(`The number of sectors in ${road}`, lengths?.length, fewest, MAX_SECTORS)
  let sum = 0
  for (let i = 0; i < lengths.length; i++) sum += checkPositive(`The length of sector ${i} of ${road}`, lengths[i])
  return checkPositive(`The length of ${road}`, sum)
}

/** Checks a circuit, and returns how many sectors it has. */
export function countSectors(ring: ArrayLike<number>, branches: readonly TrackBranch[]): number {
  measureRoad('the ring', ring, 3)
  return branches.reduce((count, { from, to, lengths }, i) => {
    checkInteger(`Branch ${i}'s from`, from, 0, ring.length - 1)
    checkInteger(`Branch ${i}'s to`, to, 0, ring.length - 1)
    if (from === to)
      throw new FarfieldError(`Branch ${i} forks and rejoins at ${to}. It must bypass at least a sector.`)
    measureRoad(`branch ${i}`, lengths, 1)
    return count + lengths.length
  }, ring.length)
}

/** One end of every sector. The sectors with that end at a joint are a list, in rising order. */
export class Ends {
  /** By sector. */
  readonly joint: Int32Array
  /** By joint. */
  readonly first: Int32Array
  /** By sector: the next with this end at the same joint, or −1. */
  readonly sibling: Int32Array

  constructor(lease: Lease, count: number) {
    this.joint = lease.allocate(Int32Array, count)
    this.first = lease.allocate(Int32Array, count).fill(-1)
    this.sibling = lease.allocate(Int32Array, count)
  }

  link(): void {
    for (let sector = this.joint.length; sector-- > 0; ) {
      this.sibling[sector] = this.first[this.joint[sector]]
      this.first[this.joint[sector]] = sector
    }
  }
}

/** A circuit as a graph. Each sector is an edge from one joint to another, and joint 0 is the start line. */
export class Network {
  readonly starts: Ends
  readonly ends: Ends
  readonly lengths: Float64Array
  /** By joint: how much of a lap lies before it. A branch shares out what it bypasses by its own lengths. */
  private readonly shares: Float64Array
  /** By sector: 1 if the start line is in it or at its end. */
  readonly crossings: Uint8Array
  private laid = 0

  constructor(
    readonly lease: Lease,
    readonly count: number,
    ring: ArrayLike<number>,
    branches: readonly TrackBranch[],
  ) {
    this.starts = new Ends(lease, count)
    this.ends = new Ends(lease, count)
    this.lengths = lease.allocate(Float64Array, count)
    this.shares = lease.allocate(Float64Array, count)
    this.crossings = lease.allocate(Uint8Array, count)
    this.lay({ from: 0, to: 0, lengths: ring })
    for (const branch of branches) this.lay(branch)
    this.starts.link()
    this.ends.link()
  }

  checkSector(sector: number): void {
    this.lease.checkOpen()
    if (sector >>> 0 !== sector || sector >= this.count) checkInteger('A sector', sector, 0, this.count - 1)
  }

  /** Laps from the start line before the sector's start. It passes 1 in a sector that holds the line. */
  shareAt(sector: number, along: number): number {
    const from = this.shares[this.starts.joint[sector]]
    const to = this.shares[this.ends.joint[sector]] + this.crossings[sector]
    return along === this.lengths[sector] ? to : from + (to - from) * (along / this.lengths[sector])
  }

  /** A joint inside a road has the number of the sector that starts there. */
  private lay({ from, to, lengths }: TrackBranch): void {
    const total = measureRoad('a road', lengths, 1)
    const wraps = to <= from ? 1 : 0
    const bypassed = this.shares[to] + wraps - this.shares[from]
    let driven = 0
    let crossed = 0
    for (let i = 0; i < lengths.length; i++) {
      const sector = this.laid++
      const isLast = i === lengths.length - 1
      driven += lengths[i]
      const share = this.shares[from] + bypassed * (driven / total)
      const lap = isLast || share >= 1 ? wraps : 0
      if (!isLast) this.shares[sector + 1] = share - lap
      this.starts.joint[sector] = i === 0 ? from : sector
      this.ends.joint[sector] = isLast ? to : sector + 1
      this.lengths[sector] = lengths[i]
      this.crossings[sector] = lap - crossed
      crossed = lap
    }
  }
}
