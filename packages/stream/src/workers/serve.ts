import type { Reply, Request } from './messages'

/** What a worker's handler is given beside each job's input. */
export interface WorkerJob {
  /** Aborts when the job is cancelled. Only a job that awaits can see that. */
  readonly signal: AbortSignal
  /** Push the output's buffers here, to move them rather than copy them. */
  readonly transfer: ArrayBuffer[]
}

export type Handler<Input, Output> = (input: Input, job: WorkerJob) => Output | Promise<Output>

/** The worker's end. Tells the pool that it is ready, and returns what to call with each request. */
export function serve<Input, Output>(
  handle: Handler<Input, Output>,
  post: (reply: Reply<Output>, transfer: ArrayBuffer[]) => void,
): (request: Request<Input>) => void {
  let current: AbortController | undefined
  const run = async (input: Input): Promise<void> => {
    current = new AbortController()
    const job: WorkerJob = { signal: current.signal, transfer: [] }
    try {
      post({ kind: 'done', output: await handle(input, job) }, job.transfer)
    } catch (error) {
      try {
        // Node 20 clones a DOMException as an empty object.
        post({ kind: 'failed', error: error instanceof DOMException ? new Error(String(error)) : error }, [])
      } catch {
        post({ kind: 'failed', error: new Error(String(error)) }, [])
      }
    }
  }
  post({ kind: 'ready' }, [])
  return (request) => (request.kind === 'run' ? run(request.input) : current?.abort())
}
