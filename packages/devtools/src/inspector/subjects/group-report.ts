import type { Population } from '@farfield/collective'
import { COLORS } from '../colors'
import { formatNumber } from '../format'
import { Link, type Report } from '../subject'
import { keptTable } from './kept'

const GONE = { state: 'gone', color: COLORS.dead, why: 'It was dissolved, or its chunk has left memory.' }

/** Turns a collective's reference into its id, and back. It is negative, which tells it from a leaf even once it is gone. */
export const flip = (referenceOrId: number): number => -1 - referenceOrId

export const linkTo = (population: Population, group: number, before = ''): Link =>
  new Link(flip(group), population.textOf(group), before)

export function describeGroup(population: Population, reference: number): Report {
  const [group, address] = [population.group(reference), population.textOf(reference)]
  if (!group) return { title: 'Collective', address, verdicts: [GONE] }
  const { kind, living, live, kept, generated } = group
  const members = `It has ${formatNumber(living)} members`
  const why =
    kind.member === kind.leaf ? `${members}, with ${formatNumber(live)} live.` : `${members}, which are collectives.`
  return {
    title: kind.name,
    address,
    verdicts: [{ state: 'collective', color: live > 0 ? COLORS.live : COLORS.implicit, why }],
    tables: [keptTable(population, kind, kept, generated)],
  }
}
