import { createStream } from '@farfield/stream'

export const keyOf = ({ level, x, y, z }) => `${level}:${x},${y},${z}`

export async function flush() {
  for (let i = 0; i < 6; i++) await null
}

/** A stream whose loads the test settles, and a record of its callbacks. `faults` lists the calls that didn't pair. */
export function harness({ hasLogic = true, slices = 1, ...options } = {}) {
  const [pending, started, events, problems, faults] = [[], [], [], [], []]
  const [held, joined, shown] = [new Set(), new Map(), new Map()]
  const must = (isSo, what, chunk) => isSo || faults.push(`${what} ${keyOf(chunk)}`)
  const cellOf = ({ x, y, z }) => `${x},${y},${z}`
  const logic = {
    slices: () => slices,
    join(chunk, data, slice) {
      must(held.has(data) && data.key === keyOf(chunk) && slice === (joined.get(data.key) ?? 0), 'join', chunk)
      joined.set(data.key, slice + 1)
      events.push(`join ${data.key} ${slice}`)
    },
    leave(chunk, data) {
      must(held.has(data) && joined.delete(data.key), 'leave', chunk)
      events.push(`leave ${data.key}`)
    },
  }
  const stream = createStream({
    size: 100,
    load: (chunk, signal) =>
      new Promise((resolve, reject) => {
        const key = keyOf(chunk)
        const end = () => pending.splice(pending.indexOf(load), 1)
        const load = {
          key,
          signal,
          age: 0,
          finish() {
            const data = { key, prepared: 0 }
            end()
            held.add(data)
            resolve(data)
          },
          fail() {
            end()
            reject(new Error('No network'))
          },
        }
        started.push(key)
        pending.push(load)
      }),
    unload(chunk, data) {
      const isInUse = shown.get(cellOf(chunk))?.data === data
      must(held.delete(data) && !isInUse, 'unload', chunk)
    },
    onProblem: (problem) => problems.push(problem),
    logic: hasLogic ? logic : undefined,
    display: {
      slices: () => slices,
      prepare: (chunk, data, slice) => must(held.has(data) && slice === data.prepared++, 'prepare', chunk),
      show(chunk, data) {
        must(held.has(data) && data.prepared === slices && !shown.has(cellOf(chunk)), 'show', chunk)
        shown.set(cellOf(chunk), { level: chunk.level, data })
      },
      hide: (chunk, data) =>
        must(shown.get(cellOf(chunk))?.data === data && shown.delete(cellOf(chunk)), 'hide', chunk),
    },
    ...options,
  })
  const self = {
    ...{ stream, pending, started, events, problems, faults, held, joined, shown, time: 0 },
    keys: (state) => stream.chunks.flatMap((chunk) => (chunk.state === state ? [keyOf(chunk.id)] : [])).sort(),
    frame(views, work = Number.POSITIVE_INFINITY, milliseconds = Number.POSITIVE_INFINITY) {
      self.time += 1 / 50
      stream.update(views, self.time)
      const hasStepped = stream.step(work)
      stream.present(milliseconds)
      return hasStepped
    },
    async finishAll(isChosen = () => true) {
      for (let load = pending.find(isChosen); load; load = pending.find(isChosen)) {
        load.finish()
        await flush()
      }
    },
    async settle(views) {
      do {
        await self.finishAll()
        self.frame(views)
      } while (pending.length > 0)
    },
  }
  return self
}

/** By brute force, in metres: the keys of a ring's chunks, with cells of 100 m, if views may be `margin` off. */
export function inRing(views, ring, level, axes, margin = 0) {
  const keys = new Set()
  for (const view of views) {
    const at = [view.x, axes === 'xyz' ? view.y : 0, view.z]
    const [xs, ys, zs] = at.map((part) => Array.from({ length: 9 }, (_, i) => Math.floor(part / 100) + i - 4))
    for (const cell of xs.flatMap((x) => (axes === 'xyz' ? ys : [0]).flatMap((y) => zs.map((z) => [x, y, z])))) {
      const gaps = cell.map((c, i) => Math.min(Math.max(at[i], c * 100), c * 100 + 100) - at[i])
      const reaches = (c, i) => at[i] + margin >= (c - ring.reach) * 100 && at[i] - margin < (c + ring.reach + 1) * 100
      const isIn = ring.radius === undefined ? cell.every(reaches) : Math.hypot(...gaps) <= ring.radius + margin
      if (isIn) keys.add(`${level}:${cell}`)
    }
  }
  return [...keys].sort()
}
