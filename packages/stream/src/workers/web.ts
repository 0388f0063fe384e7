import { FarfieldError } from '@farfield/base'
import { Pool, type WorkerPool, type WorkerPoolOptions } from './pool'
import { type Handler, serve } from './serve'

/** A pool of Web Workers. */
export function createWorkerPool<Input, Output>(options: WorkerPoolOptions<Worker>): WorkerPool<Input, Output> {
  return new Pool<Worker, Input, Output>(options, (worker, onReply, onCrash) => {
    if (typeof worker?.addEventListener !== 'function') {
      worker?.terminate?.()
      throw new FarfieldError(
        'spawn must return a Web Worker. In Node, import createWorkerPool from @farfield/stream/node.',
      )
    }
    worker.addEventListener('message', (event) => onReply(event.data))
    worker.addEventListener('messageerror', () => onCrash('its reply could not be read'))
    worker.addEventListener('error', (event) => {
      event.preventDefault()
      onCrash(event.message ?? 'its script did not load')
    })
    return { post: (request, transfer) => worker.postMessage(request, transfer), terminate: () => worker.terminate() }
  })
}

/** Call this once in a Web Worker's script. */
export function serveJobs<Input, Output>(handle: Handler<Input, Output>): void {
  if (!('WorkerGlobalScope' in globalThis)) {
    throw new FarfieldError('serveJobs must be called in a Web Worker. In Node, import it from @farfield/stream/node.')
  }
  const hear = serve(handle, (reply, transfer) => self.postMessage(reply, { transfer }))
  self.addEventListener('message', (event) => hear(event.data))
}
