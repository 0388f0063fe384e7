// The types that every other file shares. They are together because a plugin and a scheduler each name the other.
import type { Ordered } from './order'
import type { Phase, Phases } from './phases'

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

/** Milliseconds, recorded while the scheduler is `isTimed`. */
export interface Timing {
  runs: number
  last: number
  longest: number
  total: number
}

export interface System {
  readonly name: string
  readonly phase: string
  readonly timing: Timing
}

export interface Entry extends System, Ordered {
  readonly run: (time: Time) => void
  readonly when: ((time: Time) => boolean) | undefined
  /** The phase's place in the frame. */
  readonly rank: number
  isRemoved: boolean
  readonly onRemoved?: () => void
}

export interface Plugin {
  /** Unique in its scheduler. */
  readonly name: string
  /** Systems, jobs, hooks and plugins that this adds are removed with it. */
  install(scheduler: Scheduler): void
  /** Called on removal, for whatever else `install` set up. */
  uninstall?(): void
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
