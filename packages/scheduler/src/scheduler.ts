// The types that every other file shares. They are together because a plugin and a scheduler each name the other.
import type { Ordered } from './order'
import type { Phase, Phases } from './phases'

/** A scheduler's time, in seconds unless a member says otherwise. The scheduler updates one such object in place. */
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
  /** The seconds that were passed to `step`. */
  readonly frameDt: number
  /** Real time that was never simulated, because of `maxCatchUp` or a stall. */
  readonly dropped: number
  /** Whether the latest step that was due had to wait. See `stallUnless`. */
  readonly isStalled: boolean
}

/** How long a system takes, in milliseconds. It is recorded while the scheduler is `isTimed`. */
export interface Timing {
  /** How many runs were timed. */
  runs: number
  /** The time of the latest run. */
  last: number
  /** The time of the longest run. */
  longest: number
  /** The time of all the runs together. */
  total: number
}

/** A function that a scheduler runs. Pass it to `removeSystem` to take it away. */
export interface System {
  /** The name by which errors, `before` and `after` know the system. */
  readonly name: string
  /** The phase that the system runs in. */
  readonly phase: string
  /** How long the system takes, while the scheduler is `isTimed`. */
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

/** A set of systems that is added and removed as one. */
export interface Plugin {
  /** The name must be unique in its scheduler. */
  readonly name: string
  /** Adds the plugin's systems, jobs, hooks and plugins, all of which are later removed with it. */
  install(scheduler: Scheduler): void
  /** Called on removal, for whatever else `install` set up. */
  uninstall?(): void
}

/** Holds a game's systems and its time. */
export interface Scheduler<Added extends string = never> {
  /** How many fixed steps there are in a second. */
  readonly hertz: number
  /** The time, which is the same object that systems are given. */
  readonly time: Time
  /** The phases, in the order that they run. */
  readonly phases: readonly (Phase | Added)[]
  /** The systems and jobs, in the order that they run. */
  readonly systems: readonly System[]
  /** The plugins, in the order that they were added. */
  readonly plugins: readonly Plugin[]
  /** Whether a call to `step` is under way, so that code can tell whether a system called it. */
  readonly isStepping: boolean
  /** Whether systems record their `timing`. */
  isTimed: boolean
  /** Returns the time as plain data, with the part of a step that is owed. */
  save(): Record<string, string | number>
  /** Puts back the time that `save` returned. Call it between steps. */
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
