import { checkInteger } from '@farfield/base'
import { addSystem, type Scheduler } from '@farfield/scheduler'
import { storageOf } from '@farfield/soa'
import { change } from './change'
import { forgetDue } from './forgetting'
import type { Population } from './population'
import type { Realm } from './realm'
import { Transitions } from './transitions'

const SECONDS_BETWEEN_SWEEPS = 2

export const checkBudget = (budget: number): number =>
  checkInteger("A population's budget", budget, 0, Number.MAX_SAFE_INTEGER)

export function addSystems(scheduler: Scheduler, realm: Realm, population: Population): void {
  const { name } = population
  const storage = storageOf(realm.world)
  const transitions = new Transitions(realm)
  const quota = { limit: 0, capacity: 0, margin: 0 }
  /** Other entities may have taken some of the world's capacity. */
  const capacity = (): number => realm.ledger.live + storage.rows - 1 - storage.count
  let sweptAt = 0

  function plan(): void {
    // A load can move time either way.
    if (Math.abs(realm.time.now - sweptAt) >= SECONDS_BETWEEN_SWEEPS) {
      realm.tree.sweep()
      sweptAt = realm.time.now
    }
    // Before any view can watch them, and so keep them.
    if (realm.hasOverdue) change(realm, () => forgetDue(realm))
    quota.limit = checkBudget(population.budget)
    quota.capacity = capacity()
    quota.margin = realm.rule.margin
    realm.planner.plan(quota)
  }

  function transition(): void {
    forgetDue(realm)
    transitions.run(Math.min(quota.limit, checkBudget(population.budget), capacity()), capacity())
  }

  const affect = (): void => realm.effects.apply()

  realm.time = scheduler.time
  addSystem(scheduler, plan, { name: `plan ${name}`, phase: 'plan' })
  addSystem(scheduler, () => change(realm, transition), { name: `unfold ${name}`, phase: 'transition' })
  addSystem(scheduler, () => change(realm, affect), { name: `affect ${name}`, phase: 'effects' })
}
