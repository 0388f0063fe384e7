import { type Arena, buildOnLease, checkInteger, checkNumber, FarfieldError, type Lease } from '@farfield/base'
import { MAX_CAPACITY } from './axis'
import { ABSENT, Buckets } from './buckets'
import { Chooser } from './choose'
import type { Ladder } from './ladder'

export interface LevelsOptions {
  ladder: Ladder
  /** Ids are below this. */
  capacity: number
  arena?: Arena
  /** Called once a thing is at a level, its first too. */
  onEnter?: (id: number, level: number) => void
  /** Called just before a thing leaves a level, for another or for good. Every enter gets one exit. */
  onExit?: (id: number, level: number) => void
}

/** The levels of many things on one ladder, as a column and as a dense bucket per level. */
export interface Levels {
  readonly arena: Arena
  /** By id, or 255 for an id that was not added. */
  readonly level: Uint8Array
  /** Each level's ids, in the first `counts[level]` places. */
  readonly members: readonly Int32Array[]
  readonly counts: Int32Array
  /** Adds a thing at the coarsest level, free to leave it at the next `choose`. */
  add(id: number): void
  delete(id: number): void
  /** Makes the ids exactly those below `count`, as the rows of a table are. */
  resize(count: number): void
  /** Puts a thing at a level, whatever its dwell. With `now`, a new dwell starts. */
  set(id: number, level: number, now?: number): void
  /** Moves things to where their values belong, and returns how many moved. A ladder with a dwell needs `now`. */
  choose(values: ArrayLike<number>, now?: number): number
  dispose(): void
}

class LevelsState extends Buckets implements Levels {
  readonly arena: Arena
  private readonly chooser: Chooser
  private readonly dwell: number
  private readonly heldUntil: Float64Array | null
  private readonly onEnter: LevelsOptions['onEnter']
  private readonly onExit: LevelsOptions['onExit']
  /** Every id is below `end`, and every number below `denseEnd` is an id. */
  private end = 0
  private denseEnd = 0
  private capacity: number
  private exiting = -1

  constructor(
    private readonly lease: Lease,
    { ladder, capacity, onEnter, onExit }: LevelsOptions,
  ) {
    super(lease, capacity, ladder.thresholds.length + 1)
    this.arena = lease.arena
    this.chooser = new Chooser(lease, ladder, this.level)
    this.dwell = ladder.dwell
    this.heldUntil = ladder.dwell > 0 ? lease.allocate(Float64Array, capacity) : null
    this.onEnter = onEnter
    this.onExit = onExit
    this.capacity = capacity
  }

  add(id: number): void {
    this.checkId(id)
    if (this.level[id] === ABSENT) this.set(id, this.counts.length - 1)
  }

  delete(id: number): void {
    this.checkId(id)
    if (this.level[id] === ABSENT) return
    this.denseEnd = Math.min(this.denseEnd, id)
    this.change(id, ABSENT)
    while (this.end > 0 && this.level[this.end - 1] === ABSENT) this.end--
  }

  resize(count: number): void {
    this.lease.checkOpen()
    checkInteger('The count', count, 0, this.capacity)
    while (this.end > count) this.delete(this.end - 1)
    while (this.denseEnd < count) this.add(this.denseEnd++)
  }

  set(id: number, level: number, now = Number.NEGATIVE_INFINITY): void {
    this.checkId(id)
    if (level >>> 0 !== level || level >= this.counts.length) checkInteger('A level', level, 0, this.counts.length - 1)
    if (this.heldUntil) this.heldUntil[id] = now + this.dwell
    if (id >= this.end) this.end = id + 1
    if (this.level[id] !== level) this.change(id, level)
  }

  choose(values: ArrayLike<number>, now = Number.NaN): number {
    const { chooser, heldUntil, level } = this
    this.lease.checkOpen()
    if (heldUntil) checkNumber('With a dwell, the time passed to choose', now)
    if (values.length < this.end)
      throw new FarfieldError(`There are ${values.length} values, but ids go up to ${this.end - 1}.`)
    const found = chooser.choose(values, this.end)
    if (found < 0) throw new FarfieldError(`The axis value of thing ${~found} is NaN, so no level was changed.`)
    let moved = 0
    for (let i = 0; i < found; i++) {
      const id = chooser.ids[i]
      // A listener may have deleted or moved it since.
      if (level[id] === ABSENT || level[id] === chooser.wanted[id]) continue
      if (heldUntil) {
        if (now < heldUntil[id]) continue
        heldUntil[id] = now + this.dwell
      }
      this.change(id, chooser.wanted[id])
      moved++
    }
    return moved
  }

  dispose(): void {
    this.capacity = 0
    this.lease.dispose()
  }

  private checkId(id: number): void {
    if (id >>> 0 === id && id < this.capacity) return
    this.lease.checkOpen()
    checkInteger('An id', id, 0, this.capacity - 1)
  }

  private change(id: number, to: number): void {
    const from = this.level[id]
    if (this.onExit && from !== ABSENT && this.exiting !== id) {
      const outer = this.exiting
      this.exiting = id
      try {
        this.onExit(id, from)
      } finally {
        this.exiting = outer
      }
      // The listener moved or deleted the thing itself, which used up this exit.
      if (this.level[id] !== from) return
    }
    this.move(id, from, to)
    if (this.onEnter && to !== ABSENT) this.onEnter(id, to)
  }
}

export function createLevels(options: LevelsOptions): Levels {
  const { capacity, ladder, arena } = options
  checkInteger('The capacity of levels', capacity, 1, MAX_CAPACITY)
  const bytes = capacity * (26 + 4 * ladder.thresholds.length)
  return buildOnLease('set of levels', arena, bytes, (lease) => new LevelsState(lease, options))
}
