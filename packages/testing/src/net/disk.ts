// A region's store, which outlives the processes that open it.
import type { RegionStore } from '@farfield/net'
import type { Timeline } from './timeline'
import type { Weather } from './weather'

/** What a commit that was made to fail rejects with. */
export class CommitFailure extends Error {}

export type CommitStage = 'committing' | 'durable' | 'committed'

type Changes = ReadonlyMap<string, Uint8Array | null>

/** One process's hold on a store. */
export interface Lease {
  readonly store: RegionStore
  /** While it is true, commits take no time and never fail, so that a region opens without the network running. */
  isInstant: boolean
  /** Nothing more is heard of the commits that are under way. With `isKept`, they become durable first. */
  cut(isKept: boolean): void
}

export interface DiskSurroundings {
  readonly timeline: Timeline
  weather(): Weather
  reached(stage: CommitStage): void
  /** A commit's promise has been settled, and whatever waits for it has yet to run. */
  answered(): void
}

function write(data: Map<string, Uint8Array>, changes: Changes): void {
  for (const [key, bytes] of changes) {
    if (bytes) data.set(key, bytes)
    else data.delete(key)
  }
}

export function leaseOn(data: Map<string, Uint8Array>, surroundings: DiskSurroundings): Lease {
  const { timeline, weather, reached, answered } = surroundings
  const unwritten = new Set<Changes>()
  let [isCut, busyUntil] = [false, 0]

  function commit(given: Changes): Promise<void> {
    const changes = new Map([...given].map(([key, bytes]) => [key, bytes?.slice() ?? null]))
    if (isCut) return Promise.reject(new CommitFailure('This process has lost its store.'))
    if (lease.isInstant) return Promise.resolve(write(data, changes))
    const { commitDelay, commitFailures } = weather()
    const fails = timeline.happens(commitFailures)
    const isKept = !fails || timeline.happens(0.5)
    busyUntil = Math.max(busyUntil, timeline.tickAfter(commitDelay))
    unwritten.add(changes)
    // The region is in the middle of a step, which a listener that crashes it must not cut short.
    timeline.at(timeline.tick, () => isCut || reached('committing'))
    return new Promise((resolve, reject) => {
      timeline.at(busyUntil, () => {
        if (isCut) return
        unwritten.delete(changes)
        if (isKept) write(data, changes)
        if (isKept) reached('durable')
        timeline.at(timeline.tickAfter(commitDelay), () => {
          if (isCut) return
          answered()
          if (fails) return reject(new CommitFailure('The simulated store failed to commit.'))
          resolve()
          timeline.at(timeline.tick, () => isCut || reached('committed'))
        })
      })
    })
  }

  const lease: Lease = {
    store: { read: async () => [...data], commit },
    isInstant: true,
    cut(isKept) {
      for (const changes of isKept ? unwritten : []) write(data, changes)
      unwritten.clear()
      isCut = true
    },
  }
  return lease
}
