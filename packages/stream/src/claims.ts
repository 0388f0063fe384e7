import { checkNumber, checkPositive, FarfieldError, type Point } from '@farfield/base'
import { AHEAD, type Chunk, NEARBY, NEEDED, PRELOADED, UNCLAIMED, WANTED } from './chunk'
import type { ChunkTable } from './chunk-table'
import { type Ring, RingProbe, type StreamView } from './rings'

export interface ClaimOptions {
  /** A cell's side, in metres. */
  size: number
  /** Where each level is wanted, finest first. A ring may span up to 100,000 cells. Default `[{ reach: 1 }]`. */
  rings?: readonly Ring[]
  /**
   * The axes along which space is cut into cells. With `'xz'`, the default, cells are columns and their `y` is 0. With
   * `'xy'` their `z` is 0, and with `'xyz'` they are cubes.
   */
  axes?: 'xz' | 'xy' | 'xyz'
  /** Seconds of travel to prefetch for, up to 16 cells ahead. Default 2. */
  lookahead?: number
  /** Prefetches what a move of this many metres, plus `size / 8`, would want. Default `size / 8`. */
  prefetchMargin?: number
  /** Sets the unload ring, which keeps what a move of this many metres would want. Default `size / 2`. */
  unloadMargin?: number
}

/** The path ahead is sampled every half cell, for at most 16 cells. */
const STRIDE = 0.5
const MOST_STRIDES = 32
/** Paths are walked this much wider, in cells, so that a walk finds every wanted chunk until a view has moved on. */
const SLACK = 0.125
/** How much nearer, in cells, a chunk must be to take the bytes of one that has them. */
const INCUMBENT_LEAD = 0.25

/** Turns views into each chunk's claim and priority. */
export class Claims<Data> {
  readonly size: number
  private readonly probes: RingProbe[]
  private readonly axes: 'xz' | 'xy' | 'xyz'
  private readonly lookahead: number
  private readonly prefetchMargin: number
  private readonly unloadMargin: number
  private updates = 0
  private stride = 0
  /** For each view, in cells: where it is, and how far it will go. */
  private paths = new Float64Array(0)
  private walked = new Float64Array(0)

  constructor(
    private readonly table: ChunkTable<Data>,
    rings: readonly Ring[],
    { size, axes = 'xz', lookahead = 2, prefetchMargin = size / 8, unloadMargin = size / 2 }: ClaimOptions,
    private readonly hasLogic: boolean,
  ) {
    if (axes !== 'xz' && axes !== 'xy' && axes !== 'xyz')
      throw new FarfieldError(`axes must be 'xz', 'xy' or 'xyz', but is ${axes}.`)
    if (rings.length === 0) throw new FarfieldError('rings is empty. Pass at least one, such as { reach: 1 }.')
    this.size = checkPositive('size', size)
    this.axes = axes
    this.lookahead = checkNumber('lookahead', lookahead, 0)
    this.prefetchMargin = checkNumber('prefetchMargin', prefetchMargin, 0) / size
    this.unloadMargin = checkNumber('unloadMargin', unloadMargin, 0) / size
    const widest = Math.max(this.prefetchMargin, this.unloadMargin)
    this.probes = rings.map((ring, level) => new RingProbe(ring, level, size, axes, widest))
  }

  /** Leaves the table in order of priority. */
  update(views: readonly StreamView[]): void {
    const { table } = this
    const { all } = table
    this.updates++
    if (this.tracePaths(views)) this.walkPaths()
    for (let i = 0; i < all.length; i++) {
      this.measure(all[i], views)
      this.rank(all[i])
    }
    table.sort()
  }

  /** What a view at `point` would want, at every level. */
  around(point: Point): Chunk<Data>[] {
    const found: Chunk<Data>[] = []
    for (const probe of this.probes) {
      probe.moveTo(point)
      probe.margin = 0
      probe.forEach(this.table, (chunk) => found.push(chunk))
    }
    return found
  }

  /** Writes `paths`, and returns whether any has strayed from where it was last walked. */
  private tracePaths(views: readonly StreamView[]): boolean {
    const { size } = this
    let hasStrayed = this.paths.length !== 6 * views.length
    if (hasStrayed) {
      this.paths = new Float64Array(6 * views.length)
      this.walked = new Float64Array(6 * views.length)
    }
    const { paths, walked, axes } = this
    for (let i = 0; i < views.length; i++) {
      const view = views[i]
      const vx = view.vx ?? 0
      const vy = axes === 'xz' ? 0 : (view.vy ?? 0)
      const vz = axes === 'xy' ? 0 : (view.vz ?? 0)
      const speed = Math.sqrt(vx * vx + vy * vy + vz * vz)
      const scale = Math.min(this.lookahead / size, (STRIDE * MOST_STRIDES) / speed)
      paths[6 * i] = view.x / size
      paths[6 * i + 1] = axes === 'xz' ? 0 : view.y / size
      paths[6 * i + 2] = axes === 'xy' ? 0 : view.z / size
      paths[6 * i + 3] = vx * scale
      paths[6 * i + 4] = vy * scale
      paths[6 * i + 5] = vz * scale
    }
    // Half the slack on each axis is less than the slack in any direction.
    for (let i = 0; i < paths.length; i++) hasStrayed ||= Math.abs(paths[i] - walked[i]) > SLACK / 2
    return hasStrayed
  }

  private walkPaths(): void {
    const { table, probes, paths } = this
    this.walked.set(paths)
    for (let i = 0; i < table.all.length; i++) table.all[i].stridesAhead = -1
    for (let at = 0; at < paths.length; at += 6) {
      const dx = paths[at + 3]
      const dy = paths[at + 4]
      const dz = paths[at + 5]
      const strides = Math.ceil(Math.sqrt(dx * dx + dy * dy + dz * dz) / STRIDE)
      for (this.stride = 0; this.stride <= strides; this.stride++) {
        const along = this.stride / Math.max(strides, 1)
        for (let level = 0; level < probes.length; level++) {
          const probe = probes[level]
          probe.x = paths[at] + dx * along
          probe.y = paths[at + 1] + dy * along
          probe.z = paths[at + 2] + dz * along
          probe.margin = this.prefetchMargin + SLACK
          probe.forEach(table, this.markAhead)
        }
      }
    }
  }

  private readonly markAhead = (chunk: Chunk<Data>): void => {
    if (chunk.stridesAhead < 0 || this.stride < chunk.stridesAhead) chunk.stridesAhead = this.stride
  }

  private measure(chunk: Chunk<Data>, views: readonly StreamView[]): void {
    const { x, y, z } = chunk.cell
    const probe = this.probes[chunk.id.level]
    chunk.isWanted = chunk.isNearby = false
    chunk.distance = Number.POSITIVE_INFINITY
    for (let i = 0; i < views.length; i++) {
      probe.moveTo(views[i])
      probe.margin = this.unloadMargin
      if (probe.covers(x, y, z)) {
        chunk.isNearby = true
        probe.margin = 0
        chunk.isWanted ||= probe.covers(x, y, z)
      }
      chunk.distance = Math.min(chunk.distance, probe.distance)
    }
    chunk.isInRange = chunk.isWanted || (chunk.isInRange && chunk.isNearby)
  }

  private rank(chunk: Chunk<Data>): void {
    const { level } = chunk.id
    const isLogic = this.hasLogic && level === 0
    chunk.order = chunk.distance - (chunk.isResident ? INCUMBENT_LEAD : 0)
    if (chunk.isWanted || (chunk.isInRange && chunk.isResident)) {
      chunk.claim = isLogic && chunk.isWanted ? NEEDED : WANTED
      // Coarse levels go first, so that there is something to draw everywhere.
      chunk.tier = -level | 0
    } else if (chunk.stridesAhead >= 0) {
      chunk.claim = AHEAD
      // Only what logic will need can cause a stall.
      chunk.tier = chunk.stridesAhead + (isLogic ? 0 : MOST_STRIDES + 1)
    } else {
      chunk.claim = chunk.preloads > 0 ? PRELOADED : chunk.isNearby ? NEARBY : UNCLAIMED
      chunk.tier = 0
    }
    // Only a chunk from a save is joined before it is loaded.
    if (chunk.isJoined && !chunk.loaded) chunk.claim = NEEDED
    if (chunk.claim === UNCLAIMED) chunk.order = -chunk.lastClaimed
    else chunk.lastClaimed = this.updates
  }
}
