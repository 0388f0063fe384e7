// Steers the camera onto the thresholds that a game really has. A random route would almost never waver on one.
import { cos, type Point, sin } from '@farfield/base'
import type { Population, Reference } from '@farfield/collective'
import type { Levels } from '@farfield/lod'
import { columnsOf, Position } from '@farfield/soa'
import type { Camera } from '../camera'
import type { Subjects } from '../game'
import type { Referee } from '../laws'

/** Each camera is for one fixed step, and the game is looked at again before the next. */
type Route = Generator<Camera, void>

export interface Search {
  readonly referee: Referee
  /** Which side to come from, and how far out to start. */
  readonly yaw: number
  readonly reach: number
  readonly dt: number
}

const COARSE_STRIDE = 1.2
const MOST_COARSE_STRIDES = 30
/** For whatever else a rule remembers, such as the time since a leaf was seen. */
const SPARE_SECONDS = 5

const facing = ({ x, y, z }: Point, metres: number, yaw: number): Camera => ({
  x: x + metres * sin(yaw),
  y,
  z: z + metres * cos(yaw),
  yaw,
  pitch: 0,
  zoom: 1,
})

/** The first that a camera from that side would reach, so that no other has taken its budget. */
function outermostOf(population: Population, yaw: number): Reference | undefined {
  let [best, farthest] = [undefined as Reference | undefined, Number.NEGATIVE_INFINITY]
  for (const reference of population.references()) {
    const leaf = population.inspect(reference)
    const out = leaf?.carrier === null ? leaf.position.x * sin(yaw) + leaf.position.z * cos(yaw) : Number.NaN
    if (out > farthest) [best, farthest] = [reference, out]
  }
  return best
}

/** Finds roughly where a leaf unfolds, lets it fold again, creeps up until it unfolds, and steps back by a hair. */
function* waverOnFolding(population: Population, leaf: Reference, { referee, yaw, reach, dt }: Search): Route {
  let place: Point = { x: 0, y: 0, z: 0 }
  function at(metres: number): Camera {
    const now = population.inspect(leaf)
    if (now)
      place = {
        x: now.position.x + now.velocity.x * dt,
        y: now.position.y + now.velocity.y * dt,
        z: now.position.z + now.velocity.z * dt,
      }
    return facing(place, metres, yaw)
  }
  const facts = () => population.explain(leaf)
  let metres = reach * COARSE_STRIDE
  for (let strides = 0; strides === 0 || !facts().isWanted; strides++) {
    if (strides === MOST_COARSE_STRIDES) return
    metres /= COARSE_STRIDE
    yield at(metres)
  }
  if (metres >= reach) return
  const { dwell, ease } = population.unfold
  for (let waited = 0; facts().status === 'live' || facts().dwell > 0 || facts().isWanted; waited += dt) {
    if (waited > 2 * dwell + ease + SPARE_SECONDS) return
    yield at(2 * metres)
  }
  const fine = 1 + 0.4 * referee.jitter
  const nearest = metres / fine
  for (metres *= COARSE_STRIDE * fine; facts().status !== 'live'; ) {
    metres /= fine
    if (metres < nearest) return
    yield at(metres)
  }
  referee.meet('no flicker', 'the camera wavered where a leaf unfolds')
  for (let i = 0; i < 2; i++) yield at(metres * fine * fine)
}

/** The distances in a ladder at which a level begins. */
function distancesOf({ rule }: Levels['ladder']): number[] {
  const within = (part: typeof rule): number[] =>
    'branches' in part
      ? part.branches.flatMap(within)
      : part.axis === 'distance'
        ? part.thresholds.map(({ enter }) => enter)
        : []
  return within(rule)
}

/** Stands at one of them from an entity, a hair to either side by turns, for as long as a level could go and come back. */
function* waverOnLevel({ world }: Subjects, levels: Levels, pick: number, { referee, yaw, dt }: Search): Route {
  const distances = distancesOf(levels.ladder)
  const entity = levels.members.find((_, level) => levels.counts[level] > 0)?.[0]
  if (!world || entity === undefined || distances.length === 0) return
  const distance = distances[pick % distances.length]
  const { x, y, z } = columnsOf(world, Position)
  let metres = distance
  for (let step = 0; step < (3 * levels.ladder.dwell) / dt + 8; step++) {
    const goal = distance * (1 + (step % 2 === 0 ? -0.3 : 0.3) * referee.jitter)
    yield facing({ x: x[entity], y: y[entity], z: z[entity] }, (metres * goal) / distance, yaw)
    if (levels.level[entity] >= levels.counts.length) return
    // A game may put its eye somewhere other than the camera, such as behind the player.
    const miss = goal - levels.explain(entity).values.distance
    if (Math.abs(miss) < referee.jitter * distance)
      referee.meet('no flicker', 'the camera wavered where a level begins')
    metres = Math.max(metres + miss, 0)
  }
}

export function* seekThresholds(subjects: Subjects, pick: number, search: Search): Route {
  for (const [, population] of subjects.populations) {
    const leaf = outermostOf(population, search.yaw)
    if (leaf !== undefined) yield* waverOnFolding(population, leaf, search)
  }
  // Only the lod plugin's levels are known to be by entity.
  const plugin = subjects.scheduler?.plugins.find(({ name }) => name === 'lod')
  if (plugin && 'levels' in plugin) yield* waverOnLevel(subjects, plugin.levels as Levels, pick, search)
}
