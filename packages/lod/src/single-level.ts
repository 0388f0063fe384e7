import { brand, FarfieldError, finiteOrNull, Listeners, openSaved, type Saveable } from '@farfield/base'
import { type Explanation, explain } from './explanation'
import { History, NEVER } from './history'
import { checkRetuning, type Ladder } from './ladder'
import { type AxisValues, levelOn, PlainReading } from './rule'

/** The level of one thing that is no entity, such as a menu, a lobby or a tutorial. */
export interface SingleLevel<Axis extends string = string> extends Saveable {
  /** The ladder in use, which `retune` replaces. */
  readonly ladder: Ladder<Axis>
  /** The present level. It is the coarsest until the first choice, which has no dwell or fade to wait for. */
  readonly level: number
  /** The level that is fading out. */
  readonly previous: number
  /** Moves to where the values belong, and returns the level. A dwell or a fade needs `now`. */
  choose(values: AxisValues<Axis>, now?: number): number
  /** Takes a ladder that differs only in where its thresholds are, from the next choice on. */
  retune(ladder: Ladder<Axis>): void
  /** How much of `level` to show, from 0 to 1. */
  fadeAt(now: number): number
  /** Says why the thing is at its level. */
  explain(): Explanation<Axis>
  /**
   * Calls `listener` when a level is entered. A listener may not change the level. Returns a function that stops the
   * calls.
   */
  onEnter(listener: (level: number) => void): () => void
  /** Calls `listener` when a level is left. Every enter gets one exit. Returns a function that stops the calls. */
  onExit(listener: (level: number) => void): () => void
  /** Leaves the present level, which gives listeners their last exit. */
  dispose(): void
}

/** Creates the level of one thing that is no entity, on the given ladder. */
export function createSingleLevel<Axis extends string>(first: Ladder<Axis>): SingleLevel<Axis> {
  let ladder = first
  const history = new History(ladder, 1)
  const reading = new PlainReading()
  const enters = new Listeners<number>()
  const exits = new Listeners<number>()
  // A copy, since the caller may reuse its object.
  const values: Record<string, number> = Object.fromEntries(ladder.axes.map((axis) => [axis, Number.NaN]))
  let entered: number | null = null
  let chosenAt = NEVER
  let isTelling = false
  reading.values = values
  history.record(0, 0, ladder.coarsest, NEVER)

  function checkIdle(): void {
    if (isTelling) throw new FarfieldError('A level was changed from inside one of its own listeners.')
  }

  function change(to: number | null): void {
    if (to === entered) return
    isTelling = true
    const exitFailure = entered === null ? undefined : exits.tell(entered)
    entered = to
    const enterFailure = to === null ? undefined : enters.tell(to)
    isTelling = false
    const failure = exitFailure ?? enterFailure
    if (failure) throw failure.error
  }

  const single: SingleLevel<Axis> = {
    get ladder() {
      return ladder
    },
    get level() {
      return entered ?? ladder.coarsest
    },
    get previous() {
      return ladder.fade > 0 ? history.previous[0] : single.level
    },
    choose(given, now = Number.NaN) {
      checkIdle()
      history.checkTime(now)
      reading.read(ladder, given)
      for (let i = 0; i < ladder.axes.length; i++) values[ladder.axes[i]] = reading.of(ladder.axes[i])
      reading.values = values
      chosenAt = now
      const next = levelOn(ladder.rule, reading, single.level)
      if (next !== entered && !history.isDwelling(0, now)) {
        history.record(0, single.level, next, entered === null ? NEVER : now)
        change(next)
      }
      return single.level
    },
    retune(next) {
      ladder = checkRetuning(ladder, next)
    },
    fadeAt: (now) => history.fadeOf(0, now),
    explain() {
      const { level } = single
      const facts = { level, wish: level, values: { ...values }, pins: 0, rank: null, isDenied: false }
      return explain(ladder.rule, reading, { ...facts, dwell: history.dwellLeft(0, chosenAt) }) as Explanation<Axis>
    },
    onEnter: (listener) => enters.add(listener),
    onExit: (listener) => exits.add(listener),
    save: () => ({
      format: 'single level',
      version: 1,
      level: entered,
      previous: single.previous,
      changedAt: finiteOrNull(history.changedAt[0]),
      fadeStart: finiteOrNull(history.fadeStarts[0]),
    }),
    load(saved) {
      checkIdle()
      const data = openSaved(saved, 'single level', 1)
      const level = data.get('level').value === null ? null : data.get('level').integer(0, ladder.coarsest)
      const previous = data.get('previous').integer(0, ladder.coarsest)
      const [changedAt, fadeStart] = ['changedAt', 'fadeStart'].map((key) => data.get(key).number(undefined, NEVER))
      history.changedAt.fill(changedAt)
      history.fadeStarts.fill(fadeStart)
      history.previous.fill(previous)
      change(level)
    },
    dispose() {
      checkIdle()
      history.record(0, 0, ladder.coarsest, NEVER)
      change(null)
    },
  }
  return brand('levels', single)
}
