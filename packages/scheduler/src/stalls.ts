import { type Scheduler, type SchedulerState, stateOf } from './scheduler'

/** Asks `isReady` before each fixed step. While it says no, none runs. Returns a function that stops the asking. */
export function stallUnless(scheduler: Scheduler<string>, isReady: () => boolean): () => void {
  const state = stateOf(scheduler)
  const stop = (): void => {
    state.gates = state.gates.filter((other) => other !== isReady)
  }
  state.gates = [...state.gates, isReady]
  state.undo?.push(stop)
  return stop
}

/** Every gate is asked, since asking may be what starts its loads. */
export function mustStall({ gates, time }: SchedulerState): boolean {
  let isReady = true
  for (let i = 0; i < gates.length; i++) isReady = gates[i]() && isReady
  time.isStalled = !isReady
  return time.isStalled
}
