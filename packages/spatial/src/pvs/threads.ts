/// <reference types="node" />
import { once } from 'node:events'
import { availableParallelism } from 'node:os'
import { parentPort, Worker, workerData } from 'node:worker_threads'
import { checkInteger, FarfieldError } from '@farfield/base'
import type { CellLayout } from '../portals/layout'
import { BATCH, Bake, type BakeOptions } from './bake'
import { Flow } from './flow'
import type { Pvs } from './pvs'

export interface ThreadedBakeOptions extends BakeOptions {
  /** Default: one for each core, up to 16. */
  threads?: number
}

interface Job extends Pick<Bake, 'openings' | 'sights' | 'order' | 'words'> {
  readonly sets: Int32Array
  /** How many of the batch's openings have been taken. */
  readonly taken: Int32Array
}

function serve({ openings, sights, order, words, sets, taken }: Job): void {
  const flow = new Flow(openings, sights)
  parentPort?.on('message', (first: number) => {
    const count = Math.min(BATCH, order.length - first)
    for (let i = Atomics.add(taken, 0, 1); i < count; i = Atomics.add(taken, 0, 1))
      sets.set(flow.run(order[first + i]), i * words)
    parentPort?.postMessage(null)
  })
}

// Each thread runs this same file, wherever a bundler has put it.
if (workerData?.farfieldBake) serve(workerData.farfieldBake)

function failureOf(worker: Worker): Promise<never> {
  return new Promise((_, reject) => {
    worker.on('error', reject)
    worker.on('exit', (code) => reject(new FarfieldError(`A bake's thread stopped early, with the code ${code}.`)))
  })
}

/** `bakePvs` on worker threads, with the same result. */
export async function bakePvsOnThreads(layout: CellLayout, options: ThreadedBakeOptions = {}): Promise<Pvs> {
  const { threads = Math.min(availableParallelism(), 16), onProgress } = options
  checkInteger('The number of threads', threads, 1, BATCH)
  if (workerData?.farfieldBake) {
    throw new FarfieldError(
      "A bake's thread ran the program that started it. Keep @farfield/spatial out of the bundle.",
    )
  }
  const bake = new Bake(layout, SharedArrayBuffer)
  const { openings, sights, order, words } = bake
  const [sets, taken] = [BATCH * words, 1].map((length) => new Int32Array(new SharedArrayBuffer(length * 4)))
  const farfieldBake: Job = { openings, sights, order, words, sets, taken }
  const workers = Array.from(
    { length: Math.min(threads, order.length) },
    // A thread would refuse some of the flags that Node was started with, such as --input-type.
    () => new Worker(new URL(import.meta.url), { workerData: { farfieldBake }, execArgv: [] }),
  )
  const failure = Promise.race(workers.map(failureOf))
  // Every thread exits in the end, when no one is waiting on this.
  failure.catch(() => {})
  try {
    for (let first = 0; first < order.length; first += BATCH) {
      Atomics.store(taken, 0, 0)
      for (const worker of workers) worker.postMessage(first)
      await Promise.race([failure, Promise.all(workers.map((worker) => once(worker, 'message')))])
      const share = bake.accept(first, sets)
      onProgress?.(share)
    }
  } finally {
    await Promise.all(workers.map((worker) => worker.terminate()))
  }
  return bake.finish()
}
