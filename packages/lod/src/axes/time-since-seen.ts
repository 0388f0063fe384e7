import {
  buildOnLease,
  checkInteger,
  checkNumber,
  FarfieldError,
  finiteOrNull,
  openSaved,
  type Saveable,
} from '@farfield/base'
import { type AxisOptions, checkCapacity, checkId } from './options'

/** The options of `createTimeSinceSeenAxis`. */
export interface TimeSinceSeenOptions extends AxisOptions {
  /** When each thing was last seen, if something else writes that, as the spatial plugin does `LastSeen`. */
  lastSeen?: Float64Array
  /**
   * For how many seconds after each sighting a touched thing still counts as just seen. It may be infinite. Default 60.
   */
  keep?: number
}

/** Seconds since each thing was seen, and infinity if it never was. Lower is finer. */
export interface TimeSinceSeenAxis extends Saveable {
  /** Marks the first `count` of `ids` as seen at `now`. Any visible list will do. */
  see(ids: ArrayLike<number>, count: number, now: number): void
  /** Marks a thing as seen, and as one that the player will remember for `keep` seconds after each sighting. */
  touch(id: number, now: number, keep?: number): void
  /** Clears an id that is about to mean another thing. */
  reset(id: number): void
  /** Returns the values of the first `count` things, in a column that it reuses. It changes no state. */
  measure(now: number, count?: number): Float32Array
  /** Gives the columns back to their arena. */
  dispose(): void
}

const NEVER = Number.NEGATIVE_INFINITY

function checkKeep(keep: number): number {
  if (keep >= 0) return keep
  throw new FarfieldError(`The seconds to keep a touched thing must be at least 0, but are ${keep}.`)
}

/** Creates an axis of the seconds since each thing was last seen. */
export function createTimeSinceSeenAxis(options: TimeSinceSeenOptions): TimeSinceSeenAxis {
  const { capacity, arena, keep: usualKeep = 60 } = options
  checkKeep(usualKeep)
  if (options.lastSeen && options.lastSeen.length < capacity) {
    throw new FarfieldError(`lastSeen has ${options.lastSeen.length} values, but the capacity is ${capacity}.`)
  }

  return buildOnLease('axis', arena, checkCapacity(capacity) * 20, (lease) => {
    const lastSeen = options.lastSeen ?? lease.allocate(Float64Array, capacity).fill(NEVER)
    const keeps = lease.allocate(Float64Array, capacity)
    const values = lease.allocate(Float32Array, capacity)

    function checkTime(now: number): void {
      lease.checkOpen()
      checkNumber('The time', now)
    }

    return {
      see(ids, count, now) {
        checkTime(now)
        checkInteger("A visible list's count", count, 0, ids.length)
        for (let i = 0; i < count; i++) checkId(ids[i], capacity)
        for (let i = 0; i < count; i++) lastSeen[ids[i]] = now
      },
      touch(id, now, keep = usualKeep) {
        checkTime(now)
        keeps[id] = Math.max(keeps[checkId(id, capacity)], checkKeep(keep))
        lastSeen[id] = now
      },
      reset(id) {
        lease.checkOpen()
        lastSeen[checkId(id, capacity)] = NEVER
        keeps[id] = 0
      },
      measure(now, count = capacity) {
        checkTime(now)
        checkInteger('The count', count, 0, capacity)
        for (let id = 0; id < count; id++) values[id] = Math.max(now - lastSeen[id] - keeps[id], 0) || 0
        return values
      },
      save() {
        lease.checkOpen()
        const things: (number | null)[][] = []
        for (let id = 0; id < capacity; id++) {
          if (lastSeen[id] > NEVER) things.push([id, lastSeen[id], finiteOrNull(keeps[id])])
        }
        return { format: 'time since seen', version: 1, things }
      },
      load(saved) {
        lease.checkOpen()
        const things = openSaved(saved, 'time since seen', 1)
          .get('things')
          .list()
          .map((thing) => thing.list(3))
          .map(([id, seen, keep]) => [
            id.integer(0, capacity - 1),
            seen.number(),
            keep.number(0, Number.POSITIVE_INFINITY),
          ])
        lastSeen.fill(NEVER, 0, capacity)
        keeps.fill(0)
        for (const [id, seen, keep] of things) {
          lastSeen[id] = seen
          keeps[id] = keep
        }
      },
      dispose: lease.dispose,
    }
  })
}
