import type { Budget, Levels } from '@farfield/lod'
import { addSystem, type RatedSystem } from '@farfield/scheduler'
import type { Subjects } from '../game'
import type { Referee } from '../laws'
import { watchCompleteness } from '../living/completeness'
import { watchMembers } from '../living/members'
import type { Playthrough, Trial } from '../playthrough'
import { watchAttached } from './attached'
import { watchBudget } from './budget'
import { watchCensus, watchForCopies } from './census'
import { watchLevels } from './levels'
import { watchObservers } from './observers'
import { watchRoundTrips } from './round-trip'
import { watchTime } from './time'
import { watchUnfolding } from './unfolding'
import type { Watcher } from './watcher'

export const ratedSystemsOf = ({ scheduler }: Subjects): RatedSystem[] =>
  (scheduler?.systems ?? []).filter((system): system is RatedSystem => 'onRun' in system)

export function kindsByBudget({ levels }: Subjects): Map<Budget, [string, Levels][]> {
  const kinds = new Map<Budget, [string, Levels][]>()
  for (const [name, each] of levels) {
    if ('budget' in each && each.budget) kinds.set(each.budget, [...(kinds.get(each.budget) ?? []), [name, each]])
  }
  return kinds
}

/** Watches every fixed step, or every frame of a game that has no scheduler. */
export function watchAll({ subjects, game }: Playthrough, referee: Referee, options: Trial['options']) {
  const { settings: { budget } = {}, mayWrite = [], reported = [] } = options
  const { scheduler, populations, levels } = subjects
  let longestFrame = 0
  // A game that keeps its own clock may move it before it chooses levels, or after.
  const slack = (): number => 1e-9 + (scheduler ? 0 : longestFrame)
  const watchers: Watcher[] = [
    ...[...kindsByBudget(subjects)].map(([shared, kinds]) => watchBudget(shared, kinds, referee)),
    ...levels.map(([name, each]) => watchLevels(name, each, referee, slack)),
    ...populations.flatMap(([name, each]) => [
      watchCensus(name, each, referee, mayWrite),
      watchObservers(each, referee),
      watchUnfolding(name, each, referee, budget),
    ]),
    ...subjects.livings.map((living) => watchMembers(living, referee)),
    ...(referee.checks('completeness') ? watchCompleteness(subjects.livings, referee, reported, game) : []),
    watchForCopies(
      populations.map(([, each]) => each),
      referee,
    ),
  ]
  for (const [, population] of referee.checks('round trip') ? populations : []) {
    watchRoundTrips(population, referee)
    if (scheduler) watchAttached(population, scheduler, referee)
  }
  for (const system of ratedSystemsOf(subjects)) watchTime(system, subjects, referee)

  function afterStep(): void {
    for (const watcher of watchers) watcher.afterStep?.()
  }
  if (scheduler) addSystem(scheduler, afterStep, { name: 'watch the laws', phase: 'effects' })

  return {
    afterFrame(dt: number): void {
      longestFrame = Math.max(longestFrame, dt)
      if (!scheduler) afterStep()
    },
    afterScene(): void {
      for (const watcher of watchers) watcher.afterScene?.()
    },
  }
}
