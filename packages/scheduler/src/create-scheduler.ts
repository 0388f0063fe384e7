import { type PhaseNeighbour, placePhases } from './phases'
import { loadTime, saveTime } from './saved-time'
import type { Scheduler, SchedulerState } from './scheduler'

/** The options of `createScheduler`. */
export interface SchedulerOptions<Added extends string> {
  /** How many fixed steps there are in a second. Default 50. */
  hertz?: number
  /** The most seconds that one call to `step` simulates, though never less than one step. Default 0.25. */
  maxCatchUp?: number
  /** Your own phases, each placed beside a standard phase or an earlier one of these. */
  phases?: { [Name in Added]: PhaseNeighbour<NoInfer<Added>> }
  /** Whether systems record their `timing` from the start. Default false. */
  isTimed?: boolean
}

/** Creates a scheduler, which holds a game's systems and its time. Call `step` to run it. */
export function createScheduler<Added extends string = never>(options: SchedulerOptions<Added> = {}): Scheduler<Added> {
  const { hertz = 50, maxCatchUp = 0.25, isTimed = false } = options
  if (!(hertz > 0 && Number.isFinite(hertz))) throw new RangeError(`hertz must be finite and above 0, but is ${hertz}.`)
  if (!(maxCatchUp >= 0)) throw new RangeError(`maxCatchUp must be at least 0 seconds, but is ${maxCatchUp}.`)
  const { fixed, frame } = placePhases(options.phases ?? {})
  const state: SchedulerState = {
    hertz,
    isTimed,
    fixed,
    frame,
    phases: [...fixed, ...frame],
    time: { now: 0, dt: 1 / hertz, steps: 0, blend: 0, displayed: 0, frameDt: 0, dropped: 0, isStalled: false },
    maxSteps: Math.max(1, Math.round(maxCatchUp * hertz)),
    entries: [],
    systems: [],
    hooks: [],
    gates: [],
    unchecked: [],
    isStepping: false,
    owed: 0,
    jobsAdded: 0,
    installed: new Map(),
    get plugins() {
      return [...state.installed.keys()]
    },
    undo: null,
    save: () => saveTime(state),
    load: (saved) => loadTime(state, saved),
  }
  // The brand that `findParts` of `@farfield/base` goes by.
  Object.assign(state, { [Symbol.for('farfield.brand')]: 'scheduler' })
  return state as Scheduler<string> as Scheduler<Added>
}
