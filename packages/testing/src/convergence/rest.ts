// Stops all inputs and faults, and waits for the replicas to agree with the regions.
import { short } from '../text'
import { checkSecrets, compareReplica, type Faults } from './replicas'
import { probeSecrecy } from './secrecy'
import { Truth } from './truth'
import type { World } from './world'

/** Regions are read in every step for this long before a comparison, since a replica shows an earlier time. */
const SECONDS_READ = 0.4
/** Long enough for whatever was on its way in the worst weather. */
const SECONDS_TO_DRAIN = 1.5

function obstacleIn(world: World): [thing: string, problem: string] | null {
  const { processes, network } = world
  const times = processes.map(({ game }) => game.scheduler.time.now)
  for (const [i, { name, region }] of processes.entries()) {
    const { outbox, lag } = region.metrics
    const behind = Math.max(lag, Math.max(...times) - times[i])
    if (outbox > 0) return [`the region "${name}"`, `it still has ${outbox} letters in its outbox`]
    if (behind > 0.2) return [`the region "${name}"`, `it is still ${short(behind, 3)} s behind`]
  }
  for (const [id, { status, isConnected, region, refusal }] of Object.entries(network.replicas)) {
    const seats = processes.filter((each) => each.region.players.has(id)).map(({ name }) => name)
    if (status !== 'playing' || !isConnected)
      return [
        `the replica of ${id}`,
        `it is ${status} and ${isConnected ? '' : 'not '}connected${refusal ? `: ${refusal}` : ''}`,
      ]
    if (seats.join() !== region)
      return [`the replica of ${id}`, `it is fed by ${region}, but seated in [${seats.join(', ')}]`]
  }
  return null
}

/** Returns once every region and player is in place, with nothing on its way. */
export async function awaitQuiet(world: World): Promise<void> {
  const { network, referee, options } = world
  const end = network.time + 2 * (options.patience ?? 12)
  for (let obstacle = obstacleIn(world); obstacle && !referee.violation; obstacle = obstacleIn(world)) {
    if (network.time > end) referee.fail('convergence', ...obstacle)
    await network.run(1 / world.setup.game.scheduler.hertz)
  }
}

/** A world may go on changing by itself, so a fault counts only if every comparison finds it, for `patience` seconds. */
async function compareReplicas(world: World): Promise<void> {
  const { network, referee, options } = world
  const truths = Object.keys(network.replicas).map((id) => [id, new Truth(world, id)] as const)
  const met = new Set<string>()
  const end = network.time + (options.patience ?? 12)
  let lasting: Faults | undefined
  for (let pause = 0; !referee.violation && lasting?.size !== 0; pause = Math.min(pause + 0.35, 2)) {
    await network.run(pause)
    await awaitQuiet(world)
    await network.run(SECONDS_READ, () => {
      for (const [, truth] of truths) truth.look()
    })
    if (obstacleIn(world)?.[0].startsWith('the replica') && network.time <= end) continue
    const faults = truths.flatMap(([id, truth]) => [...compareReplica(world, truth, id, met)])
    lasting = new Map(faults.filter(([thing]) => lasting?.has(thing) ?? true))
    for (const [thing, problem] of network.time > end ? lasting : []) referee.fail('convergence', thing, problem)
  }
  for (const situation of met) referee.meet('convergence', situation)
}

export async function rest(world: World): Promise<void> {
  const { network, referee } = world
  await network.run(SECONDS_TO_DRAIN)
  await compareReplicas(world)
  for (const [id, replica] of Object.entries(network.replicas)) checkSecrets(world, id, replica)
  const [first] = Object.keys(network.replicas)
  if (first && !referee.violation) await probeSecrecy(world, first)
  await awaitQuiet(world)
}
