import type { Budget } from '@farfield/lod'
import { DENIALS, knobOf, type Subject } from '../subject'

export const watchBudget = (owner: string, budget: Budget): Subject => ({
  name: `${owner}.budget`,
  measure: (plot) => plot(DENIALS, owner, budget.denied),
  knobs: () =>
    [
      ...Array.from(budget.counts, (_, level) =>
        knobOf(budget.counts, level, { label: `Most at level ${level}`, names: ['count'], isWhole: true }),
      ),
      knobOf(budget, 'cost', { label: 'Most cost', names: ['cost'] }),
      knobOf(budget, 'margin', { label: 'Margin', names: ['margin'] }),
    ].filter((knob) => Number.isFinite(knob.get()[0])),
})
