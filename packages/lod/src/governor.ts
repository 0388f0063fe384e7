import { checkInteger, checkNumber, checkPositive } from '@farfield/base'

/** The options of `createGovernor`. */
export interface GovernorOptions {
  /** The longest that a frame's work should take. */
  milliseconds: number
  /** The lowest budget, as a whole number in any unit. */
  min: number
  /** The highest budget, which is also the one that the governor starts with. */
  max: number
  /** How many frames the governor judges at a time, from 4 to 100,000. Default 30. */
  frames?: number
}

/** Moves a budget to hold a frame time. The budget depends on the wall clock, so record it as an input. */
export interface Governor {
  /** The budget as of the last `update`. */
  readonly budget: number
  /** Takes the time that a frame's work took, and returns the budget. */
  update(milliseconds: number): number
}

/** Between this share of the target and all of it, the budget stays. */
const COMFORT = 0.8
/** The share of the target that a change aims for. */
const AIM = 0.9
/** A quarter of the frames may be slower than the one that is judged, so a lone hitch changes nothing. */
const QUANTILE = 0.75
const FIRST_PATIENCE = 20
/** The most windows that pass unjudged after a change. */
const LONGEST_PAUSE = 9
/** After this many windows with no change, the last changes count as settled. */
const CALM = 20

/** Creates a governor, which lowers a budget while frames are too slow, and raises it while they have time to spare. */
export function createGovernor({ milliseconds: target, min, max, frames = 30 }: GovernorOptions): Governor {
  checkPositive("A governor's milliseconds", target)
  checkInteger("A governor's min", min, 0, Number.MAX_SAFE_INTEGER)
  checkInteger("A governor's max", max, min, Number.MAX_SAFE_INTEGER)
  const window = new Float64Array(checkInteger("A governor's frames", frames, 4, 100_000))
  let filled = 0
  let budget = max
  /** The budget before the last raise. Null once that raise has proved sound. */
  let beforeRaise: number | null = null
  let loadBeforeRaise = 0
  /** After a raise that failed: how many windows to wait, unless the load falls well below `loadBeforeRaise`. */
  let waiting = 0
  let patience = FIRST_PATIENCE
  /** The windows that pass unjudged after a change, while things fold or unfold. */
  let pause = 1
  let calm = 0
  let hasRaised = false

  function cut(load: number): number {
    if (beforeRaise === null) {
      // Raises that seemed sound went too far, so the load answers later than the pause allowed for.
      if (hasRaised) pause = Math.min(pause * 3, LONGEST_PAUSE)
      hasRaised = false
      // The budget is leaving the cliff that it waited at.
      waiting = 0
      patience = FIRST_PATIENCE
      return Math.floor(budget * Math.max((AIM * target) / load, 0.5))
    }
    // The cost has a cliff. Each try at it waits twice as long as the last.
    waiting = patience
    patience *= 2
    return beforeRaise
  }

  function raise(load: number): number {
    if (waiting > 0 && load < COMFORT * loadBeforeRaise) {
      waiting = 0
      patience = FIRST_PATIENCE
    }
    if (waiting > 0) {
      waiting--
      return budget
    }
    loadBeforeRaise = load
    // The root keeps a cost that grows as the budget squared from overshooting.
    return Math.ceil(Math.max(budget * Math.min(Math.sqrt((AIM * target) / load), 1.25), 1))
  }

  return {
    get budget() {
      return budget
    },
    update(milliseconds) {
      checkNumber("A frame's milliseconds", milliseconds, 0)
      if (filled++ >= 0) window[filled - 1] = milliseconds
      if (filled < frames) return budget
      const load = window.sort()[Math.floor(frames * QUANTILE)]
      const wanted = load > target ? cut(load) : load < COMFORT * target ? raise(load) : budget
      const next = Math.min(Math.max(wanted, min), max)
      beforeRaise = next > budget ? budget : null
      hasRaised ||= next > budget
      calm = next === budget ? calm + 1 : 0
      if (calm === CALM) {
        pause = 1
        hasRaised = false
      }
      filled = next === budget ? 0 : -frames * pause
      budget = next
      return budget
    },
  }
}
