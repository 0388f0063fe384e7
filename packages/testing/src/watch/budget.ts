// Law 7, on the sets of levels that share one budget.
import { type Budget, type Levels, significanceOf } from '@farfield/lod'
import type { Referee } from '../laws'
import { short } from '../text'
import { idsOf } from './levels'
import type { Watcher } from './watcher'

export interface Contender {
  readonly name: string
  readonly significance: number
}

/** Fails if the strongest of the denied outranks the weakest incumbent by more than the margin. */
export function checkRanking(referee: Referee, denied: Contender[], incumbents: Contender[], margin: number): void {
  if (denied.length === 0 || incumbents.length === 0) return
  const strongest = denied.reduce((best, other) => (other.significance > best.significance ? other : best))
  const weakest = incumbents.reduce((worst, other) => (other.significance < worst.significance ? other : worst))
  referee.meet('budget', 'the denied were ranked against incumbents')
  if (strongest.significance <= weakest.significance * (1 + margin) * (1 + 1e-5)) return
  referee.fail(
    'budget',
    strongest.name,
    `it is denied at a significance of ${short(strongest.significance)}, while ${weakest.name} has its place at ${short(weakest.significance)}`,
  )
}

export function watchBudget(budget: Budget, kinds: readonly [string, Levels][], referee: Referee): Watcher {
  const title = kinds.map(([name]) => name).join(' and ')
  const list = () =>
    kinds.flatMap(([name, levels]) =>
      idsOf(levels).map((id) => ({ name: `${name} ${id}`, levels, ...levels.explain(id) })),
    )

  function checkLimits(): void {
    const counts = budget.counts.map((_, step) =>
      kinds.reduce(
        (sum, [, { counts }]) => counts.subarray(0, Math.min(step + 1, counts.length - 1)).reduce((a, b) => a + b, sum),
        0,
      ),
    )
    const cost = kinds.reduce(
      (sum, [, { counts, costs }]) => costs.reduce((total, each, level) => total + each * counts[level], sum),
      0,
    )
    if (budget.denied > 0) referee.meet('budget', 'the budget was full')
    if (cost <= budget.cost && counts.every((count, step) => count <= budget.counts[step])) return
    const things = list()
    const pinned = things.filter(({ pins }) => pins > 0).length
    const least = things.reduce((sum, { levels, pins }) => sum + levels.costs[pins > 0 ? 0 : levels.ladder.coarsest], 0)
    counts.forEach((count, step) => {
      if (count <= Math.max(budget.counts[step], pinned)) return
      referee.fail(
        'budget',
        title,
        `${count} things are at level ${step} or finer, with a limit of ${budget.counts[step]}`,
      )
    })
    if (cost > Math.max(budget.cost, least) * (1 + 1e-9))
      referee.fail('budget', title, `things cost ${short(cost)}, with a limit of ${short(budget.cost)}`)
  }

  return {
    afterStep: checkLimits,
    afterScene() {
      const free = list().filter(({ pins, dwell, reason }) => pins === 0 && dwell === 0 && reason !== 'pending')
      const steps = Math.max(...kinds.map(([, { ladder }]) => ladder.coarsest))
      for (let step = 0; step < steps; step++) {
        const rank = ({ name, levels, values }: (typeof free)[number]): Contender => ({
          name,
          significance: significanceOf(levels.ladder, values, step),
        })
        const denied = free.filter(({ level, reason }) => reason === 'budget' && level === step + 1)
        // A step that costs nothing is not what keeps another out of a budget of cost.
        const competes = ({ costs }: Levels): boolean =>
          budget.cost === Number.POSITIVE_INFINITY || costs[step] > costs[step + 1]
        const incumbents = free.filter(
          ({ level, levels }) => level <= step && step < levels.ladder.coarsest && competes(levels),
        )
        checkRanking(referee, denied.map(rank), incumbents.map(rank), budget.margin)
      }
    },
  }
}
