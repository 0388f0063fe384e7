import { type Phase, type Phases, type Placement, placePhases } from './phases'
import type { Plugin } from './plugins'
import { loadTime, saveTime } from './saved-time'
import type { Entry, System } from './systems'

/** Seconds, unless it says otherwise. The scheduler updates one such object in place. */
export interface Time {
  /** Simulated time. It moves on just before `simulate`, so earlier phases see the world as the last step left it. */
  readonly now: number
  /** The length of a fixed step. */
  readonly dt: number
  /** How many times `now` has moved on. */
  readonly steps: number
  /** How far the displayed frame is from the previous step to the latest, from 0 up to 1. */
  readonly blend: number
  /** The simulated time that the displayed frame shows. */
  readonly displayed: number
  /** What was passed to `step`. */
  readonly frameDt: number
  /** Real time that was never simulated, because of `maxCatchUp` or a stall. */
  readonly dropped: number
  /** Whether the latest step that was due had to wait. See `stallUnless`. */
  readonly isStalled: boolean
}

export interface SchedulerOptions<Added extends string> {
  /** Fixed steps per second. Default 50. */
  hertz?: number
  /** The most seconds that one call to `step` simulates, though never less than one step. Default 0.25. */
  maxCatchUp?: number
  /** Your own phases, each placed beside a standard phase or an earlier one of these. */
  phases?: { [Name in Added]: Placement<NoInfer<Added>> }
  isTimed?: boolean
}

export interface Scheduler<Added extends string = never> {
  readonly hertz: number
  readonly time: Time
  /** In the order they run. */
  readonly phases: readonly (Phase | Added)[]
  /** In the order they run. */
  readonly systems: readonly System[]
  /** In the order they were added. */
  readonly plugins: readonly Plugin[]
  /** Whether a call to `step` is under way. */
  readonly isStepping: boolean
  /** Whether systems record their `timing`. */
  isTimed: boolean
  /** The time as plain data, with the part of a step that is owed. */
  save(): Record<string, string | number>
  load(saved: unknown): void
}

export interface SchedulerState extends Scheduler<string>, Phases {
  readonly time: { -readonly [Key in keyof Time]: Time[Key] }
  readonly maxSteps: number
  /** In the order they were added. This, `systems`, `hooks` and `gates` are replaced on change, so a running step is safe. */
  entries: readonly Entry[]
  systems: readonly Entry[]
  hooks: readonly ((system: System) => void)[]
  gates: readonly (() => boolean)[]
  /** Those added since the last step. Names are checked once, so a job or a plugin may leave afterwards. */
  unchecked: readonly Entry[]
  isStepping: boolean
  /** Steps that real time has paid for. */
  owed: number
  jobsAdded: number
  readonly installed: Map<Plugin, (() => void)[]>
  /** While a plugin installs, the list that collects how to undo it. */
  undo: (() => void)[] | null
}

export const stateOf = (scheduler: Scheduler<string>): SchedulerState => scheduler as SchedulerState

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
  Object.assign(state, { [Symbol.for('farfield.part')]: 'scheduler' })
  return state as Scheduler<string> as Scheduler<Added>
}
