// Guests are leaves. Each strolls up and down a round of its own, which is laid on the floors before the visit starts.
import { cos, sin } from '@farfield/base'
import { defineCollective, defineLeaf } from '@farfield/collective'
import { seedOf, uniform } from '@farfield/memento'
import {
  createGetClosestPointOnPolyResult,
  DEFAULT_QUERY_FILTER,
  getClosestPointOnPoly,
  raycast,
  type Vec3,
} from 'navcat'
import { type Doorway, gapTo } from './doorways'
import type { Floors, Patch } from './floors'

/** A guest's position is this far above his feet, in the middle of a sphere that holds him. */
export const WAIST = 0.85
export const GUEST_RADIUS = 0.95
export const MOST_GUESTS = 4000
const SQUARE_METRES_EACH = 1
/** A round has this many points, each a stride from the last. */
const [POINTS, STRIDE] = [32, 0.4]
const NUMBERS = 3 * POINTS
/** A path can't wait for a door, so a round keeps this far from each. */
const DOOR_GAP = 0.6
const FASTEST = 1.3

interface Spot {
  readonly ref: number
  readonly at: Vec3
}

function settle({ navMesh }: Floors, ref: number, near: Vec3): Spot {
  return { ref, at: getClosestPointOnPoly(createGetClosestPointOnPolyResult(), navMesh, ref, near).position }
}

function spotIn(floors: Floors, { ref, corners, middle }: Patch, roll: () => number): Spot {
  const side = Math.floor(roll() * corners.length)
  const [from, to, along, out] = [corners[side], corners[(side + 1) % corners.length], roll(), Math.sqrt(roll())]
  return settle(floors, ref, middle.map((m, k) => m + out * (from[k] + along * (to[k] - from[k]) - m)) as Vec3)
}

function layRound(floors: Floors, doorways: readonly Doorway[], start: Spot, roll: () => number): number[] {
  const near = doorways.filter((doorway) => gapTo(doorway, start.at, POINTS * STRIDE) < POINTS * STRIDE + DOOR_GAP)
  const round = [...start.at]
  let [spot, yaw] = [start, roll() * 2 * Math.PI]
  while (round.length < NUMBERS) {
    const turn = (roll() - 0.5) * 0.6
    // He veers more and more to either side until the way is clear. If it never is, he stands.
    for (let tries = 0; tries < 16; tries++) {
      const heading = yaw + turn + 0.4 * Math.ceil(tries / 2) * (tries % 2 ? Math.sign(turn) : -Math.sign(turn))
      const to: Vec3 = [spot.at[0] - STRIDE * sin(heading), spot.at[1], spot.at[2] - STRIDE * cos(heading)]
      const { t, path } = raycast(floors.navMesh, spot.ref, spot.at, to, DEFAULT_QUERY_FILTER)
      if (t <= 1 || near.some((doorway) => gapTo(doorway, to) < DOOR_GAP)) continue
      spot = settle(floors, path[path.length - 1], to)
      yaw = heading
      break
    }
    round.push(...spot.at)
  }
  return round
}

/** Returns the points of every guest's round, one round after another. */
export function layRounds(floors: Floors, doorways: readonly Doorway[], seed: number): Float32Array {
  const area = floors.patches.reduce((sum, patch) => sum + patch.area, 0)
  const each = Math.max(SQUARE_METRES_EACH, area / MOST_GUESTS)
  const [rounds, stream] = [[] as number[][], seedOf(seed, 'rounds')]
  let [rolls, room] = [0, 0]
  const roll = (): number => uniform(stream, rolls++)
  for (const patch of floors.patches) {
    for (room += patch.area; room >= each; room -= each) {
      const start = spotIn(floors, patch, roll)
      if (doorways.every((doorway) => gapTo(doorway, start.at) >= DOOR_GAP))
        rounds.push(layRound(floors, doorways, start, roll))
    }
  }
  return Float32Array.from(rounds.flat())
}

export function defineGuests(rounds: Float32Array) {
  let steepest = 0
  for (let at = 4; at < rounds.length; at += 3)
    if (at % NUMBERS > 1) steepest = Math.max(steepest, Math.abs(rounds[at] - rounds[at - 3]) / STRIDE)
  const Guest = defineLeaf({
    name: 'guest',
    radius: GUEST_RADIUS,
    topSpeed: FASTEST * (1.01 + steepest),
    traits: ({ draw, slot }) => ({
      first: slot * NUMBERS,
      start: draw('start').between(0, 2 * POINTS),
      pace: draw('pace').between(0.7, FASTEST),
    }),
    path({ first, start, pace }, time, pose) {
      const last = POINTS - 1
      const along = Math.abs(((start + (pace * time) / STRIDE) % (2 * last)) - last)
      const point = Math.min(Math.floor(along), last - 1)
      const at = first + 3 * point
      const share = along - point
      pose.x = rounds[at] + share * (rounds[at + 3] - rounds[at])
      pose.y = rounds[at + 1] + share * (rounds[at + 4] - rounds[at + 1]) + WAIST
      pose.z = rounds[at + 2] + share * (rounds[at + 5] - rounds[at + 2])
    },
  })
  return defineCollective({ name: 'guests', member: Guest, count: rounds.length / NUMBERS })
}
