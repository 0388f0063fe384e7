/// <reference types="node" />
import { parentPort, type Worker } from 'node:worker_threads'
import { FarfieldError } from '@farfield/base'
import { Pool, type WorkerPool, type WorkerPoolOptions } from './pool'
import { type Handler, serve } from './serve'

/** A pool of worker threads. Idle ones don't keep the process alive. */
export function createWorkerPool<Input, Output>(options: WorkerPoolOptions<Worker>): WorkerPool<Input, Output> {
  return new Pool<Worker, Input, Output>(options, (worker, onReply, onCrash) => {
    worker.on('message', onReply)
    worker.on('messageerror', onCrash)
    worker.on('error', onCrash)
    worker.on('exit', (code) => onCrash(`it exited with code ${code}`))
    return {
      post: (request, transfer) => worker.postMessage(request, transfer),
      setBusy: (isBusy) => (isBusy ? worker.ref() : worker.unref()),
      terminate: () => worker.terminate(),
    }
  })
}

/** Call this once in a worker thread's script. */
export function serveJobs<Input, Output>(handle: Handler<Input, Output>): void {
  const port = parentPort
  if (!port) throw new FarfieldError('serveJobs must be called in a worker thread, but this is the main thread.')
  const hear = serve(handle, (reply, transfer) => port.postMessage(reply, transfer))
  port.on('message', hear)
}
