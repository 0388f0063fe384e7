import { finiteOrNull, type Json, openSaved } from '@farfield/base'
import { ABSENT } from './buckets'
import type { Clocks } from './clocks'
import { type History, NEVER } from './history'
import type { Levels } from './levels'

/** What saving and loading need of a set of levels. */
interface StoredLevels extends Pick<Levels, 'ladder' | 'budget' | 'level' | 'members' | 'counts' | 'set' | 'delete'> {
  readonly capacity: number
  readonly end: number
  readonly wishes: Uint8Array
  readonly pins: Map<number, number>
  readonly newlyPinned: number[]
  readonly history: History
  readonly clocks: readonly Clocks[]
  reorder(level: number, ids: readonly number[]): void
}

/** Each bucket keeps its order, since systems run in it. */
export function saveLevels({ members, counts, wishes, pins, history }: StoredLevels): Json {
  const buckets = members.map((ids, level) => Array.from(ids.subarray(0, counts[level])))
  const ids = buckets.flat()
  const times = (column: Float64Array) => (column.length > 0 ? ids.map((id) => finiteOrNull(column[id])) : null)
  return {
    format: 'levels',
    version: 1,
    buckets,
    wishes: ids.map((id) => wishes[id]),
    changedAt: times(history.changedAt),
    fadeStarts: times(history.fadeStarts),
    previous: history.previous.length > 0 ? ids.map((id) => history.previous[id]) : null,
    pins: [...pins].sort(([a], [b]) => a - b),
  }
}

export function loadLevels(levels: StoredLevels, saved: Json): void {
  const { ladder, capacity, history } = levels
  const data = openSaved(saved, 'levels', 1)
  const target = new Uint8Array(capacity).fill(ABSENT)
  const buckets = data
    .get('buckets')
    .list(ladder.coarsest + 1)
    .map((bucket, level) =>
      bucket.list().map((entry) => {
        const id = entry.integer(0, capacity - 1)
        if (target[id] !== ABSENT) entry.refuse('in only one bucket')
        target[id] = level
        return id
      }),
    )
  const ids = buckets.flat()
  // A ladder may have gained or lost its dwell or fade since.
  const listOf = (key: string) => (data.get(key).value === null ? [] : data.get(key).list(ids.length))
  const [wishes, previous] = ['wishes', 'previous'].map((key) =>
    listOf(key).map((level) => level.integer(0, ladder.coarsest)),
  )
  const [changedAt, fadeStarts] = ['changedAt', 'fadeStarts'].map((key) =>
    listOf(key).map((time) => time.number(undefined, NEVER)),
  )
  const pins = data
    .get('pins')
    .list()
    .map((pin) => {
      const [id, count] = pin.list(2)
      if (target[id.integer(0, capacity - 1)] === ABSENT) id.refuse('in a bucket')
      return [id.value as number, count.integer(1, Number.MAX_SAFE_INTEGER)]
    })

  for (const clocks of levels.clocks) clocks.takeBack((id) => target[id] !== ABSENT)

  let failure: { error: unknown } | undefined
  /** What a listener throws waits until the load is complete. */
  function put(id: number): void {
    try {
      if (target[id] === ABSENT) levels.delete(id)
      else levels.set(id, target[id])
    } catch (error) {
      failure ??= { error }
    }
  }

  for (let id = levels.end; id-- > 0; ) if (target[id] === ABSENT) put(id)
  // The coarsest first, so that what listeners hold for finer levels is given up before more is taken.
  for (const id of [...ids].reverse()) put(id)
  buckets.forEach((bucket, level) => {
    if (levels.counts[level] === bucket.length && bucket.every((id) => levels.level[id] === level))
      levels.reorder(level, bucket)
  })
  ids.forEach((id, i) => {
    // A listener may have moved or deleted it.
    if (levels.level[id] !== target[id]) return
    if (levels.budget) levels.wishes[id] = wishes[i] ?? target[id]
    if (history.isKept) history.changedAt[id] = changedAt[i] ?? NEVER
    if (ladder.fade === 0) return
    history.fadeStarts[id] = fadeStarts[i] ?? NEVER
    history.previous[id] = previous[i] ?? target[id]
  })
  levels.pins.clear()
  for (const [id, count] of pins) {
    if (levels.level[id] === ABSENT) continue
    levels.pins.set(id, count)
    levels.newlyPinned.push(id)
  }
  if (failure) throw failure.error
}
