import type { Arena, Saveable } from '@farfield/base'
import type { Budget } from './budget'
import type { AxisColumns } from './columns'
import type { Explanation } from './explanation'
import type { Ladder } from './ladder'

/** The options of `createLevels`. */
export interface LevelsOptions<Axis extends string = string> {
  /** The ladder that turns each thing's values into its level. */
  ladder: Ladder<Axis>
  /** Every id must be below this number, which may be up to 2²⁶. */
  capacity: number
  /** The arena that holds the columns. Default: a private one. */
  arena?: Arena
  /** Limits how many things get the finer levels. Several sets of levels may share one. */
  budget?: Budget
  /** What one thing costs the budget at each level, finest first. Default: nothing. */
  costs?: readonly number[]
}

/** The levels of many things on one ladder, as a column and as a dense bucket per level. */
export interface Levels<Axis extends string = string> extends Saveable {
  /** The ladder in use, which `retune` replaces. */
  readonly ladder: Ladder<Axis>
  /** The arena that holds the columns. */
  readonly arena: Arena
  /** The budget that limits these levels, if they have one. */
  readonly budget: Budget | null
  /** What one thing costs the budget at each level, finest first. */
  readonly costs: readonly number[]
  /** Each thing's level, by id. An id that was not added has 255. */
  readonly level: Uint8Array
  /** Each level's ids, in the first `counts[level]` places. */
  readonly members: readonly Int32Array[]
  /** How many things are at each level. */
  readonly counts: Int32Array
  /** Adds a thing at the coarsest level, free to leave it at the next `choose`. */
  add(id: number): void
  /** Removes a thing, along with its pins. */
  delete(id: number): void
  /** Makes the ids exactly those below `count`, as the rows of a table are. */
  resize(count: number): void
  /** Puts a thing at a level, whatever its dwell. With `now`, a new dwell and fade start. */
  set(id: number, level: number, now?: number): void
  /**
   * Does `set(ids[i], levels[i], now)` for each i below `count`, or nothing if an id or a level is wrong. It is fastest
   * on typed arrays, with no listener, dwell, fade, pin or budget.
   */
  setAll(ids: ArrayLike<number>, levels: ArrayLike<number>, count: number, now?: number): void
  /**
   * Moves things to the levels that their values ask for, and returns how many moved. A ladder with a dwell or a fade
   * needs `now`, in seconds. A NaN value is an error, and then no level changes.
   */
  choose(values: AxisColumns<Axis>, now?: number): number
  /** Tells the budget what things want, and moves none. Once every kind has asked, call the budget's `grant`. */
  request(values: AxisColumns<Axis>): void
  /**
   * Takes a ladder that differs only in where its thresholds are, from the next choice on. Saves don't hold the change.
   */
  retune(ladder: Ladder<Axis>): void
  /** Holds a thing at level 0 from the next choice on, until every pin has had its `unpin`. */
  pin(id: number): void
  /** Takes one pin off a thing. */
  unpin(id: number): void
  /**
   * How much of a thing's level to show, from 0 to 1. The level `previousOf` has the rest. A thing that turns back in
   * the middle of a fade makes no jump.
   */
  fadeOf(id: number, now: number): number
  /** The level that a thing is fading out of. */
  previousOf(id: number): number
  /**
   * Says why a thing is at its level. It reads the columns that were last passed, so call it before they are measured
   * again.
   */
  explain(id: number): Explanation<Axis>
  /**
   * Calls `listener` once a thing is at a level. `from` is 255 for the thing's first level. Returns a function that
   * stops the calls.
   */
  onEnter(listener: (id: number, level: number, from: number) => void): () => void
  /**
   * Calls `listener` just before a thing leaves a level. `to` is 255 if the thing is being deleted. Returns a function
   * that stops the calls.
   */
  onExit(listener: (id: number, level: number, to: number) => void): () => void
  /** Sets a thing's clock to `time.now` when it is added, if that clock is 0. A rated system calls this for you. */
  startClocks(clocks: Float64Array, time: { readonly now: number }): () => void
  /**
   * Gives the columns back to their arena, and tells no listener. Call `resize(0)` first if listeners should hear of
   * the last exits.
   */
  dispose(): void
}
