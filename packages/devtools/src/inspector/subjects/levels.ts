import { checkInteger } from '@farfield/base'
import type { Levels, SingleLevel } from '@farfield/lod'
import { COLORS, colorOfLevel } from '../colors'
import type { Place } from '../inspected'
import type { Context } from '../session'
import { type Chart, type Subject, TRANSITIONS } from '../subject'
import { scalesIn, tableOf, thresholdKnobs, verdictOf } from './ladder'

export const ABSENT = 255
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
  const hasRanges = eye !== undefined && distances().length > 0
  let transitions = 0
  stops.push(
    levels.onEnter((id, level, from) => {
      if (from !== ABSENT) transitions++
      journal.add(levels, id, from === ABSENT ? `added at level ${level}` : `level ${from} → ${level}`, from === ABSENT)
    }),
  )

  /** It goes by the nearer ones, since a portal may bring a far thing to the finest level. */
  function reachOfFinest(): number {
    if (!eye || typeof placeOf !== 'function') return 0
    const gapTo = ({ x, z }: Place): number => Math.hypot(x - eye.x, z - eye.z)
    const gaps = Float64Array.from(levels.members[0].subarray(0, levels.counts[0]), (id) => gapTo(placeOf(id))).sort()
    return 3 * (gaps[gaps.length >> 2] ?? 0)
  }

  const subject: Subject = {
    name,
    layers: [...(hasRanges ? ['ranges' as const] : []), ...(typeof placeOf === 'function' ? ['things' as const] : [])],
    reach: () => distances().at(-1)?.exit ?? reachOfFinest(),
    measure(plot) {
      for (const [level, count] of levels.counts.entries()) plot(chart, `level ${level}`, count, colorOfLevel(level))
      plot(TRANSITIONS, name, transitions)
    },
    draw(pen) {
      for (const [level, band] of distances().entries())
        if (eye) pen.range(eye, band, colorOfLevel(level), `level ${level}`)
      if (typeof placeOf !== 'function' || !pen.shows('things')) return
      for (const [level, ids] of levels.members.entries()) {
        pen.use(colorOfLevel(level), `level ${level}`)
        for (let i = 0; i < levels.counts[level] && !pen.isFull; i++) {
          const { x, y = 0, z, radius = 0 } = placeOf(ids[i])
          pen.mark(subject, ids[i], x, y, z, radius)
        }
      }
    },
    describe(thing) {
      const id = Number(thing)
      const explanation = (levels.level[id] ?? ABSENT) === ABSENT ? undefined : levels.explain(id)
      return {
        title: name,
        address: `${name}[${id}]`,
        verdicts: [
          explanation
            ? verdictOf(explanation)
            : { state: 'absent', color: COLORS.dead, why: 'It is not on the ladder.' },
        ],
        tables: explanation ? [tableOf(explanation)] : [],
        history: journal.historyOf(levels, id),
      }
    },
    finder:
      placeOf === 'entities'
        ? undefined
        : { hint: 'An id', find: (text) => checkInteger('An id', Number(text), 0, levels.level.length - 1) },
    knobs: () => thresholdKnobs(levels),
  }
  return subject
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
      const explanation = single.explain()
      const history = journal.historyOf(single, 0)
      return {
        title: 'Single level',
        address: name,
        verdicts: [verdictOf(explanation)],
        tables: [tableOf(explanation)],
        history,
      }
    },
    finder: { find: () => 0 },
    knobs: () => thresholdKnobs(single),
  }
}
