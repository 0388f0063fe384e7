import { checkNames } from './order'
import { updateDisplayed } from './saved-time'
import { type Entry, type Scheduler, type SchedulerState, type System, stateOf } from './scheduler'
import { mustStall } from './stalls'

/** What `step` throws when a system did. `cause` is what the system threw. */
export class SystemError extends Error {
  override readonly name = 'SystemError'
  /** Further systems that threw in the same call to `step`. */
  readonly others: SystemError[] = []

  constructor(
    readonly system: System,
    cause: unknown,
  ) {
    const reason = cause instanceof Error ? cause.message : String(cause)
    super(`System "${system.name}" threw in phase "${system.phase}": ${reason}`, { cause })
  }
}

/** Without this, a sum of frame times that falls a rounding error short would lose a step. */
const ROUNDING = 1e-7

function runTimed(state: SchedulerState, system: Entry): void {
  const start = performance.now()
  system.run(state.time)
  const { timing } = system
  timing.last = performance.now() - start
  timing.longest = Math.max(timing.longest, timing.last)
  timing.total += timing.last
  timing.runs++
}

function addFailure(first: SystemError | null, system: System, cause: unknown): SystemError {
  const failure = new SystemError(system, cause)
  first?.others.push(failure)
  return first ?? failure
}

/** Runs the phases with ranks from `start` up to `end`. One system's failure doesn't stop the others. */
function runPhases(state: SchedulerState, start: number, end: number, earlier: SystemError | null): SystemError | null {
  const { systems, hooks } = state
  let failure = earlier
  for (let i = 0; i < systems.length; i++) {
    const system = systems[i]
    if (system.rank < start || system.rank >= end || system.isRemoved) continue
    try {
      if (system.when && !system.when(state.time)) continue
      if (state.isTimed) runTimed(state, system)
      else system.run(state.time)
    } catch (error) {
      failure = addFailure(failure, system, error)
    }
    try {
      for (let h = 0; h < hooks.length; h++) hooks[h](system)
    } catch (error) {
      failure = addFailure(failure, system, error)
    }
  }
  return failure
}

/** Adds to the steps that are owed, and drops what is past `maxCatchUp`. Everything stays finite, whatever `dt` is. */
function payForSteps(state: SchedulerState, dt: number): void {
  const { time, hertz, maxSteps } = state
  const owed = Math.min(state.owed + dt * hertz, Number.MAX_VALUE)
  const whole = Math.floor(owed + ROUNDING)
  if (Math.min(whole, maxSteps) > Number.MAX_SAFE_INTEGER) {
    throw new RangeError(`A dt of ${dt} seconds is more steps than can be counted. Pass a smaller dt or maxCatchUp.`)
  }
  state.owed = whole > maxSteps ? maxSteps + (owed - whole) : owed
  if (whole <= maxSteps) return
  const excess = owed === Number.MAX_VALUE ? dt : (whole - maxSteps) / hertz
  time.dropped = Math.min(time.dropped + excess, Number.MAX_VALUE)
}

/**
 * Runs the fixed steps that `dt` seconds of real time pay for, then the frame's phases, and returns how many steps
 * ran. If a system throws, its step and the frame still finish, and then this throws a `SystemError`.
 */
export function step(scheduler: Scheduler<string>, dt: number): number {
  const state = stateOf(scheduler)
  if (!(dt >= 0 && Number.isFinite(dt)))
    throw new RangeError(`dt must be a finite number of seconds, at least 0, but is ${dt}.`)
  if (state.isStepping) throw new Error('step was called from inside a system of the same scheduler.')
  if (state.unchecked.length > 0) {
    checkNames(state.unchecked, state.systems)
    state.unchecked = []
  }

  const { time, hertz, fixed } = state
  const owedBefore = state.owed
  payForSteps(state, dt)
  time.frameDt = dt

  const simulate = fixed.indexOf('simulate')
  const stepsBefore = time.steps
  let failure: SystemError | null = null
  state.isStepping = true
  try {
    while (state.owed + ROUNDING >= 1 && !failure && !mustStall(state)) {
      state.owed--
      failure = runPhases(state, 0, simulate, failure)
      time.now = ++time.steps / hertz
      failure = runPhases(state, simulate, fixed.length, failure)
    }
    if (time.isStalled && state.owed + ROUNDING >= 1) {
      // The picture stands still, and the wait isn't made up for afterwards.
      const kept = time.steps === stepsBefore ? Math.min(owedBefore, 1) : state.owed - Math.floor(state.owed + ROUNDING)
      time.dropped += (state.owed - kept) / hertz
      state.owed = kept
    }
    updateDisplayed(state)
    failure = runPhases(state, fixed.length, state.phases.length, failure)
  } finally {
    state.isStepping = false
  }
  if (failure) throw failure
  return time.steps - stepsBefore
}
