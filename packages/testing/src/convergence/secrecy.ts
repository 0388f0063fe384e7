// Changes leaves that a player doesn't perceive, and looks whether his replica learns of that.
import type { Effect, Snapshot } from '@farfield/collective'
import { firstDifference } from '../difference'
import { FARTHEST } from './replicas'
import { Truth } from './truth'
import { gapOf, leafAt, leavesNear, viewOfLeaf } from './views'
import type { Process, World } from './world'

const MOST_PROBES = 4
const SECONDS_WATCHED = 1

export async function probeSecrecy(world: World, id: string): Promise<void> {
  const { network, referee, setup } = world
  const { population } = network.replicas[id]
  const seat = world.seatOf(id)
  // He is between two regions.
  if (!seat) return
  const from = { ...seat.player.position }
  const truth = new Truth(world, id)
  const isFar = ({ position, kind }: Snapshot): boolean =>
    gapOf(position, from) - kind.radius - kind.stray > FARTHEST * setup.range
  const isHidden = (leaf: Snapshot): boolean => isFar(leaf) || truth.sees(from, leaf) === false
  const actionFor = ({ kind }: Snapshot) =>
    Object.values(setup.protocol.actions).find((each) => each.effect?.kind === kind)
  const knownOf = (address: string) => {
    const leaf = leafAt(population, address)
    return leaf ? viewOfLeaf(population, leaf).values : null
  }
  const candidatesIn = ({ game, region }: Process) =>
    leavesNear(game.population, from, 1.6 * setup.range).flatMap((reference) => {
      const leaf = region.owns(reference) && game.population.inspect(reference)
      const address = game.population.textOf(reference)
      const isFit = leaf && actionFor(leaf) && isHidden(leaf) && !world.avatars.has(address)
      return isFit ? [{ owner: game.population, leaf, address, before: knownOf(address), isValid: true }] : []
    })
  // Those that the replica generates come first, since their collectives are being fed to it.
  const probes = world.processes
    .flatMap(candidatesIn)
    .sort((a, b) => Number(a.before === null) - Number(b.before === null))
    .slice(0, MOST_PROBES)
  if (probes.length === 0) return
  for (const { owner, leaf } of probes) {
    const { effect, data } = actionFor(leaf) ?? {}
    owner.send(leaf.reference, effect as Effect, data)
  }
  await network.run(SECONDS_WATCHED, () => {
    const now = world.seatOf(id)?.player.position
    for (const probe of probes) {
      const leaf = probe.owner.inspect(probe.leaf.reference)
      probe.isValid &&= now !== undefined && gapOf(now, from) < 1e-6 && (!leaf || isHidden(leaf))
    }
  })
  for (const { owner, leaf, address, before, isValid } of probes) {
    const [now, after] = [owner.inspect(leaf.reference), knownOf(address)]
    if (!isValid || !now || !firstDifference(now.kept, leaf.kept)) continue
    referee.meet('convergence', `a leaf changed ${isFar(leaf) ? 'out of range' : 'out of sight'}`)
    const [was, is] = [leaf, now].map((each) => viewOfLeaf(owner, each).values)
    const learnt = Object.keys(is).find(
      (path) =>
        after !== null &&
        before !== null &&
        is[path] !== was[path] &&
        after[path] === is[path] &&
        before[path] !== is[path],
    )
    if (learnt)
      referee.fail(
        'convergence',
        `${leaf.kind.name} ${address} on the replica of ${id}`,
        `its new ${learnt} shows, though the player does not perceive it`,
      )
  }
}
