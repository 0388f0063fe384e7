// A population's observers, and what can be tuned about its folding.
import type { Observer, Population } from '@farfield/collective'
import { storageOf } from '@farfield/soa'
import { formatNumber } from '../format'
import { type Knob, knobOf, type Table } from '../subject'

const MOST_SHOWN = 32

const isLimited = ({ budget }: Pick<Observer, 'budget'>): boolean => budget < Number.MAX_SAFE_INTEGER

/** Whether any observer goes by `enter`, `exit` and `unseen`. A rule reads none of them. */
export const goesByPixels = ({ observers }: Population): boolean => observers.some(({ when }) => !when)

/** How many leaves could be live, with what other entities leave of the world's capacity. */
export function roomOf({ world }: Population, live: number): number {
  const { rows, count } = storageOf(world)
  return rows - 1 - count + live
}

export function observerTable({ observers }: Population): Table {
  const rows = observers
    .slice(0, MOST_SHOWN)
    .map((each) => [
      each.name,
      each.when ? 'rule' : 'pixels',
      each.live().length,
      isLimited(each) ? each.budget : 'shared',
      each.minimum,
    ])
  const more = observers.length - rows.length
  return {
    title: 'Observers',
    head: ['by', 'live', 'budget', 'minimum'],
    rows: more > 0 ? [...rows, [`and ${more} more`]] : rows,
  }
}

export function foldingKnobs(population: Population, room: number): Knob[] {
  const knob = (label: string, ...names: ('enter' | 'exit' | 'unseen' | 'dwell' | 'margin' | 'perStep')[]): Knob => ({
    owner: population,
    label,
    names,
    isWhole: names[0] === 'perStep',
    get: () => names.map((name) => population.unfold[name]),
    set: (values) => population.retune(Object.fromEntries(names.map((name, i) => [name, values[i]]))),
  })
  const ofPixels = [knob('Unfold at, in pixels', 'enter', 'exit'), knob('Weight when unseen', 'unseen')]
  const limited = population.observers.slice(0, MOST_SHOWN).filter(isLimited)
  const { budget } = population
  const pastRoom = `The world's capacity has room for only ${formatNumber(room)} live leaves. Give the game a larger capacity to go past that.`
  const pastBudget = `The population's budget of ${formatNumber(budget)} is the limit.`
  const warningFor = (most: number): string =>
    most <= Math.min(room, budget) ? '' : room < budget ? pastRoom : pastBudget
  const budgetKnob = (owner: { budget: number }, label: string): Knob =>
    knobOf(owner, 'budget', { label, names: ['budget'], isWhole: true, warning: warningFor(owner.budget) })
  return [
    ...(goesByPixels(population) ? ofPixels : []),
    budgetKnob(population, 'Most live'),
    ...limited.map((observer) => budgetKnob(observer, `Most live for ${observer.name}`)),
    knob('Dwell, in seconds', 'dwell'),
    knob('Margin', 'margin'),
    knob('Most changes a step', 'perStep'),
  ]
}

export function noteOnRules(population: Population): string {
  if (!population.observers.some(({ when }) => when)) return ''
  return goesByPixels(population)
    ? 'The pixels and the weight apply only to observers that have no rule. The Ledger lists them.'
    : "A rule in the game's code decides which leaves are wanted, so its thresholds can't be tuned here."
}
