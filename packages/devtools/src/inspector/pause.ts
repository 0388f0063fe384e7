import { type Scheduler, stallUnless } from '@farfield/scheduler'

export interface Pause {
  /** Lets one more fixed step through, when the game next calls `step`. */
  step(): void
  resume(): void
}

/** A pause is a stall, so the game's loop goes on drawing and logic can't tell that it happened. */
export function pause(scheduler: Scheduler<string>): Pause {
  const { time } = scheduler
  let seen = time.steps
  let allowed = 0

  // Another gate may hold a step back, so only one that has run is counted.
  function settle(): number {
    if (time.steps !== seen) allowed = Math.max(0, allowed - 1)
    seen = time.steps
    return allowed
  }

  return {
    step() {
      allowed = settle() + 1
    },
    resume: stallUnless(scheduler, () => settle() > 0),
  }
}
