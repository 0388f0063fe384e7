import type { LeafExplanation, Observer, Population } from '@farfield/collective'
import { COLORS } from '../colors'
import { formatNumber, formatSeconds } from '../format'
import type { Journal } from '../journal'
import type { Report, Table } from '../subject'
import type { Entities } from './entities'
import { linkTo } from './group-report'
import { keptTable } from './kept'
import { roomOf } from './observers'

const GONE = {
  dead: 'It died, and its slot stays empty.',
  retired: 'It was retired, or its slot has been refilled.',
  stored: 'Its chunk has left memory, and its memento is in a page.',
}

function limitOf({ limit, dwell }: LeafExplanation, population: Population, observer: Observer | undefined): string {
  const { budget } = population
  if (limit === 'capacity')
    return `the world's capacity has room for only ${formatNumber(roomOf(population, population.census().live))} live leaves`
  if (limit === 'budget') return `the population's budget of ${formatNumber(budget)} is full`
  if (limit === 'dwell') return `it must stay folded for another ${formatSeconds(dwell)}`
  if (limit === "observer's budget") return `that observer's budget of ${formatNumber(observer?.budget ?? 0)} is full`
  return limit === 'lag' ? 'that observer has yet to choose again' : 'it is waiting its turn to unfold'
}

function whyOf(leaf: LeafExplanation, population: Population, observer: Observer | undefined): string {
  const { status, isWanted, isLeaving, limit, pins, dwell } = leaf
  if (status === 'dead' || status === 'retired' || status === 'stored') return GONE[status]
  const wish = pins > 0 ? 'It is pinned' : `It is wanted by ${observer?.name}`
  if (status === 'live') {
    if (pins > 0) return 'A pin keeps it live.'
    if (isLeaving) return 'It is easing back into its place, to fold.'
    if (isWanted) return `${wish}.`
    return dwell > 0
      ? `It is no longer wanted, but dwells for another ${formatSeconds(dwell)}.`
      : 'It is waiting its turn to fold.'
  }
  const kept =
    status === 'folded' ? 'A memento holds what changed.' : 'It is as it was generated, so nothing is stored.'
  if (limit) return `${wish}, but ${limitOf(leaf, population, observer)}. ${kept}`
  return `${leaf.carrier === null ? 'No observer wants it.' : 'It is inside another leaf, where it is never live.'} ${kept}`
}

function foldingTable(leaf: LeafExplanation, population: Population, observer: Observer | undefined): Table {
  const { group, carrier, isWanted, significance, limit, pins } = leaf
  const rows = [
    carrier === null
      ? ['collective', group === null ? 'none' : linkTo(population, group)]
      : ['inside', population.textOf(carrier)],
    observer && [isWanted ? 'wanted by' : 'not wanted by', observer.name],
    ...Object.entries(leaf.axes()),
    isWanted && observer?.when && ['score', significance],
    limit && ['limit', limit],
    pins > 0 && ['pins', pins],
  ]
  return { title: 'Folding', rows: rows.filter((row) => Array.isArray(row)) }
}

export function describeLeaf(population: Population, reference: number, entities: Entities, journal: Journal): Report {
  const leaf = population.explain(reference)
  const { status, significance } = leaf
  const { enter, exit } = population.unfold
  const kept = leaf.kept()
  const observer = population.observers.find(({ name }) => name === leaf.observer)
  const isDenied = leaf.isDenied && (status === 'implicit' || status === 'folded')
  const live = leaf.entity === 0 ? undefined : entities.describe(leaf.entity)
  const tables = kept
    ? [foldingTable(leaf, population, observer), keptTable(population, leaf.kind, kept, leaf.generated())]
    : []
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
        why: whyOf(leaf, population, observer),
        // A rule has thresholds of its own, which only its code knows.
        gauge: observer && !observer.when ? { axis: 'pixels', value: significance, enter, exit } : null,
      },
      ...(live?.verdicts ?? []),
    ],
    tables: [...tables, ...(live?.tables ?? [])],
    history,
  }
}
