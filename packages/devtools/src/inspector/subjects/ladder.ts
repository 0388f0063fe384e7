// What a ladder's thresholds and explanations look like, whoever is on it.
import { defineLadder, type Explanation, type Ladder, type Levels, type Threshold } from '@farfield/lod'
import { colorOfLevel } from '../colors'
import { formatNumber, formatSeconds } from '../format'
import type { Knob, Report } from '../subject'

type Rule = Ladder['rule']
type Scale = Extract<Rule, { thresholds: unknown }>

type Tunable = Pick<Levels, 'ladder' | 'retune'>

export const scalesIn = (rule: Rule): Scale[] => ('branches' in rule ? rule.branches.flatMap(scalesIn) : [rule])

const replace = (rule: Rule, old: Scale, scale: Scale): Rule =>
  'branches' in rule
    ? { ...rule, branches: rule.branches.map((part) => replace(part, old, scale)) }
    : rule === old
      ? scale
      : rule

/** Less the repeats with which `anyOf` and `allOf` lengthen a short ladder. */
const ownThresholds = ({ thresholds }: Scale): Threshold[] =>
  thresholds.filter(({ enter }, i) => enter !== thresholds[i - 1]?.enter)

export function thresholdKnobs(levels: Tunable): Knob[] {
  const scales = (): Scale[] => scalesIn(levels.ladder.rule)
  const axes = scales().map(({ axis }) => (typeof axis === 'string' ? axis : 'score'))
  const knobOf = (part: number, index: number): Knob => ({
    owner: levels,
    label: `${axes[part]}${axes.indexOf(axes[part]) < part ? ` (${part + 1})` : ''} ${index} ↔ ${index + 1}`,
    names: ['enter', 'exit'],
    get() {
      const { enter, exit } = scales()[part].thresholds[index]
      return [enter, exit]
    },
    set([enter, exit]) {
      const old = scales()[part]
      const own = ownThresholds(old)
      own[index] = { enter, exit }
      // It throws if bands are reversed or overlap.
      defineLadder({ finer: old.finer, thresholds: own })
      const thresholds = old.thresholds.map((_, i) => own[Math.min(i, own.length - 1)])
      levels.retune({ ...levels.ladder, rule: replace(levels.ladder.rule, old, { ...old, thresholds }) })
    },
  })
  return scales().flatMap((scale, part) => ownThresholds(scale).map((_, index) => knobOf(part, index)))
}

function whyOf({ reason, threshold, wanted, rank, dwell, level }: Explanation): string {
  if (reason === 'pin') return 'A pin holds it at the finest level.'
  if (reason === 'budget') return `It wants level ${wanted}, but ranks ${rank ?? 'too low'} in a budget that is full.`
  if (reason === 'dwell') return `It wants level ${wanted}, but must dwell for another ${formatSeconds(dwell)}.`
  if (reason === 'pending') return 'It is waiting for the next choice of levels.'
  if (!threshold) return 'Its ladder has only one level.'
  const { axis, value, enter, exit } = threshold
  const [reading, band] = [`Its ${axis} of ${formatNumber(value)}`, [enter, exit].map(formatNumber).join(' to ')]
  if (reason === 'band') return `${reading} is inside the band from ${band}, so it stays at level ${level}.`
  const side = value === enter || value === exit ? 'just at the edge of' : value < enter ? 'below' : 'above'
  const edge = enter === exit ? `the threshold of ${formatNumber(enter)}` : `the band from ${band}`
  return `${reading} is ${side} ${edge}.`
}

export function describeLevel(explanation: Explanation): Required<Pick<Report, 'verdicts' | 'tables'>> {
  const { level, threshold, values, reason, wanted, rank, pins } = explanation
  const rows = [
    ...Object.entries(values),
    ['reason', reason],
    ['wanted level', wanted],
    ...(rank === null ? [] : [['rank in budget', rank]]),
    ...(pins === 0 ? [] : [['pins', pins]]),
  ]
  return {
    verdicts: [{ state: `level ${level}`, color: colorOfLevel(level), why: whyOf(explanation), gauge: threshold }],
    tables: [{ title: 'Ladder', rows }],
  }
}
