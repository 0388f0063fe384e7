import { checkInteger, FarfieldError } from '@farfield/base'
import type { Reply, Request } from './messages'

/** The options of `createWorkerPool`. */
export interface WorkerPoolOptions<Worker> {
  /** Starts a worker whose script calls `serveJobs`. */
  spawn(): Worker
  /** The most workers at once. Default 2. */
  size?: number
  /** How long a cancelled job may run on before its worker is replaced. Default 1000. */
  graceMilliseconds?: number
  /**
   * How long a new worker has to call `serveJobs`. After that it is ended, and the waiting jobs are rejected unless
   * another worker is serving. Default 20,000.
   */
  startMilliseconds?: number
}

/** Runs jobs in workers, which start on demand and take one job at a time. */
export interface WorkerPool<Input, Output> {
  /** Jobs start in order. The buffers in `transfer` move to the worker when the job starts. */
  run(input: Input, options?: { signal?: AbortSignal; transfer?: ArrayBuffer[] }): Promise<Output>
  /** Ends the workers, and rejects the jobs that are left. */
  dispose(): void
}

/** What the pool needs of a Web Worker or a worker thread. */
export interface Link<Input> {
  post(request: Request<Input>, transfer: ArrayBuffer[]): void
  /** Whether the worker should keep the process alive. */
  setBusy?(isBusy: boolean): void
  terminate(): void
}

export type Connect<Worker, Input, Output> = (
  worker: Worker,
  onReply: (reply: Reply<Output>) => void,
  onCrash: (cause: unknown) => void,
) => Link<Input>

interface Task<Input, Output> {
  readonly input: Input
  readonly transfer: ArrayBuffer[]
  resolve(output: Output): void
  reject(error: unknown): void
}

interface Hand<Input, Output> {
  readonly link: Link<Input>
  isReady: boolean
  task?: Task<Input, Output>
  starting?: ReturnType<typeof setInterval>
  grace?: ReturnType<typeof setTimeout>
}

/** Workers start only for waiting jobs, so a script that cannot start is not respawned for ever. */
export class Pool<Worker, Input, Output> implements WorkerPool<Input, Output> {
  private readonly hands = new Set<Hand<Input, Output>>()
  /** Oldest first. */
  private readonly waiting = new Set<Task<Input, Output>>()
  private readonly size: number
  private readonly graceMilliseconds: number
  private readonly startMilliseconds: number
  private isDisposed = false

  constructor(
    private readonly options: WorkerPoolOptions<Worker>,
    private readonly connect: Connect<Worker, Input, Output>,
  ) {
    this.size = checkInteger('size', options.size ?? 2, 1, 256)
    this.graceMilliseconds = checkInteger('graceMilliseconds', options.graceMilliseconds ?? 1000, 0, 1e9)
    this.startMilliseconds = checkInteger('startMilliseconds', options.startMilliseconds ?? 20_000, 1, 1e9)
  }

  run(input: Input, options: { signal?: AbortSignal; transfer?: ArrayBuffer[] } = {}): Promise<Output> {
    const { signal, transfer = [] } = options
    if (this.isDisposed) return Promise.reject(new FarfieldError('run was called on a disposed worker pool.'))
    if (signal?.aborted) return Promise.reject(signal.reason)
    let onAbort = (): void => {}
    return new Promise<Output>((resolve, reject) => {
      const task = { input, transfer, resolve, reject }
      onAbort = () => this.cancel(task, signal?.reason)
      signal?.addEventListener('abort', onAbort)
      this.waiting.add(task)
      this.dispatch()
    }).finally(() => signal?.removeEventListener('abort', onAbort))
  }

  dispose(): void {
    this.isDisposed = true
    const error = new FarfieldError('The worker pool was disposed before the job finished.')
    while (this.waiting.size > 0) this.takeOldest()?.reject(error)
    for (const hand of this.hands) this.retire(hand, error)
  }

  private takeOldest(): Task<Input, Output> | undefined {
    const [task] = this.waiting
    this.waiting.delete(task)
    return task
  }

  private dispatch(): void {
    let starting = 0
    for (const hand of this.hands) {
      if (!hand.isReady) starting++
      while (hand.isReady && !hand.task && this.waiting.size > 0) this.assign(hand)
    }
    while (starting < this.waiting.size && this.hands.size < this.size) {
      try {
        this.spawn()
        starting++
      } catch (error) {
        this.takeOldest()?.reject(error)
      }
    }
    for (const hand of this.hands) hand.link.setBusy?.(hand.task !== undefined || this.waiting.size > 0)
  }

  private assign(hand: Hand<Input, Output>): void {
    const task = this.takeOldest()
    try {
      if (task) hand.link.post({ kind: 'run', input: task.input }, task.transfer)
      hand.task = task
    } catch (error) {
      task?.reject(error)
    }
  }

  private spawn(): void {
    const link = this.connect(
      this.options.spawn(),
      (reply) => this.hear(hand, reply),
      (cause) => this.replace(hand, cause),
    )
    const hand: Hand<Input, Output> = { link, isReady: false }
    this.hands.add(hand)
    // In ticks, so that a long stall of this thread is not blamed on the worker.
    let ticks = 10
    hand.starting = setInterval(() => --ticks === 0 && this.giveUpOn(hand), this.startMilliseconds / ticks)
    Object(hand.starting).unref?.()
  }

  private giveUpOn(hand: Hand<Input, Output>): void {
    const error = new FarfieldError(
      `A worker did not call serveJobs within ${this.startMilliseconds} ms. Call it in the worker's script, or raise startMilliseconds.`,
    )
    this.retire(hand, error)
    // Otherwise each job in turn would wait as long for a worker of its own.
    if (![...this.hands].some(({ isReady }) => isReady)) while (this.waiting.size > 0) this.takeOldest()?.reject(error)
    this.dispatch()
  }

  private hear(hand: Hand<Input, Output>, reply: Reply<Output>): void {
    if (!this.hands.has(hand)) return
    if (reply?.kind === 'ready') {
      hand.isReady = true
      clearInterval(hand.starting)
    } else if (reply?.kind === 'done') this.finish(hand)?.resolve(reply.output)
    else if (reply?.kind === 'failed') this.finish(hand)?.reject(reply.error)
    this.dispatch()
  }

  private finish(hand: Hand<Input, Output>): Task<Input, Output> | undefined {
    const { task } = hand
    clearTimeout(hand.grace)
    hand.task = undefined
    return task
  }

  private cancel(task: Task<Input, Output>, reason: unknown): void {
    task.reject(reason)
    this.waiting.delete(task)
    for (const hand of this.hands) {
      if (hand.task !== task) continue
      hand.link.post({ kind: 'cancel' }, [])
      hand.grace = setTimeout(() => this.replace(hand, 'it ignored a cancellation'), this.graceMilliseconds)
    }
    this.dispatch()
  }

  private replace(hand: Hand<Input, Output>, cause: unknown): void {
    if (!this.hands.has(hand)) return
    const error = new FarfieldError(`A worker ${hand.isReady ? 'crashed' : 'could not start'}: ${cause}`, { cause })
    if (!hand.isReady) this.takeOldest()?.reject(error)
    this.retire(hand, error)
    this.dispatch()
  }

  private retire(hand: Hand<Input, Output>, error: unknown): void {
    this.hands.delete(hand)
    clearInterval(hand.starting)
    hand.link.terminate()
    this.finish(hand)?.reject(error)
  }
}
