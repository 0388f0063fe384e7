/// <reference types="node" />
import { once } from 'node:events'
import { availableParallelism } from 'node:os'
import { parentPort, Worker, workerData } from 'node:worker_threads'
import { checkInteger } from '@farfield/base'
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

/** `bakePvs` on worker threads, with the same result. */
export async function bakePvsOnThreads(layout: CellLayout, options: ThreadedBakeOptions = {}): Promise<Pvs> {
  const { threads = Math.min(availableParallelism(), 16), onProgress } = options
  checkInteger('The number of threads', threads, 1, BATCH)
  const bake = new Bake(layout, SharedArrayBuffer)
  const { openings, sights, order, words } = bake
  const [sets, taken] = [BATCH * words, 1].map((length) => new Int32Array(new SharedArrayBuffer(length * 4)))
  const farfieldBake: Job = { openings, sights, order, words, sets, taken }
  const workers = Array.from(
    { length: Math.min(threads, order.length) },
    () => new Worker(new URL(import.meta.url), { workerData: { farfieldBake } }),
  )
  try {
    for (let first = 0; first < order.length; first += BATCH) {
      Atomics.store(taken, 0, 0)
      for (const worker of workers) worker.postMessage(first)
      await Promise.all(workers.map((worker) => once(worker, 'message')))
      const share = bake.accept(first, sets)
      onProgress?.(share)
    }
  } finally {
    await Promise.all(workers.map((worker) => worker.on('error', () => {}).terminate()))
  }
  return bake.finish()
}
