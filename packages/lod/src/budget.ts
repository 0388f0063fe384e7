import { checkNumber, FarfieldError } from '@farfield/base'
import { Bids, DWELLING, FREE, PINNED } from './bids'
import { ABSENT } from './buckets'
import type { Columns } from './columns'
import type { History } from './history'
import type { Ladder, Rule } from './ladder'
import { significanceOn } from './rule'

/** The options of `createBudget`. */
export interface BudgetOptions {
  /** The most things at each level or finer, finest first. Levels past the end have no limit. */
  counts?: readonly number[]
  /** The most that all things together may cost. Default: no limit. */
  cost?: number
  /** How much more significant a newcomer must be to displace an incumbent. Default 0.25, a quarter more. */
  margin?: number
}

/** Limits that several sets of levels can share. You may change the limits, and they apply from the next grant. */
export interface Budget {
  /** The most things at each level or finer, finest first. */
  readonly counts: number[]
  /** The most that all things together may cost. */
  cost: number
  /** How much more significant a newcomer must be to displace an incumbent, as a share. */
  margin: number
  /** What all things cost after the last grant. */
  readonly spent: number
  /** How many things the last grant left coarser than they wanted, for lack of room. */
  readonly denied: number
  /** Moves the things of every kind as far toward their requests as the limits allow. Returns how many moved. */
  grant(now?: number): number
}

const MOST_LEVELS = 32

export function readCosts(
  { coarsest }: Ladder,
  costs: readonly number[] = Array(coarsest + 1).fill(0),
): readonly number[] {
  if (costs.length !== coarsest + 1)
    throw new FarfieldError(`There are ${costs.length} costs for ${coarsest + 1} levels.`)
  costs.forEach((cost, level) => {
    if (checkNumber(`The cost of level ${level}`, cost, 0) <= (costs[level - 1] ?? cost)) return
    throw new FarfieldError(`Level ${level} costs ${cost}, which is more than the finer level's ${costs[level - 1]}.`)
  })
  return [...costs]
}

/** What a budget needs of a set of levels. */
interface Bidder {
  readonly ladder: Ladder
  readonly rule: Rule
  readonly costs: readonly number[]
  readonly capacity: number
  readonly end: number
  readonly level: Uint8Array
  readonly wishes: Uint8Array
  readonly pins: ReadonlyMap<number, number>
  readonly newlyPinned: number[]
  readonly columns: Columns
  readonly history: History
  now: number
  checkIdle(): void
  shift(id: number, to: number, now: number): void
  finish(): void
}

interface Kind {
  readonly levels: Bidder
  /** By id: the level that the last grant found, the one that it gave, and the finest that was bid for. */
  readonly found: Uint8Array
  readonly granted: Uint8Array
  readonly asked: Uint8Array
  /** Every id that the last grant found is below this. */
  end: number
}

/**
 * A thing bids for each step from the coarsest level to the one that it wants, at its significance on that step's
 * threshold. So a short budget acts as if every threshold had tightened by the same factor.
 */
export class BudgetState implements Budget {
  readonly counts: number[]
  cost: number
  margin: number
  spent = 0
  denied = 0
  private kinds: Kind[] = []
  private readonly bids = new Bids()
  private readonly taken = new Float64Array(MOST_LEVELS)

  constructor({ counts = [], cost = Number.POSITIVE_INFINITY, margin = 0.25 }: BudgetOptions) {
    this.counts = [...counts]
    this.cost = cost
    this.margin = margin
    this.checkLimits()
  }

  join(levels: Bidder): void {
    const [found, granted, asked] = [0, 1, 2].map(() => new Uint8Array(levels.capacity))
    this.kinds = [...this.kinds, { levels, found, granted, asked, end: 0 }]
  }

  leave(levels: Bidder): void {
    // A grant that is under way must not move it.
    for (const kind of this.kinds) if (kind.levels === levels) kind.end = 0
    this.kinds = this.kinds.filter((kind) => kind.levels !== levels)
    this.bids.count = 0
  }

  checkTime(now: number): void {
    for (let k = 0; k < this.kinds.length; k++) this.kinds[k].levels.history.checkTime(now)
  }

  grant(now = Number.NaN): number {
    const { kinds } = this
    this.checkLimits()
    this.checkTime(now)
    for (let k = 0; k < kinds.length; k++) kinds[k].levels.checkIdle()
    this.bids.count = this.spent = this.denied = 0
    this.taken.fill(0)
    for (let k = 0; k < kinds.length; k++) this.collect(k, now)
    this.serve()
    // Room is given up before it is taken, so the limits hold at every event.
    let moved = 0
    for (let k = 0; k < kinds.length; k++) moved += this.move(kinds[k], now, true)
    for (let k = 0; k < kinds.length; k++) moved += this.move(kinds[k], now, false)
    this.finish(kinds, 0)
    return moved
  }

  claimOf(levels: Bidder, id: number): { rank: number; isDenied: boolean } | undefined {
    const { ids, targets, keys, count } = this.bids
    const k = this.kinds.findIndex((kind) => kind.levels === levels)
    const { asked, granted } = this.kinds[k]
    const level = asked[id]
    let own = 0
    while (own < count && (ids[own] !== id || targets[own] !== k * MOST_LEVELS + level)) own++
    if (own === count) return undefined
    let rank = 1
    for (let bid = 0; bid < count; bid++) {
      if (targets[bid] % MOST_LEVELS === level && (keys[bid] < keys[own] || (keys[bid] === keys[own] && bid < own)))
        rank++
    }
    return { rank, isDenied: granted[id] > level }
  }

  private checkLimits(): void {
    const { counts, cost } = this
    checkNumber("A budget's margin", this.margin, 0)
    if (!(cost >= 0)) throw new FarfieldError(`A budget's cost must be at least 0, but is ${cost}.`)
    for (let level = 0; level < counts.length; level++) {
      if (counts[level] >= (counts[level - 1] ?? 0)) continue
      throw new FarfieldError(
        `A budget's counts are ${counts.join(', ')}, but must start at 0 or more and never fall, since each includes the finer levels.`,
      )
    }
  }

  private collect(k: number, now: number): void {
    const { bids, margin } = this
    const { levels, found, granted, asked } = this.kinds[k]
    const { level, wishes, pins, history, columns, rule, end } = levels
    const { coarsest } = levels.ladder
    let present = 0
    this.kinds[k].end = end
    levels.now = now
    levels.newlyPinned.length = 0
    granted.fill(coarsest, 0, end)
    for (let id = 0; id < end; id++) {
      const held = level[id]
      found[id] = held
      if (held === ABSENT) continue
      present++
      const tier = pins.size > 0 && pins.has(id) ? PINNED : history.isDwelling(id, now) ? DWELLING : FREE
      const finest = tier === PINNED ? 0 : tier === DWELLING ? held : wishes[id]
      asked[id] = finest
      columns.id = id
      for (let step = coarsest - 1; step >= finest; step--) {
        // A thing that was set by hand may have no value yet.
        const significance = significanceOn(rule, columns, step) || 0
        bids.add(
          id,
          k * MOST_LEVELS + step,
          tier,
          step >= held ? significance * (1 + margin) : significance,
          step >= held,
        )
      }
    }
    this.spent += present * levels.costs[coarsest]
  }

  private serve(): void {
    const { bids, kinds, taken, counts, cost } = this
    const order = bids.sort()
    let isSpent = false
    for (let i = 0; i < bids.count; i++) {
      const bid = order[i]
      const id = bids.ids[bid]
      const step = bids.targets[bid] % MOST_LEVELS
      const { levels, granted } = kinds[(bids.targets[bid] - step) / MOST_LEVELS]
      if (granted[id] !== step + 1) continue
      const price = levels.costs[step] - levels.costs[step + 1]
      if (bids.tierOf(bid) !== PINNED) {
        if (step < counts.length && taken[step] + 1 > counts[step]) continue
        // Cheaper bids may not slip past one that didn't fit, or they would outrank it.
        isSpent ||= price > 0 && this.spent + price > cost
        if (isSpent && price > 0) continue
      }
      granted[id] = step
      taken[step]++
      this.spent += price
    }
  }

  /** Leaves alone what another kind's listener has added, set or replaced since the bids. */
  private move(kind: Kind, now: number, isCoarsening: boolean): number {
    const { levels, found, granted, asked } = kind
    const { level, wishes, pins } = levels
    let moved = 0
    for (let id = 0; id < kind.end; id++) {
      if (level[id] === ABSENT || level[id] !== found[id]) continue
      if (isCoarsening && granted[id] > asked[id]) this.denied++
      if (isCoarsening ? granted[id] <= level[id] : granted[id] >= level[id]) continue
      if (!isCoarsening && granted[id] < wishes[id] && !pins.has(id)) continue
      levels.shift(id, granted[id], now)
      moved++
    }
    return moved
  }

  /** Each kind gets its turn, even if an earlier one's listener threw. */
  private finish(kinds: readonly Kind[], k: number): void {
    if (k === kinds.length) return
    try {
      kinds[k].levels.finish()
    } finally {
      this.finish(kinds, k + 1)
    }
  }
}

/** Creates a budget, which gives the finer levels to the most significant things when not all of them fit. */
export const createBudget = (options: BudgetOptions): Budget => new BudgetState(options)
