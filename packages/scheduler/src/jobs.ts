import { type Scheduler, stateOf } from './scheduler'
import { addSystem, removeSystem, type System, type SystemOptions } from './systems'

export interface JobOptions<Added extends string = never> extends SystemOptions<Added> {
  /** Units of work per run. Each `yield` is one unit, and `yield n` is n. Default 1. */
  work?: number
  /** Slices by the wall clock instead. Only for phases that run per frame, since logic must not depend on it. */
  milliseconds?: number
}

/** Cancel a job with `removeSystem`. */
export interface Job<Result> extends System {
  readonly isDone: boolean
  readonly result: Result | undefined
}

/** Runs a generator a slice at a time, until it returns or throws. */
export function addJob<Result, Added extends string>(
  scheduler: Scheduler<Added>,
  slices: Iterator<number | undefined, Result>,
  options: JobOptions<NoInfer<Added>> = {},
): Job<Result> {
  const state = stateOf(scheduler)
  const { name = `job ${++state.jobsAdded}`, phase = 'simulate', work = 1, milliseconds } = options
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
  const job = Object.assign(addSystem(scheduler, run, { ...options, name }), progress)
  return job
}
