// A region that closes in good order must open again with all that it owned.
import type { Population, Reference } from '@farfield/collective'
import { firstDifference } from '../difference'
import { short } from '../text'
import { gapOf, lookUp, type View, viewOfGroup, viewOfLeaf } from './views'
import type { Process, World } from './world'

function viewOf(population: Population, reference: Reference): View | null {
  const leaf = reference < 0 ? null : population.inspect(reference)
  const group = reference < 0 || leaf ? null : population.group(reference)
  return leaf ? viewOfLeaf(population, leaf) : group && viewOfGroup(population, group, !group.kind.refill)
}

/** Null for the dead. A live leaf that nobody has changed is left out if it could have given way to a refill. */
function changesIn({ game: { population }, region }: Process): Map<string, View | null> {
  const isChanged = (leaf: Reference): boolean => {
    const { status, group } = population.explain(leaf)
    if (status === 'live') return group === null || !population.group(group)?.kind.refill
    return status === 'folded' || status === 'dead'
  }
  const things = [
    ...[...population.references({ withRemoved: true })].filter((leaf) => region.owns(leaf) && isChanged(leaf)),
    ...[...population.references({ ofGroups: true })].filter((group) => region.owns(group)),
  ]
  return new Map(things.map((thing) => [population.textOf(thing), viewOf(population, thing)]))
}

function differenceIn(before: View | null, after: View | null, tolerance: number): string | null {
  if (!before || !after) return before === after ? null : `it is ${after ? 'alive again' : 'gone'}`
  const difference = firstDifference(after.values, before.values)
  if (difference) return `its ${difference.field} is ${difference.first}, and not ${difference.second},`
  const gap = gapOf(before.position, after.position)
  // How far a live leaf has strayed from its place is not kept.
  return gap > tolerance + ('stray' in before.kind ? before.kind.stray : 0) ? `it is ${short(gap, 3)} m away` : null
}

export async function restart(world: World, name: string): Promise<void> {
  const { network, referee, options, setup } = world
  const find = (): Process => world.processes.find((each) => each.name === name) as Process
  const { game, region } = find()
  const [changes, state] = [changesIn(find()), structuredClone(options.state?.(game))]
  world.refusedActions += region.metrics.refusedActions
  await network.stop(name)
  await network.revive(name)
  const { population } = find().game
  const when = `once the region "${name}" has closed and opened again`
  const lost = game.scheduler.time.now - find().game.scheduler.time.now
  if (lost > 0) referee.fail('convergence', 'the store', `it has lost ${short(lost)} s ${when}`)
  for (const [address, before] of changes) {
    const problem = differenceIn(before, viewOf(population, lookUp(population, address)), setup.protocol.tolerance)
    if (problem) referee.fail('convergence', `${before?.kind.name ?? 'the leaf'} ${address}`, `${problem} ${when}`)
  }
  if (changes.size > 0) referee.meet('convergence', 'a region with changes was restarted')
  const difference = firstDifference(options.state?.(find().game), state)
  if (difference)
    referee.fail(
      'convergence',
      `the game's ${difference.field}`,
      `it is ${difference.first}, and not ${difference.second}, ${when}`,
    )
}
