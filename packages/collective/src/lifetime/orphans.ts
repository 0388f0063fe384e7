// A target can end with no word to its dependants: it is no leaf, it is another region's, its slot refills, or they are in a page.
import { entityOf } from '@farfield/soa'
import { endDependants } from '../changes/fates'
import type { Core } from '../core'
import { SHELVES } from '../membership/dependants'

function hasEnded({ roots, members }: Core, target: number): boolean {
  const origin = roots.decode(target)
  const status = members.statusAt(origin)
  // A created leaf that was never shown to this region passes for retired.
  return status === 'dead' || (status === 'retired' && roots.borders?.owns(origin) !== false)
}

function endOrphansOn(core: Core, shelf: number): void {
  const { world, roots, dependants } = core
  const targets = [...dependants.shelves[shelf].keys()]
  const ended =
    shelf === SHELVES
      ? targets.filter((target) => entityOf(world, -target) === 0).sort((a, b) => a - b)
      : roots.sort(targets.filter((target) => hasEnded(core, target)))
  for (const target of ended) endDependants(core, target)
}

function checkTethers(core: Core): void {
  const { tethers, roots } = core
  for (const target of roots.sort([...tethers.byTarget.keys()])) {
    if (hasEnded(core, target)) tethers.end(target)
    else tethers.prune(target)
  }
}

/** It goes by the step's number alone, so that a loaded game does the same. */
export function endOrphans(core: Core): void {
  const { shelves } = core.dependants
  const shelf = core.clock.steps % SHELVES
  if (shelves[SHELVES].size > 0) endOrphansOn(core, SHELVES)
  if (shelves[shelf].size > 0) endOrphansOn(core, shelf)
  if (shelf === 0 && core.tethers.byTarget.size > 0) checkTethers(core)
}
