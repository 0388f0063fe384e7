import { checkInteger, checkNumber, checkPositive } from '@farfield/base'
import { type Chunk, type ChunkId, NEARBY, NEEDED } from './chunk'
import type { Pager } from './paging'

/** A load that failed or is slow. */
export interface LoadProblem {
  /** Whether the load failed, or has taken longer than `slowAfter`. */
  readonly kind: 'failed' | 'slow'
  /** The chunk that was being loaded. */
  readonly chunk: ChunkId
  /** How many loads of the chunk have failed in a row. */
  readonly failures: number
  /** What a failed load threw. */
  readonly error?: unknown
}

export interface LoadOptions<Data> {
  /**
   * Returns a chunk's data, or a promise of it. It must give the same data every time, if logic reads that. `signal`
   * aborts when the result is no longer of use.
   */
  load(chunk: ChunkId, signal: AbortSignal): Data | Promise<Data>
  /** Is called once for everything that `load` gave, even after an abort. */
  unload?(chunk: ChunkId, data: Data): void
  /**
   * Returns a chunk's true size. If that exceeds its ring's `bytes`, the next `update` evicts to fit. Default: the
   * ring's `bytes`.
   */
  bytesOf?(data: Data): number
  /** Hears of each load that fails or is slow. Default: `console.warn`. */
  onProblem?(problem: LoadProblem): void
  /** The most loads in flight. An aborted load stops counting at once. Default 4. */
  maxLoads?: number
  /** Seconds until a load is reported as slow. Default 2. */
  slowAfter?: number
  /** Seconds until a load is aborted, and counts as failed. Default 30. */
  timeout?: number
  /**
   * Seconds until the first retry. The wait doubles with each failure, up to 32 times this, and retries never run out.
   * Default 0.25.
   */
  retryAfter?: number
}

const MOST_DOUBLINGS = 5

function warn({ kind, chunk: { level, x, y, z }, error = '' }: LoadProblem): void {
  console.warn(`Loading level ${level} of chunk (${x}, ${y}, ${z}) ${kind === 'slow' ? 'is slow' : 'failed'}.`, error)
}

/** Starts, cancels and retries loads. Its only clock is `time`. */
export class Loads<Data> {
  /** NaN until the first update, which then dates what began before it. */
  time = Number.NaN
  private readonly running: Chunk<Data>[] = []
  private readonly maxLoads: number
  private readonly slowAfter: number
  private readonly timeout: number
  private readonly retryAfter: number

  /** `chunks` is in order of priority, and so is the queue. */
  constructor(
    private readonly chunks: readonly Chunk<Data>[],
    private readonly options: LoadOptions<Data>,
    private readonly pager: Pager | undefined,
    private readonly onLoaded: (chunk: Chunk<Data>) => void,
  ) {
    this.maxLoads = checkInteger('maxLoads', options.maxLoads ?? 4, 1, 1e6)
    this.slowAfter = checkPositive('slowAfter', options.slowAfter ?? 2)
    this.timeout = checkPositive('timeout', options.timeout ?? 30)
    this.retryAfter = checkPositive('retryAfter', options.retryAfter ?? 0.25)
  }

  start(): void {
    const { chunks, running, maxLoads } = this
    // Loads that return at once take no slot, so they are counted too: prefetch stays a piece at a time.
    let started = 0
    for (let i = 0; i < chunks.length; i++) {
      const chunk = chunks[i]
      if (chunk.isResident || !chunk.hasRoom || chunk.claim >= NEARBY) continue
      if (chunk.failures > 0 && !(this.time >= chunk.retryAt)) continue
      if (started >= maxLoads && !chunk.isPinned) continue
      if (running.length >= maxLoads && !(chunk.claim === NEEDED && this.cancelWeakest())) return
      started++
      this.begin(chunk)
    }
  }

  /** Reports slow loads, and fails those that have run out of time. */
  watch(): void {
    const { running } = this
    for (let i = running.length - 1; i >= 0; i--) {
      const chunk = running[i]
      if (!chunk) continue
      if (Number.isNaN(chunk.startedAt)) chunk.startedAt = this.time
      const age = this.time - chunk.startedAt
      if (age >= this.timeout) {
        const error = new DOMException(`The load took more than ${this.timeout} seconds.`, 'TimeoutError')
        this.end(chunk)?.abort(error)
        this.fail(chunk, error)
      } else if (age >= this.slowAfter && !chunk.isSlow) {
        chunk.isSlow = true
        this.report({ kind: 'slow', chunk: chunk.id, failures: chunk.failures })
      }
    }
  }

  /** Cancels the chunk's load, or lets go of its data. */
  drop(chunk: Chunk<Data>): void {
    const { loaded } = chunk
    chunk.loaded = undefined
    this.end(chunk)?.abort()
    if (loaded) this.options.unload?.(chunk.id, loaded.data)
  }

  /** Frees a slot for a chunk that the game is stalled on. */
  private cancelWeakest(): boolean {
    const weakest = this.chunks.findLast(isYielding)
    if (weakest) this.drop(weakest)
    return weakest !== undefined && this.running.length < this.maxLoads
  }

  private begin(chunk: Chunk<Data>): void {
    const attempt = new AbortController()
    chunk.loading = attempt
    chunk.startedAt = this.time
    chunk.isSlow = false
    this.running.push(chunk)
    const reject = (error: unknown): void => {
      if (chunk.loading === attempt) this.fail(chunk, error)
    }
    let result: Data | Promise<Data>
    let page: Promise<Uint8Array | undefined> | undefined
    try {
      page = this.pager?.read(chunk.id)
      // Its failure is heard below, once the data has come and can be unloaded.
      page?.catch(() => {})
      result = this.options.load(chunk.id, attempt.signal)
    } catch (error) {
      reject(error)
      return
    }
    const finish = (data: Data): unknown =>
      !page
        ? this.accept(chunk, attempt, data)
        : page.then(
            (bytes) => this.accept(chunk, attempt, data, bytes),
            (error) => {
              reject(error)
              this.options.unload?.(chunk.id, data)
            },
          )
    if (!page && !isPromise(result)) this.accept(chunk, attempt, result)
    else (isPromise(result) ? result : Promise.resolve(result)).then(finish, reject).then(() => this.start())
  }

  private accept(chunk: Chunk<Data>, attempt: AbortController, data: Data, page?: Uint8Array): void {
    const { options } = this
    if (chunk.loading !== attempt) {
      options.unload?.(chunk.id, data)
      return
    }
    try {
      if (options.bytesOf) chunk.bytes = checkNumber('The result of bytesOf', options.bytesOf(data), 0)
    } catch (error) {
      this.fail(chunk, error)
      options.unload?.(chunk.id, data)
      return
    }
    this.end(chunk)
    chunk.loaded = { data, page }
    chunk.failures = 0
    this.onLoaded(chunk)
  }

  private fail(chunk: Chunk<Data>, error: unknown): void {
    this.end(chunk)
    const wait = this.retryAfter * (1 << Math.min(chunk.failures++, MOST_DOUBLINGS))
    chunk.retryAt = Number.isNaN(this.time) ? Number.NEGATIVE_INFINITY : this.time + wait
    this.report({ kind: 'failed', chunk: chunk.id, failures: chunk.failures, error })
  }

  private end(chunk: Chunk<Data>): AbortController | undefined {
    const attempt = chunk.loading
    if (attempt) this.running.splice(this.running.indexOf(chunk), 1)
    chunk.loading = undefined
    return attempt
  }

  private report(problem: LoadProblem): void {
    if (this.options.onProblem) this.options.onProblem(problem)
    else warn(problem)
  }
}

const isYielding = <Data>(chunk: Chunk<Data>): boolean => chunk.loading !== undefined && chunk.claim !== NEEDED

const isPromise = <Data>(value: Data | Promise<Data>): value is Promise<Data> =>
  typeof value === 'object' && value !== null && 'then' in value && typeof value.then === 'function'
