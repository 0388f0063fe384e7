import { FarfieldError, type Walls } from '@farfield/base'
import { type BakeLevelOptions, type BakeStage, bakeLevel } from './bake-level'
import type { BakedLevel } from './level'
import { loadLevel } from './saved-level'

export interface WorkerBakeOptions extends BakeLevelOptions {
  /** Ends the bake at once, and rejects it with the signal's reason. */
  signal?: AbortSignal
}

interface Job {
  readonly walls: Walls
  readonly options: BakeLevelOptions
}

type Reply =
  | { readonly kind: 'progress'; readonly share: number; readonly stage: BakeStage }
  | { readonly kind: 'done'; readonly bytes: Uint8Array }
  | { readonly kind: 'refused'; readonly message: string }

/** A worker that has said nothing by then is running some other script. */
const START_SECONDS = 60

/** Call this once in a Web Worker's script, before anything is awaited. */
export function serveLevelBakes(): void {
  if (!('WorkerGlobalScope' in globalThis)) throw new FarfieldError('serveLevelBakes must be called in a Web Worker.')
  const post = (reply: Reply): void => self.postMessage(reply)
  self.addEventListener('message', ({ data: { walls, options } }: MessageEvent<Job>) => {
    try {
      const onProgress = (share: number, stage: BakeStage): void => post({ kind: 'progress', share, stage })
      post({ kind: 'done', bytes: bakeLevel(walls, { ...options, onProgress }).save() })
    } catch (error) {
      // Cloning would lose the error's class. Any other error reaches the page as the worker's own.
      if (!(error instanceof FarfieldError)) throw error
      post({ kind: 'refused', message: error.message })
    }
  })
}

/** `bakeLevel` on a new worker whose script calls `serveLevelBakes`. However the bake ends, the worker is ended too. */
export async function bakeLevelOnWorker(
  worker: Worker,
  walls: Walls,
  { signal, onProgress, ...options }: WorkerBakeOptions = {},
): Promise<BakedLevel> {
  if (typeof worker?.addEventListener !== 'function')
    throw new FarfieldError('bakeLevelOnWorker needs a Web Worker. In Node, call bakeLevel.')
  const ended = new AbortController()
  let timer: ReturnType<typeof setTimeout> | undefined
  try {
    signal?.throwIfAborted()
    const bytes = await new Promise<Uint8Array>((resolve, reject) => {
      const fail = (cause: string): void =>
        reject(new FarfieldError(`The worker that bakes the level failed: ${cause}.`))
      function hear({ data: reply }: MessageEvent<Reply>): void {
        clearTimeout(timer)
        try {
          if (reply?.kind === 'progress') onProgress?.(reply.share, reply.stage)
          else if (reply?.kind === 'done') resolve(reply.bytes)
          else if (reply?.kind === 'refused') reject(new FarfieldError(reply.message))
        } catch (error) {
          reject(error)
        }
      }
      const untilEnded = { signal: ended.signal }
      signal?.addEventListener('abort', () => reject(signal.reason), untilEnded)
      worker.addEventListener('message', hear, untilEnded)
      worker.addEventListener('messageerror', () => fail('its reply could not be read'), untilEnded)
      worker.addEventListener(
        'error',
        (event) => {
          event.preventDefault()
          fail(event.message?.replace(/\.$/, '') ?? 'its script did not load')
        },
        untilEnded,
      )
      timer = setTimeout(() => fail(`it did not call serveLevelBakes within ${START_SECONDS} s`), 1000 * START_SECONDS)
      worker.postMessage({ walls, options } satisfies Job)
    })
    return loadLevel(bytes)
  } finally {
    clearTimeout(timer)
    ended.abort()
    worker.terminate()
  }
}
