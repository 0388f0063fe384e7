import type { LeafExplanation, Population } from '@farfield/collective'
import { COLORS } from '../colors'
import { formatNumber, formatSeconds, formatValue } from '../format'
import type { Journal } from '../journal'
import type { Report } from '../subject'
import type { Entities } from './entities'

const GONE = {
  dead: 'It died, and its slot stays empty.',
  retired: 'It was retired, or its slot has been refilled.',
  stored: 'Its chunk has left memory, and its memento is in a page.',
}

function whyOf(leaf: LeafExplanation, { unfold, budget }: Population): string {
  const { status, significance, isWanted, isDenied, isLeaving, pins, dwell } = leaf
  if (status === 'dead' || status === 'retired' || status === 'stored') return GONE[status]
  const size = `Its collective's leaves count as ${formatNumber(significance)} px across`
  if (status === 'live') {
    if (pins > 0) return 'A pin keeps it live.'
    if (isLeaving) return 'It is easing back into its slot, to fold.'
    if (isWanted) return `${size}, and fold at ${formatNumber(unfold.exit)}.`
    return dwell > 0
      ? `It is no longer wanted, but dwells for another ${formatSeconds(dwell)}.`
      : 'It is waiting its turn to fold.'
  }
  const kept =
    status === 'folded' ? 'A memento holds what changed.' : 'It is as it was generated, so nothing is stored.'
  if (isDenied) return `${size}, but the budget of ${formatNumber(budget)} has no room for them all. ${kept}`
  if (dwell > 0) return `It must stay folded for another ${formatSeconds(dwell)}. ${kept}`
  if (isWanted) return `It is waiting its turn to unfold. ${kept}`
  const enter = formatNumber(unfold.enter)
  if (significance > 0) return `${size}, and unfold past ${enter}. ${kept}`
  return `Its collective is too far or unseen for a leaf to count as ${enter} px across. ${kept}`
}

export function describeLeaf(population: Population, reference: number, entities: Entities, journal: Journal): Report {
  const leaf = population.explain(reference)
  const { status, significance } = leaf
  const [kept, generated] = [leaf.kept(), leaf.generated()]
  const isDenied = leaf.isDenied && (status === 'implicit' || status === 'folded')
  const live = leaf.entity === 0 ? undefined : entities.describe(leaf.entity)
  const fields = Object.entries(kept ?? {}).map(([name, value]) => {
    const born = generated && formatValue(generated[name])
    return [name, value, born === formatValue(value) ? '=' : (born ?? '–')]
  })
  // Its level was its entity's, and that is a different one each time that it unfolds.
  let { entity } = leaf
  const history = journal.search((entry) => {
    if (entry.part === entities.levels) return entry.id === entity && !entry.isFirst
    if (entry.part !== population || entry.id !== reference) return false
    entity = entry.entity
    return true
  })
  return {
    title: leaf.kind.name,
    address: population.textOf(reference),
    verdicts: [
      {
        state: isDenied ? `${status}, denied` : status,
        color: isDenied ? COLORS.denied : status in COLORS ? COLORS[status as keyof typeof COLORS] : COLORS.dead,
        why: whyOf(leaf, population),
        gauge:
          kept && significance > 0
            ? {
                axis: 'pixels',
                value: significance,
                enter: population.unfold.enter,
                exit: population.unfold.exit,
              }
            : null,
      },
      ...(live?.verdicts ?? []),
    ],
    tables: [...(kept ? [{ title: 'Kept', head: ['now', 'generated'], rows: fields }] : []), ...(live?.tables ?? [])],
    history,
  }
}
