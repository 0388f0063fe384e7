import { type Scheduler, type System, stateOf } from './scheduler'
import { addSystem, removeSystem, type SystemOptions } from './systems'

/** The options of `addJob`. */
export interface JobOptions<Added extends string = never> extends SystemOptions<Added> {
  /**
   * How many units of work the job does each time that it runs. Each `yield` is one unit, and `yield n` is n. Default
   * 1.
   */
  work?: number
  /**
   * Slices the job by the wall clock instead. Fixed phases refuse this, since logic must not depend on the wall clock.
   */
  milliseconds?: number
  /** Lets the game be saved while the job runs, although the save won't hold it. */
  mayBeLost?: boolean
  /** The section of a save that holds its progress. A load leaves it to that section to stop or start the job. */
  section?: string
}

/** A generator that the scheduler advances a slice at a time. Cancel a job with `removeSystem`. */
export interface Job<Result> extends System {
  /** Whether the generator has returned. */
  readonly isDone: boolean
  /** What the generator returned, once it is done. */
  readonly result: Result | undefined
  /** Whether the game may be saved while the job runs, without the job. */
  readonly mayBeLost: boolean
  /** The section of a save that holds the job's progress, if any does. */
  readonly section: string | undefined
}

/** The jobs that are still running in fixed phases. Those in phases that run per frame aren't logic. */
export function logicJobsOf(scheduler: Scheduler<string>): Job<unknown>[] {
  const { frame } = stateOf(scheduler)
  return scheduler.systems.filter(
    (system): system is Job<unknown> => 'isDone' in system && !frame.includes(system.phase),
  )
}

/** Runs a generator a slice at a time, until it returns or throws. */
export function addJob<Result, Added extends string>(
  scheduler: Scheduler<Added>,
  slices: Iterator<number | undefined, Result>,
  options: JobOptions<NoInfer<Added>> = {},
): Job<Result> {
  const state = stateOf(scheduler)
  const {
    name = `job ${++state.jobsAdded}`,
    phase = 'simulate',
    work = 1,
    milliseconds,
    mayBeLost = false,
    section,
  } = options
  const allowance = milliseconds ?? work
  if (!(allowance > 0)) throw new RangeError(`Job "${name}" must have a slice above 0, but has ${allowance}.`)
  if (milliseconds !== undefined && !state.frame.includes(phase)) {
    throw new Error(`Job "${name}" is sliced by milliseconds in the fixed phase "${phase}". Slice logic by work.`)
  }

  /** Returns true if there is more to do. */
  function runSlice(): boolean {
    const start = milliseconds === undefined ? 0 : performance.now()
    for (let spent = 0; spent < allowance; ) {
      const next = slices.next()
      if (next.done) {
        job.result = next.value
        job.isDone = true
        return false
      }
      spent = milliseconds === undefined ? spent + (next.value ?? 1) : performance.now() - start
    }
    return true
  }

  function run(): void {
    let hasMore = false
    try {
      hasMore = runSlice()
    } finally {
      if (!hasMore) removeSystem(scheduler, job)
    }
  }

  const progress: { isDone: boolean; result: Result | undefined } = { isDone: false, result: undefined }
  const job = Object.assign(addSystem(scheduler, run, { ...options, name }), progress, { mayBeLost, section })
  return job
}
