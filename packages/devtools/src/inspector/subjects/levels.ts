import { checkInteger } from '@farfield/base'
import type { Levels, SingleLevel } from '@farfield/lod'
import { COLORS, colorOfLevel } from '../colors'
import type { Context } from '../context'
import type { Place } from '../inspected'
import type { Pen } from '../scene/pen'
import { type Chart, reachOf, type Subject, TRANSITIONS } from '../subject'
import { describeLevel, scalesIn, thresholdKnobs } from './ladder'

export const ABSENT = 255
const OFF_LADDER = { state: 'absent', color: COLORS.dead, why: 'It is not on the ladder.' }
const SINGLES: Chart = { title: 'Single levels', rank: 1, unit: '0 is the finest' }

/** Things that are entities are drawn and described as those. Others are drawn only if the game says where they are. */
export function watchLevels(
  name: string,
  levels: Levels,
  placeOf: 'entities' | ((id: number) => Place) | undefined,
  { journal, stops, eye }: Context,
): Subject {
  const chart: Chart = { title: `Count per level · ${name}`, rank: 1, isStacked: true }
  const distances = () => scalesIn(levels.ladder.rule).find(({ axis }) => axis === 'distance')?.thresholds ?? []
  let transitions = 0
  stops.push(
    levels.onEnter((id, level, from) => {
      if (from !== ABSENT) transitions++
      journal.add(levels, id, from === ABSENT ? `added at level ${level}` : `level ${from} → ${level}`, from === ABSENT)
    }),
  )

  const finest = (): Place[] =>
    typeof placeOf === 'function'
      ? Array.from(levels.members[0].subarray(0, levels.counts[0]), (id) => placeOf(id))
      : []

  function drawThings(pen: Pen, placeOf: (id: number) => Place): void {
    for (const [level, ids] of levels.members.entries()) {
      pen.use(colorOfLevel(level), `level ${level}`)
      for (let i = 0; i < levels.counts[level] && !pen.isFull; i++) {
        const { x, y = 0, z, radius = 0 } = placeOf(ids[i])
        pen.mark(ids[i], x, y, z, radius)
      }
    }
  }

  function drawRanges(pen: Pen): void {
    for (const [level, band] of distances().entries()) pen.range(band, colorOfLevel(level), `level ${level}`)
  }

  return {
    name,
    layers: {
      ranges: eye && distances().length > 0 ? drawRanges : undefined,
      things: typeof placeOf === 'function' ? (pen) => drawThings(pen, placeOf) : undefined,
    },
    reach: () => distances().at(-1)?.exit ?? reachOf(eye, finest()),
    measure(plot) {
      for (const [level, count] of levels.counts.entries()) plot(chart, `level ${level}`, count, colorOfLevel(level))
      plot(TRANSITIONS, name, transitions)
    },
    describe(thing) {
      const id = Number(thing)
      const isAbsent = (levels.level[id] ?? ABSENT) === ABSENT
      const level = isAbsent ? { verdicts: [OFF_LADDER] } : describeLevel(levels.explain(id))
      return { title: name, address: `${name}[${id}]`, ...level, history: journal.historyOf(levels, id) }
    },
    finder:
      placeOf === 'entities'
        ? undefined
        : { hint: 'An id', find: (text) => checkInteger('An id', Number(text), 0, levels.level.length - 1) },
    knobs: () => thresholdKnobs(levels),
  }
}

export function watchSingleLevel(name: string, single: SingleLevel, { journal, stops }: Context): Subject {
  let transitions = 0
  let from = single.level
  stops.push(
    single.onEnter((level) => {
      if (level === from) return
      transitions++
      journal.add(single, 0, `level ${from} → ${level}`)
      from = level
    }),
  )
  return {
    name,
    measure(plot) {
      plot(SINGLES, name, single.level)
      plot(TRANSITIONS, name, transitions)
    },
    describe() {
      const history = journal.historyOf(single, 0)
      return { title: 'Single level', address: name, ...describeLevel(single.explain()), history }
    },
    finder: { find: () => 0 },
    knobs: () => thresholdKnobs(single),
  }
}
