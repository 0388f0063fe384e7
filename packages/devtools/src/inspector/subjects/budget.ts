import { checkInteger, checkNumber } from '@farfield/base'
import type { Budget } from '@farfield/lod'
import { DENIALS, type Knob, type Subject } from '../subject'

export function watchBudget(owner: string, budget: Budget): Subject {
  const countKnob = (level: number): Knob => ({
    owner: budget,
    label: `Most at level ${level}`,
    names: ['count'],
    isWhole: true,
    get: () => [budget.counts[level]],
    set([count]) {
      budget.counts[level] = checkInteger('A count', count, 0, Number.MAX_SAFE_INTEGER)
    },
  })
  const knob = (key: 'cost' | 'margin', label: string): Knob => ({
    owner: budget,
    label,
    names: [key],
    get: () => [budget[key]],
    set([value]) {
      budget[key] = checkNumber(`The ${key}`, value, 0)
    },
  })
  return {
    name: `${owner}.budget`,
    measure: (plot) => plot(DENIALS, owner, budget.denied),
    knobs: () =>
      [...[...budget.counts.keys()].map(countKnob), knob('cost', 'Most cost'), knob('margin', 'Margin')].filter(
        (each) => Number.isFinite(each.get()[0]),
      ),
  }
}
