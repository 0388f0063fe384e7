// Compares a replica with what the regions have, both ways round.
import type { Point } from '@farfield/base'
import type { Snapshot } from '@farfield/collective'
import type { Replica } from '@farfield/net'
import { firstDifference } from '../difference'
import { short, textOf } from '../text'
import { carriedBy, type Fact, type Truth } from './truth'
import { type Flat, gapOf, isBlank, isSecret, leavesNear, lookUp, type View, viewOfGroup, viewOfLeaf } from './views'
import type { World } from './world'

/** As a share of the range: past this, a replica must have nothing. */
export const FARTHEST = 1.35

/** What is wrong, by the name of the thing. */
export type Faults = Map<string, string>

/** Where something was at a time between two steps. */
function placeAt(facts: readonly Fact[], time: number): Point {
  const later = facts.findIndex((fact) => fact.time > time)
  if (later <= 0) return (facts.at(later) as Fact).position
  const [a, b] = [facts[later - 1], facts[later]]
  const share = (time - a.time) / (b.time - a.time)
  const mix = (axis: keyof Point): number => a.position[axis] + share * (b.position[axis] - a.position[axis])
  return { x: mix('x'), y: mix('y'), z: mix('z') }
}

function differenceIn({ setup }: World, replica: Replica, facts: readonly Fact[], shown: View): string | null {
  const { protocol } = setup
  const differenceFrom = ({ kind, values, isOwn }: Fact) => {
    const isTold = ([path]: [string, unknown]): boolean =>
      (isOwn || !isSecret(protocol, kind, path)) && (path in values || !path.endsWith(' of members'))
    const [theirs, ours] = [values, shown.values].map((flat: Flat) =>
      Object.fromEntries(Object.entries(flat).filter(isTold)),
    )
    return firstDifference(ours, theirs)
  }
  const latest = facts.at(-1) as Fact
  const difference = differenceFrom(latest)
  if (difference && facts.every(differenceFrom))
    return `its ${difference.field} is ${difference.first}, but ${difference.second} on the server`
  const place = placeAt(facts, replica.time)
  // The player's own avatar runs ahead of the time that is shown.
  const gap = Math.min(gapOf(place, shown.position), latest.isOwn ? gapOf(latest.position, shown.position) : 1e9)
  return gap <= protocol.tolerance * (1 + 1e-6)
    ? null
    : `it is at ${textOf(shown.position)}, which is ${short(gap, 3)} m from where the server has it`
}

/** Every leaf that a search of a replica finds, with all that those carry. */
export function shownBy(replica: Replica, radius: number): Snapshot[] {
  const { population, motion, avatar } = replica
  const found = new Set([...leavesNear(replica, motion, radius), ...(avatar < 0 ? [] : [avatar])])
  const leaves = [...found].flatMap((leaf) => population.inspect(leaf) ?? [])
  for (const leaf of leaves)
    leaves.push(...carriedBy(population, leaf).filter(({ reference }) => !found.has(reference)))
  return leaves
}

/** It holds at every moment, and not only at rest. */
export function checkSecrets({ referee, setup, avatars }: World, id: string, replica: Replica): void {
  const { population } = replica
  const isOwn = (leaf: Snapshot | null): boolean =>
    leaf !== null &&
    (avatars.get(population.textOf(leaf.reference)) === id ||
      (leaf.carrier !== null && isOwn(population.inspect(leaf.carrier))))
  if (setup.protocol.secrets.length === 0) return
  const leaves = shownBy(replica, FARTHEST * setup.range).filter((leaf) => !isOwn(leaf))
  const groups = [...new Set(leaves.map(({ group }) => group))].flatMap(
    (group) => (group && population.group(group)) || [],
  )
  const views = [
    ...leaves.map((leaf) => [leaf.reference, viewOfLeaf(population, leaf)] as const),
    ...groups.map((group) => [group.reference, viewOfGroup(population, group, false)] as const),
  ]
  for (const [reference, { kind, values }] of views) {
    const secrets = Object.keys(values).filter((path) => isSecret(setup.protocol, kind, path))
    const told = secrets.find((path) => !isBlank(kind, path, values[path]))
    const thing = `${kind.name} ${population.textOf(reference)} on the replica of ${id}`
    if (told) referee.fail('convergence', thing, `its secret ${told} shows as ${textOf(values[told])}`)
  }
}

export function compareReplica(world: World, truth: Truth, id: string, met: Set<string>): Faults {
  const { range } = world.setup
  const replica = world.network.replicas[id]
  const { population, motion } = replica
  const faults: Faults = new Map()
  const fault = (kind: { name: string }, address: string, problem: string | null): unknown =>
    problem && faults.set(`${kind.name} ${address} on the replica of ${id}`, problem)
  const found = new Set(leavesNear(replica, motion, range))

  for (const address of truth.present) {
    const facts = truth.facts.get(address) as Fact[]
    const { kind, isPerceived, situation } = facts.at(-1) as Fact
    if (!isPerceived) continue
    const reference = lookUp(population, address)
    const isGroup = 'leaf' in kind
    const [leaf, group] = reference < 0 ? [] : isGroup ? [null, replica.group(reference)] : [replica.inspect(reference)]
    const shown = leaf ? viewOfLeaf(population, leaf) : group && viewOfGroup(population, group, true)
    if (situation) met.add(situation)
    if (!shown) fault(kind, address, 'it is missing')
    else if (leaf?.carrier === null && !found.has(reference)) fault(kind, address, 'a search misses it')
    else if (leaf?.group && replica.group(leaf.group)?.members().includes(reference) === false)
      fault(kind, address, 'its collective does not list it')
    else fault(kind, address, differenceIn(world, replica, facts, shown))
  }

  for (const leaf of shownBy(replica, 3 * range)) {
    const address = population.textOf(leaf.reference)
    const fact = truth.facts.get(address)?.at(-1)
    const gap = gapOf(leaf.position, motion) - leaf.kind.radius - leaf.kind.stray
    // What the seed generates is no news, wherever it is.
    const isNews = leaf.status !== 'implicit'
    const isOwnPart = leaf.carrier !== null && !isNews
    if (gap > FARTHEST * range && leaf.carrier === null)
      fault(leaf.kind, address, `it shows from ${short(gap, 3)} m away`)
    else if (gapOf(leaf.position, motion) > range) continue
    else if (!fact && !isOwnPart && truth.sees(motion, leaf))
      fault(leaf.kind, address, 'the server has no such thing there')
    else if (
      fact?.isPerceived === false &&
      isNews &&
      (leaf.group === null || leaf.carrier !== null) &&
      !isAtHome(world, leaf)
    )
      fault(leaf.kind, address, 'it shows, though the player does not perceive it')
  }
  return faults
}

/** A part that is still in its carrier may stay as it was last seen. */
const isAtHome = ({ setup }: World, { carrier, kind }: Snapshot): boolean =>
  carrier !== null && setup.protocol.shows.includes(kind)
