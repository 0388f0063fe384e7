import { addSystem, afterEachSystem, type Scheduler } from '@farfield/scheduler'
import { reclaimStrings, storageOf } from '@farfield/soa'
import type { Arrivals } from './changes/arrivals'
import { endOrphans } from './lifetime/orphans'
import { refill } from './lifetime/refills'
import { Transitions } from './live/transitions'
import { Sampler } from './motion/sampler'
import { checkBudget } from './observer/tuning'
import type { Inside } from './saves/state'

const SECONDS_BETWEEN_SWEEPS = 2

export function addSystems(
  scheduler: Scheduler,
  { name, core, effects, forgetting, settings, parked }: Inside,
  arrivals: Arrivals,
): void {
  const { world, clock, events, problems, leaves, planner, follower, members, groups, roots, places, watch } = core
  const storage = storageOf(world)
  const transitions = new Transitions(core)
  const sampler = new Sampler(groups, core.generation, core.poses, core.bounds, problems)
  const refills = [...roots.kinds.values()].some((kind) => 'refill' in kind && kind.refill)
  /** Other entities may have taken some of the world's capacity. */
  const capacity = (): number => leaves.live.length + storage.rows - 1 - storage.count
  const budget = (): number => checkBudget("A population's", settings.budget)
  let sweptAt = 0

  function sweep(): void {
    members.sweep(planner.now, true)
    watch.markUsed()
    groups.sweep()
    roots.sweep()
    reclaimStrings(world)
    sweptAt = clock.now
  }

  function plan(): void {
    // A load can move time either way.
    if (Math.abs(clock.now - sweptAt) >= SECONDS_BETWEEN_SWEEPS) sweep()
    if (parked.size > 0) parked.clear()
    // Before any view can watch them, and so keep them.
    if (forgetting.hasOverdue) forgetting.run()
    follower.findTicker()
    planner.run(clock.now, leaves.live, leaves.pinned, budget(), capacity())
    if (places.resident.length > 0 && planner.isFresh) sampler.run(places.resident, clock.steps, clock.now)
  }

  function transition(): void {
    forgetting.run()
    endOrphans(core)
    if (refills) refill(core)
    transitions.run(Math.min(planner.budget, budget()), capacity)
  }

  function affect(): void {
    arrivals.run()
    follower.run()
    effects.apply()
  }

  /** Whatever was set aside is thrown once the system has done all the rest. */
  const system = (run: () => void) => (): void => {
    events.change(run)
    problems.throwAny()
  }

  clock.time = scheduler.time
  follower.attach(scheduler)
  afterEachSystem(scheduler, follower.afterSystem)
  addSystem(scheduler, system(plan), { name: `plan ${name}`, phase: 'plan' })
  addSystem(scheduler, system(transition), { name: `unfold ${name}`, phase: 'transition' })
  addSystem(scheduler, system(affect), { name: `affect ${name}`, phase: 'effects' })
}
