import type { Saveable, SavedData } from '@farfield/base'
import { addSystem, type Plugin, stallUnless } from '@farfield/scheduler'
import type { StreamView } from './rings'
import type { Stream } from './stream'

/** The options of `streamPlugin`. */
export interface StreamPluginOptions {
  /**
   * The views to stream around, which are read before each fixed step. With `logic` or `paging`, they must be part of
   * the game's state.
   */
  views: readonly StreamView[]
  /** The most joins and leaves in a step, unless a view is in a chunk that hasn't joined. Default 2. */
  work?: number
  /** Returns the time in seconds, for retries and timeouts only. Default: the wall clock. */
  clock?: () => number
  /** The name of the plugin, and of its section in a save. Default `stream`. */
  name?: string
}

const wallClock = (): number => performance.now() / 1000

/** Updates and steps a stream, stalls the scheduler while a needed chunk is missing, and puts the stream in saves. */
export function streamPlugin(stream: Stream, options: StreamPluginOptions): Plugin & Saveable<SavedData> {
  const { views, work = 2, clock = wallClock, name = 'stream' } = options
  function isReady(): boolean {
    stream.update(views, clock())
    return stream.isReady
  }
  // At the start or after a teleport, things would otherwise trickle in before the player's eyes.
  const join = (): boolean => stream.step(stream.hasJumped ? Number.POSITIVE_INFINITY : work)

  return {
    name,
    install(scheduler) {
      stallUnless(scheduler, isReady)
      addSystem(scheduler, join, { name: `join ${name}`, phase: 'input' })
    },
    save: () => stream.save(),
    load: (saved) => stream.load(saved),
  }
}
