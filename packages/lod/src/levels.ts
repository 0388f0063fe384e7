import type { Arena, Saveable } from '@farfield/base'
import type { Budget } from './budget'
import type { AxisColumns } from './columns'
import type { Explanation } from './explanation'
import type { Ladder } from './ladder'

export interface LevelsOptions<Axis extends string = string> {
  ladder: Ladder<Axis>
  /** Ids are below this. */
  capacity: number
  arena?: Arena
  /** Limits how many things get the finer levels. Several sets of levels may share one. */
  budget?: Budget
  /** What one thing costs the budget at each level, finest first. Default: nothing. */
  costs?: readonly number[]
}

/** The levels of many things on one ladder, as a column and as a dense bucket per level. */
export interface Levels<Axis extends string = string> extends Saveable {
  readonly ladder: Ladder<Axis>
  readonly arena: Arena
  readonly budget: Budget | null
  readonly costs: readonly number[]
  /** By id, or 255 for an id that was not added. */
  readonly level: Uint8Array
  /** Each level's ids, in the first `counts[level]` places. */
  readonly members: readonly Int32Array[]
  readonly counts: Int32Array
  /** Adds a thing at the coarsest level, free to leave it at the next `choose`. */
  add(id: number): void
  /** Its pins go with it. */
  delete(id: number): void
  /** Makes the ids exactly those below `count`, as the rows of a table are. */
  resize(count: number): void
  /** Puts a thing at a level, whatever its dwell. With `now`, a new dwell and fade start. */
  set(id: number, level: number, now?: number): void
  /** Does `set(ids[i], levels[i], now)` for each i below `count`, or nothing if an id or a level is wrong. */
  setAll(ids: ArrayLike<number>, levels: ArrayLike<number>, count: number, now?: number): void
  /** Moves things to where their values belong, and returns how many moved. A dwell or a fade needs `now`. */
  choose(values: AxisColumns<Axis>, now?: number): number
  /** Tells the budget what things want, and moves none. Once every kind has asked, call the budget's `grant`. */
  request(values: AxisColumns<Axis>): void
  /** Takes a ladder that differs only in where its thresholds are, from the next choice on. Saves don't hold it. */
  retune(ladder: Ladder<Axis>): void
  /** Holds a thing at level 0 from the next choice on, until every pin has had its `unpin`. */
  pin(id: number): void
  unpin(id: number): void
  /** How much of a thing's level to show, from 0 to 1. The rest is `previousOf`. */
  fadeOf(id: number, now: number): number
  previousOf(id: number): number
  /** It reads the columns that were last passed, so call it before they are measured again. */
  explain(id: number): Explanation<Axis>
  /** Called once a thing is at a level. `from` is 255 for its first. Returns a function that stops it. */
  onEnter(listener: (id: number, level: number, from: number) => void): () => void
  /** Called just before a thing leaves a level. `to` is 255 for its last. Every enter gets one exit. */
  onExit(listener: (id: number, level: number, to: number) => void): () => void
  /** Sets a thing's clock to `time.now` when it is added, if that clock is 0. A rated system calls this for you. */
  startClocks(clocks: Float64Array, time: { readonly now: number }): () => void
  /** Tells no listener. Call `resize(0)` first if they should hear of the last exits. */
  dispose(): void
}
