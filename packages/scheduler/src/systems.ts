import { sortSystems } from './order'
import type { Phase } from './phases'
import { type Scheduler, type System, stateOf, type Time } from './scheduler'

/** The options of `addSystem`. */
export interface SystemOptions<Added extends string = never> {
  /** The name must be unique in its scheduler. Default: the function's name, which a minifier may remove. */
  name?: string
  /** The phase that the system runs in. Default `simulate`. */
  phase?: Phase | Added
  /** The names of systems that this one must run before. They may be added later. */
  before?: string | readonly string[]
  /** The names of systems that this one must run after. They may be added later. */
  after?: string | readonly string[]
  /** The system runs only when this returns true. */
  when?: (time: Time) => boolean
}

/** Adds a function that runs once in each fixed step, or once in each frame if its phase is `render`. */
export function addSystem<Added extends string>(
  scheduler: Scheduler<Added>,
  run: (time: Time) => void,
  options: SystemOptions<NoInfer<Added>> = {},
): System {
  const state = stateOf(scheduler)
  const { name = run.name, phase = 'simulate', before = [], after = [], when } = options
  if (!name) throw new Error('A system needs a name. Pass one in its options, or pass a named function.')
  if (state.entries.some((entry) => entry.name === name)) {
    throw new Error(`There is already a system named "${name}". Pass another name in the options.`)
  }
  const rank = state.phases.indexOf(phase)
  if (rank < 0)
    throw new Error(`System "${name}" is in phase "${phase}", which is not one of ${state.phases.join(', ')}.`)
  const timing = { runs: 0, last: 0, longest: 0, total: 0 }
  const entry = {
    name,
    phase,
    rank,
    run,
    when,
    before: [before].flat(),
    after: [after].flat(),
    timing,
    isRemoved: false,
  }
  state.systems = sortSystems([...state.entries, entry], state.phases)
  state.entries = [...state.entries, entry]
  state.unchecked = [...state.unchecked, entry]
  state.undo?.push(() => removeSystem(scheduler, entry))
  return entry
}

/** Takes a system or a job away at once, even in the middle of a step. */
export function removeSystem(scheduler: Scheduler<string>, system: System): void {
  const state = stateOf(scheduler)
  const entry = state.entries.find((candidate) => candidate === system)
  if (!entry) return
  entry.isRemoved = true
  entry.onRemoved?.()
  for (const list of ['entries', 'systems', 'unchecked'] as const)
    state[list] = state[list].filter((other) => other !== entry)
}

/** Calls `hook` after every system, which is where queued changes apply. Returns a function that stops it. */
export function afterEachSystem(scheduler: Scheduler<string>, hook: (system: System) => void): () => void {
  const state = stateOf(scheduler)
  const stop = (): void => {
    state.hooks = state.hooks.filter((other) => other !== hook)
  }
  state.hooks = [...state.hooks, hook]
  state.undo?.push(stop)
  return stop
}
