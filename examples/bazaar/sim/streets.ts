// Where everyone is at any time. Islands of stalls stand on a grid, and people walk loops of the streets between them.
import { cos, setRotation, sin } from '@farfield/base'
import type { Birth, Pose } from '@farfield/collective'
import type { Draw } from '@farfield/memento'

/** Metres from one island's centre to the next, and to its own edge. */
export const BLOCK = 18
export const ISLAND = 4.8
export const PEOPLE_PER_BLOCK = 60
const CORNER = 3
const ACROSS = [0, 1, -1]

/** Blocks are numbered outward in threes by threes, so a larger market has the same middle. */
function blockOf(person: number): { x: number; z: number } {
  const centre = { x: 0, z: 0 }
  for (let rest = Math.floor(person / PEOPLE_PER_BLOCK), side = BLOCK; rest > 0; rest = Math.floor(rest / 9)) {
    centre.x += ACROSS[rest % 3] * side
    centre.z += ACROSS[Math.floor(rest / 3) % 3] * side
    side *= 3
  }
  return centre
}

/** A square of blocks. Its people walk up to one block outside it. */
export function planDistrict(_: Draw, { first, size }: Birth): { x: number; z: number; radius: number } {
  let side = 1
  while (side * side * PEOPLE_PER_BLOCK < size) side *= 3
  return { ...blockOf(first), radius: (0.75 * side + 1.7) * BLOCK }
}

export function planRound(draw: Draw, { first }: Birth) {
  const home = blockOf(first)
  // The quarry is in the first party, which takes the longest round and starts in the middle of a street.
  const [west, east, north, south] = ['west', 'east', 'north', 'south'].map((way) =>
    first === 0 || draw(way).chance(0.4) ? 1.5 * BLOCK : 0.5 * BLOCK,
  )
  const turn = draw('turn').pick([1, -1])
  // People keep to the right, and the faster ones nearer the middle.
  const lane = draw('lane').pick([1, 2.7])
  const inset = CORNER - turn * lane
  const sides = [west + east - 2 * inset, north + south - 2 * inset]
  const length = 2 * (sides[0] + sides[1] + Math.PI * CORNER)
  const [x, z] = [home.x + (east - west) / 2, home.z + (south - north) / 2]
  const start = first === 0 ? sides[0] / 2 : draw('start').between(0, length)
  return { home, x, z, turn, sides, length, start, speed: 1.5 - 0.2 * lane }
}

/** Along a rectangle with round corners. Each of its four legs is a side and then a quarter turn. */
export function walkRound(round: ReturnType<typeof planRound>, time: number, pose: Pose): void {
  const { turn, sides, length } = round
  let along = (round.start + round.speed * time + length) % length
  let leg = 0
  while (leg < 3 && along > sides[leg & 1] + (Math.PI / 2) * CORNER) along -= sides[leg++ & 1] + (Math.PI / 2) * CORNER
  const side = sides[leg & 1]
  const bend = Math.max(0, along - side) / CORNER
  const ahead = Math.min(along, side) - side / 2 + CORNER * sin(bend)
  const out = sides[1 - (leg & 1)] / 2 + CORNER * cos(bend)
  const sign = leg < 2 ? 1 : -1
  pose.x = round.x + sign * (leg & 1 ? out : ahead) * turn
  pose.y = 0.9
  pose.z = round.z + sign * (leg & 1 ? -ahead : out)
  pose.radius = 1.7
  setRotation(pose, turn * (((leg - 1) * Math.PI) / 2 + bend), 0)
}

/** Moves a walker off the stalls, by the shortest way. */
export function keepToStreets(walker: { x: number; z: number }): void {
  const x = walker.x - Math.round(walker.x / BLOCK) * BLOCK
  const z = walker.z - Math.round(walker.z / BLOCK) * BLOCK
  const depth = ISLAND + 0.3 - Math.max(Math.abs(x), Math.abs(z))
  if (depth <= 0) return
  if (Math.abs(x) > Math.abs(z)) walker.x += x < 0 ? -depth : depth
  else walker.z += z < 0 ? -depth : depth
}
