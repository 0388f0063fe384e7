import { type Scheduler, type System, stateOf, type Time } from './scheduler'
import { addSystem, type SystemOptions } from './systems'

/** Things sorted by level. The `Levels` of `@farfield/lod` fit. */
export interface Buckets {
  /** Each id's level. A value past the last level means that the id is in no bucket. */
  readonly level: Uint8Array
  /** Each level's ids, in the first `counts[level]` places. */
  readonly members: readonly (Int32Array | Uint32Array)[]
  /** How many ids each level has. */
  readonly counts: Int32Array | Uint32Array
  /** Starts the clock of each thing that comes, unless it is set. Returns a function that stops it. */
  startClocks?(clocks: Float64Array, time: { readonly now: number }): () => void
}

/** The things of one level whose turn it is. The object is reused, so read it only during the call. */
export interface Due {
  /** The level that all these things are at. */
  readonly level: number
  /** How many of `ids` and `elapsed` are in use. */
  readonly count: number
  /** The things to run. */
  readonly ids: Int32Array
  /** Seconds since `ids[i]` last ran. */
  readonly elapsed: Float64Array
}

/** The options of `addRatedSystem`. */
export interface RateOptions<Added extends string = never> extends SystemOptions<Added> {
  /**
   * How many times a second each level runs, finest first. Each rate is rounded to a whole number of steps between
   * runs, and a level with 0 sleeps.
   */
  hertz: readonly number[]
  /** Says which level each id is at. */
  buckets: Buckets
  /**
   * When each id last ran. Set a new thing's clock to `time.now`, unless the buckets do that. Two systems can't share
   * clocks.
   */
  clocks: Float64Array
}

/** A system that runs each level at its own rate. */
export interface RatedSystem extends System {
  /** The buckets that the system was given. */
  readonly buckets: Buckets
  /** When each id last ran, in simulated seconds. */
  readonly clocks: Float64Array
  /** Shows `listener` each batch just before it runs. Returns a function that stops it. */
  onRun(listener: (due: Due) => void): () => void
  /** Shows `listener` each batch just after it has run, even if it threw. Returns a function that stops the calls. */
  afterRun(listener: (due: Due) => void): () => void
  /** Runs one thing now, if it is behind. Call it before you read or hit the thing, or change its level. */
  catchUp(id: number): void
}

type Batch = { -readonly [Key in keyof Due]: Due[Key] }

const createBatch = (size: number): Batch => ({
  level: 0,
  count: 0,
  ids: new Int32Array(size),
  elapsed: new Float64Array(size),
})

/**
 * Ids are cut into blocks of `period`, and each block has one turn per step. So dense ids spread exactly evenly.
 * Each block starts at a scrambled place, so ids at a regular stride spread too.
 */
const turnIn = (block: number, period: number, phase: number): number =>
  block * period + (((Math.imul(block, 0x9e3779b1) >>> 8) + phase) % period)

/** Writes the ids whose turn it is, by whichever is shorter: the bucket or the blocks. */
function listTurns(buckets: Buckets, level: number, period: number, steps: number, out: Int32Array): number {
  const size = buckets.counts[level]
  const levels = buckets.level
  const blocks = Math.ceil(levels.length / period)
  const phase = steps % period
  let count = 0
  if (size < blocks) {
    const members = buckets.members[level]
    for (let i = 0; i < size; i++) {
      const id = members[i]
      if (period === 1 || turnIn((id / period) | 0, period, phase) === id) out[count++] = id
    }
  } else {
    for (let block = 0; block < blocks; block++) {
      const id = turnIn(block, period, phase)
      if (id < levels.length && levels[id] === level) out[count++] = id
    }
  }
  return count
}

function checkRates(scheduler: Scheduler<string>, name: string, options: RateOptions<string>): void {
  const { hertz, buckets, clocks, phase = 'simulate' } = options
  const refuse = (problem: string): never => {
    throw new Error(`System "${name}" ${problem}`)
  }
  const sharer = scheduler.systems.find((system) => 'clocks' in system && system.clocks === clocks)
  if (sharer) refuse(`would take its elapsed time from "${sharer.name}". Give it its own clocks, or merge the two.`)
  if (stateOf(scheduler).frame.includes(phase)) refuse(`has rates, which need a fixed phase, but is in "${phase}".`)
  if (hertz.length !== buckets.counts.length) refuse(`has ${hertz.length} rates for ${buckets.counts.length} levels.`)
  if (!hertz.every((rate) => rate >= 0)) refuse(`has the rates ${hertz.join(', ')}. Each must be at least 0.`)
  if (clocks.length < buckets.level.length) refuse(`has ${clocks.length} clocks for ${buckets.level.length} ids.`)
}

/** Adds a system that runs each level at its own rate, with slow levels spread evenly over the steps. */
export function addRatedSystem<Added extends string>(
  scheduler: Scheduler<Added>,
  run: (due: Due, time: Time) => void,
  options: RateOptions<NoInfer<Added>>,
): RatedSystem {
  const { name = run.name, buckets, clocks } = options
  checkRates(scheduler, name, options)
  const { time } = scheduler
  const periods = options.hertz.map((rate) => Math.max(1, Math.round(scheduler.hertz / rate)))
  const turns = createBatch(buckets.level.length)
  // `run` may catch up a neighbour, so each depth of nesting has its own batch.
  const singles: Batch[] = []
  let depth = 0
  const listeners: Record<'before' | 'after', readonly ((due: Due) => void)[]> = { before: [], after: [] }

  function runBehind(batch: Batch, level: number, candidates: number): void {
    const { ids, elapsed } = batch
    const { now } = time
    let count = 0
    for (let i = 0; i < candidates; i++) {
      const id = ids[i]
      if (clocks[id] >= now) continue
      ids[count] = id
      elapsed[count++] = now - clocks[id]
      clocks[id] = now
    }
    batch.level = level
    batch.count = count
    if (count === 0) return
    const { before, after } = listeners
    for (let i = 0; i < before.length; i++) before[i](batch)
    try {
      run(batch, time)
    } finally {
      for (let i = 0; i < after.length; i++) after[i](batch)
    }
  }

  function runTurns(): void {
    for (let level = 0; level < periods.length; level++) {
      if (periods[level] === Number.POSITIVE_INFINITY) continue
      runBehind(turns, level, listTurns(buckets, level, periods[level], time.steps, turns.ids))
    }
  }

  function catchUp(id: number): void {
    if (clocks[id] >= time.now || !(buckets.level[id] < periods.length)) return
    singles[depth] ??= createBatch(1)
    const batch = singles[depth++]
    batch.ids[0] = id
    try {
      runBehind(batch, buckets.level[id], 1)
    } finally {
      depth--
    }
  }

  const listen = (when: keyof typeof listeners) => (listener: (due: Due) => void) => {
    listeners[when] = [...listeners[when], listener]
    return () => {
      listeners[when] = listeners[when].filter((other) => other !== listener)
    }
  }

  const system = addSystem(scheduler, runTurns, { ...options, name })
  const onRemoved = buckets.startClocks?.(clocks, time)
  return Object.assign(system, {
    buckets,
    clocks,
    catchUp,
    onRun: listen('before'),
    afterRun: listen('after'),
    onRemoved,
  })
}
