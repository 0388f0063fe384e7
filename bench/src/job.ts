/** One side of a job, set up and ready to run. */
export interface Contender<Answer = unknown> {
  /** Fewer runs in a round than the job's, for a side that is slow and costs the same each time. */
  readonly runsPerRound?: number
  /** Untimed work before each run. */
  prepare?(): void
  run(): void
  /** What the runs so far came to. */
  answer(): Answer | Promise<Answer>
}

export interface Job<Answer = unknown> {
  readonly name: string
  readonly peer: string
  readonly target: number
  /** Why it can't run here, if it can't. */
  readonly skip?: string
  /** A round's time is the mean of this many runs. */
  readonly runsPerRound: number
  /** Timed rounds, after `warmUps` untimed ones. Defaults 15 and 3. */
  readonly rounds?: number
  readonly warmUps?: number
  ours(): Contender<Answer> | Promise<Contender<Answer>>
  theirs(): Contender<Answer> | Promise<Contender<Answer>>
  /** Throws if the two sides did not do the same work. It may return figures to report. Default: deep equality. */
  compare?(ours: Answer, theirs: Answer): Record<string, unknown> | undefined
}

export interface Times {
  ours: number
  theirs: number
  /** Default `'ms'`. */
  unit?: 'ms' | 'B/s'
  notes?: Record<string, unknown>
}

/** A job that does its own timing, or that counts bytes. It returns text if it must be skipped. */
export interface OwnJob extends Pick<Job, 'name' | 'peer' | 'target'> {
  run(): Times | string | Promise<Times | string>
}

/** Lets a list hold jobs with different answers. */
export const defineJob = <Answer>(job: Job<Answer>): Job => job

/** Numbers in [0, 1), the same for both sides. */
export function createRandom(seed: number): () => number {
  let state = seed
  return () => {
    state = (state * 48271) % 0x7fffffff
    return state / 0x7fffffff
  }
}

export const randomColumn = (random: () => number, count: number, min: number, max: number): Float64Array =>
  Float64Array.from({ length: count }, () => min + (max - min) * random())

export const sumOf = (values: Iterable<number>): number => [...values].reduce((sum, value) => sum + value, 0)
