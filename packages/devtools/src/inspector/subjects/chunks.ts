import type { Stream } from '@farfield/stream'
import { COLORS } from '../colors'
import type { Context } from '../context'
import type { Chart, Subject } from '../subject'

type Chunk = Stream['chunks'][number]

const STATES = {
  joined: { color: COLORS.live, why: 'It is loaded, and logic runs in it.' },
  loaded: { color: COLORS.awake, why: 'It is loaded, and logic does not run in it.' },
  loading: { color: COLORS.waiting, why: 'Its load has started.' },
  queued: { color: COLORS.accent, why: 'It is wanted, and waits for its turn to load.' },
  starved: { color: COLORS.folded, why: 'It is wanted, but the byte budget has no room.' },
  failed: { color: COLORS.denied, why: 'Its load failed.' },
  cached: { color: COLORS.implicit, why: 'No ring wants it, but its data is kept.' },
  idle: { color: COLORS.faint, why: 'Nothing is loaded or wanted.' },
}

const stateOf = ({ state, isJoined }: Chunk): keyof typeof STATES => (isJoined ? 'joined' : state)
const keyOf = ({ id }: Chunk): string => `chunk(${id.x},${id.y},${id.z}) level ${id.level}`

export function watchChunks(name: string, stream: Stream, { journal }: Context): Subject {
  const chart: Chart = { title: `Chunks · ${name}`, rank: 6, isStacked: true }
  const { size } = stream
  let states: Map<string, string> | undefined

  return {
    name,
    reach: () => size * 1.5,
    measure(plot) {
      const next = new Map(stream.chunks.map((chunk) => [keyOf(chunk), stateOf(chunk)]))
      for (const [key, state] of next) if (states && states.get(key) !== state) journal.add(stream, key, state)
      states = next
      for (const [state, { color }] of Object.entries(STATES))
        if (state !== 'idle') plot(chart, state, [...next.values()].filter((other) => other === state).length, color)
    },
    layers: {
      chunks(pen) {
        for (const chunk of stream.chunks) {
          const state = stateOf(chunk)
          if (state === 'idle' || !(pen.isDetached || chunk.isJoined)) continue
          // A cell's levels lie one inside another, the finest outermost.
          const inset = size * Math.min(0.015 + 0.03 * chunk.id.level, 0.4)
          const [x, y, z] = [chunk.id.x * size, chunk.id.y * size, chunk.id.z * size]
          const [bottom, top] = stream.axes === 'xyz' ? [y + inset, y + size - inset] : [0, 0]
          const min = { x: x + inset, y: bottom, z: z + inset }
          const max = { x: x + size - inset, y: top, z: z + size - inset }
          pen.use(STATES[state].color, `${state} chunk`, 'minor')
          pen.box(min, max, chunk.isJoined ? 0.55 : 0.3, 0.045)
          if (pen.isDetached) pen.target(keyOf(chunk), x + size / 2, bottom, z + size / 2, size / 2 - inset)
        }
      },
    },
    describe(key) {
      const chunk = stream.chunks.find((each) => keyOf(each) === key)
      const state = chunk ? stateOf(chunk) : 'idle'
      return {
        title: 'Chunk',
        address: String(key),
        verdicts: [{ state, ...STATES[state] }],
        tables: [{ title: 'Display', rows: [['shown', chunk?.isShown ?? false]] }],
        history: journal.historyOf(stream, key),
      }
    },
  }
}
