import { type Arena, checkInteger, FarfieldError, type Json, type Lease } from '@farfield/base'
import { BatchReader } from './batch'
import { ABSENT, allocateLevels } from './buckets'
import { type BudgetState, readCosts } from './budget'
import type { Chooser } from './choose'
import { Clocks } from './clocks'
import { Columns } from './columns'
import { type Explanation, explain } from './explanation'
import { History, NEVER } from './history'
import { checkRetuning, type Ladder, mapScales, type Rule, scalesOf } from './ladder'
import type { LevelsOptions } from './levels'
import { checkLevel } from './rule'
import { loadLevels, saveLevels } from './saved-levels'
import { Transitions } from './transitions'

const depthOf = (rule: Rule): number => ('branches' in rule ? 1 + Math.max(...rule.branches.map(depthOf)) : 0)

const narrow = (rule: Rule): Rule =>
  mapScales(rule, (scale) => ({
    ...scale,
    thresholds: scale.thresholds.map(({ enter, exit }) => ({ enter: Math.fround(enter), exit: Math.fround(exit) })),
  }))

export const bytesForLevels = (ladder: Ladder, capacity: number): number =>
  capacity * (24 + 4 * ladder.coarsest + depthOf(ladder.rule))

/** All that a set of levels does, but for finding which things should move. */
export abstract class LevelsState extends Transitions {
  ladder: Ladder
  readonly arena: Arena
  readonly budget: BudgetState | null
  readonly costs: readonly number[]
  /** The ladder's rule as the kernels see it, in f32. */
  readonly rule: Rule
  readonly columns: Columns
  readonly history: History
  /** How many pins each pinned thing has. */
  readonly pins = new Map<number, number>()
  /** The level that each thing's axes ask for. Without a budget, this is `level` itself. */
  readonly wishes: Uint8Array
  /** Every id is below `end`, and every number below `denseEnd` is an id. */
  end = 0
  private denseEnd = 0
  capacity: number
  /** Of the last choice. */
  now = NEVER
  /** Pinned things that may not be at level 0 yet. */
  readonly newlyPinned: number[] = []
  /** Of the rated systems that have these levels as their buckets. */
  clocks: readonly Clocks[] = []
  private isLoading = false
  /** What a choice found. Between choices, its columns are free to hold a batch. */
  protected abstract readonly chooser: Pick<Chooser, 'ids' | 'wanted' | 'readThresholds'>
  private readonly batchReader: BatchReader

  constructor(
    protected readonly lease: Lease,
    { ladder, capacity, budget, costs }: LevelsOptions,
  ) {
    super(lease, capacity, ladder.coarsest + 1)
    this.ladder = ladder
    this.arena = lease.arena
    this.capacity = capacity
    this.costs = readCosts(ladder, costs)
    this.rule = narrow(ladder.rule)
    this.columns = new Columns(lease, ladder, capacity)
    this.batchReader = new BatchReader(lease.arena, capacity, ladder.coarsest)
    this.history = new History(ladder, capacity)
    this.wishes = budget ? allocateLevels(lease, capacity) : this.level
    this.budget = (budget as BudgetState | undefined) ?? null
  }

  add(id: number): void {
    this.checkId(id)
    if (this.isTelling) this.later(this.add, id)
    else if (this.level[id] === ABSENT) this.set(id, this.ladder.coarsest)
  }

  delete(id: number): void {
    this.checkId(id)
    if (this.isTelling) this.later(this.delete, id)
    else if (this.level[id] !== ABSENT) {
      this.denseEnd = Math.min(this.denseEnd, id)
      this.change(id, ABSENT)
      this.pins.delete(id)
      this.wishes[id] = ABSENT
      while (this.end > 0 && this.level[this.end - 1] === ABSENT) this.end--
      this.finish()
    }
  }

  resize(count: number): void {
    this.lease.checkOpen()
    checkInteger('The count', count, 0, this.capacity)
    if (this.isTelling) this.later(this.resize, count)
    else {
      // Each id once, since a listener may undo the change.
      for (let id = this.end; id-- > count; ) this.delete(id)
      for (let id = this.denseEnd; id < count; id++) {
        if (this.denseEnd === id) this.denseEnd++
        this.add(id)
      }
    }
  }

  set(id: number, level: number, now = NEVER): void {
    this.checkId(id)
    checkLevel(this.ladder.coarsest, level)
    if (this.isTelling) this.later<[number, number, number]>(this.set, id, level, now)
    else {
      this.put(id, level, now)
      this.finish()
    }
  }

  setAll(ids: ArrayLike<number>, levels: ArrayLike<number>, count: number, now = NEVER): void {
    this.lease.checkOpen()
    checkInteger('The count', count, 0, Math.min(ids.length, levels.length, this.capacity))
    if (this.isTelling) {
      this.later<[number[], number[], number, number]>(this.setAll, Array.from(ids), Array.from(levels), count, now)
      return
    }
    const end = this.batchReader.read(ids, levels, count, this.chooser)
    const { ids: batch, wanted } = this.chooser
    if (this.isBare) {
      if (this.clocks.length > 0) for (let i = 0; i < count; i++) this.startIfNew(batch[i])
      this.end = Math.max(this.end, end)
      this.moveBatch(batch, wanted, count)
    } else {
      for (let i = 0; i < count; i++) this.put(batch[i], wanted[i], now)
      this.finish()
    }
  }

  retune(ladder: Ladder): void {
    this.lease.checkOpen()
    this.ladder = checkRetuning(this.ladder, ladder)
    const scales = scalesOf(narrow(ladder.rule))
    for (const [i, scale] of scalesOf(this.rule).entries()) Object.assign(scale, scales[i])
    this.chooser.readThresholds()
  }

  pin(id: number): void {
    this.checkPresent(id)
    this.pins.set(id, (this.pins.get(id) ?? 0) + 1)
    this.newlyPinned.push(id)
  }

  unpin(id: number): void {
    const count = this.pins.get(id) ?? 0
    if (count === 0) throw new FarfieldError(`Thing ${id} has no pin to take off.`)
    if (count > 1) this.pins.set(id, count - 1)
    else this.pins.delete(id)
  }

  fadeOf(id: number, now: number): number {
    return this.history.fadeOf(id, now)
  }

  previousOf(id: number): number {
    return this.ladder.fade > 0 ? this.history.previous[id] : this.level[id]
  }

  explain(id: number): Explanation {
    this.checkPresent(id)
    const { columns, budget } = this
    const values: Record<string, number> = {}
    for (const axis of this.ladder.axes) values[axis] = columns.valueOf(axis, id)
    const claim = budget?.claimOf(this, id)
    columns.id = id
    return explain(this.rule, columns, {
      level: this.level[id],
      wish: this.wishes[id],
      values,
      pins: this.pins.get(id) ?? 0,
      dwell: this.history.dwellLeft(id, this.now),
      rank: claim?.rank ?? null,
      isDenied: claim?.isDenied ?? false,
    })
  }

  save(): Json {
    this.lease.checkOpen()
    for (const clocks of this.clocks) clocks.confirm()
    return saveLevels(this)
  }

  load(saved: Json): void {
    this.checkIdle()
    this.isLoading = true
    try {
      loadLevels(this, saved)
    } finally {
      this.isLoading = false
    }
  }

  startClocks(column: Float64Array, time: { readonly now: number }): () => void {
    const clocks = new Clocks(column, time)
    this.clocks = [...this.clocks, clocks]
    // A system that is added late, with clocks that were never used, meets all of the things for the first time.
    if (column.every((clock) => clock === 0)) {
      for (let id = 0; id < this.end; id++) if (this.level[id] !== ABSENT) clocks.start(id)
    }
    return () => {
      this.clocks = this.clocks.filter((other) => other !== clocks)
    }
  }

  dispose(): void {
    this.budget?.leave(this)
    this.capacity = 0
    this.lease.dispose()
  }

  checkIdle(): void {
    this.lease.checkOpen()
    if (this.isTelling) throw new FarfieldError('Levels were chosen or loaded from inside one of their own listeners.')
  }

  shift(id: number, to: number, now: number): void {
    this.history.record(id, this.level[id], to, now)
    this.change(id, to)
  }

  /** Moves the first `count` things found to the levels that they want, unless a pin or a dwell holds them. */
  protected moveAll(count: number, now: number): number {
    const { ids, wanted } = this.chooser
    const { history, pins, newlyPinned, level } = this
    let moved = 0
    this.now = now
    for (let i = 0; i < this.clocks.length; i++) this.clocks[i].confirm()
    if (this.isBare) {
      // The ids rise, so this overwrites nothing that is yet to be read.
      for (; moved < count; moved++) wanted[moved] = wanted[ids[moved]]
      this.moveBatch(ids, wanted, count)
    } else {
      for (let i = 0; i < count; i++) {
        const id = ids[i]
        if (history.isDwelling(id, now) || (pins.size > 0 && pins.has(id))) continue
        this.shift(id, wanted[id], now)
        moved++
      }
    }
    for (let id = newlyPinned.pop(); id !== undefined; id = newlyPinned.pop()) {
      if (!pins.has(id) || level[id] === 0) continue
      this.shift(id, 0, now)
      moved++
    }
    this.finish()
    return moved
  }

  /** Whether a move touches nothing but the buckets, so that a kernel can make it. */
  private get isBare(): boolean {
    return !(this.hasListeners || this.history.isKept || this.budget || this.pins.size > 0)
  }

  private startIfNew(id: number): void {
    if (this.level[id] !== ABSENT || this.isLoading) return
    for (let i = 0; i < this.clocks.length; i++) this.clocks[i].start(id)
  }

  private put(id: number, level: number, now: number): void {
    const from = this.level[id]
    if (from === ABSENT) this.startIfNew(id)
    if (this.history.isKept) {
      if (from === ABSENT) this.history.record(id, level, level, NEVER)
      this.history.record(id, from === ABSENT ? level : from, level, now)
    }
    if (id >= this.end) this.end = id + 1
    if (this.pins.size > 0 && this.pins.has(id)) this.newlyPinned.push(id)
    if (this.budget) this.wishes[id] = level
    if (from !== level) this.change(id, level)
  }

  /** Apart, so that the hot methods hold no closure. */
  private later<Args extends unknown[]>(method: (...args: Args) => void, ...args: Args): void {
    this.postponed.push(() => method.apply(this, args))
  }

  private checkId(id: number): void {
    if (id >>> 0 === id && id < this.capacity) return
    this.lease.checkOpen()
    checkInteger('An id', id, 0, this.capacity - 1)
  }

  protected checkPresent(id: number): void {
    this.checkId(id)
    if (this.level[id] === ABSENT) throw new FarfieldError(`Thing ${id} was not added to these levels.`)
  }
}
