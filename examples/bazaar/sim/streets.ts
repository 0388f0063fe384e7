// Where everyone is at any time. Islands of stalls stand on a grid, and people walk loops of the streets between them.
import { cos, setRotation, sin } from '@farfield/base'
import type { Birth, Pose } from '@farfield/collective'
import type { Draw } from '@farfield/memento'

/** Metres from one island's centre to the next, and to its own edge. */
export const BLOCK = 18
export const ISLAND = 4.8
const CORNER = 3

export function planRound(draw: Draw, { slot, origin: home }: Birth) {
  // The quarry's party takes the longest round, and starts in the middle of a street.
  const hasQuarry = slot === 0 && home.x === 0 && home.z === 0
  const [west, east, north, south] = ['west', 'east', 'north', 'south'].map((way) =>
    hasQuarry || draw(way).chance(0.4) ? 1.5 * BLOCK : 0.5 * BLOCK,
  )
  const turn = draw('turn').pick([1, -1])
  // People keep to the right, and the faster ones nearer the middle.
  const lane = draw('lane').pick([1, 2.7])
  const inset = CORNER - turn * lane
  const sides = [west + east - 2 * inset, north + south - 2 * inset]
  const length = 2 * (sides[0] + sides[1] + Math.PI * CORNER)
  const [x, z] = [(east - west) / 2, (south - north) / 2]
  const start = hasQuarry ? sides[0] / 2 : draw('start').between(0, length)
  return { home, x, z, turn, sides, length, start, speed: 1.5 - 0.2 * lane }
}

/** Along a rectangle with round corners, measured from home. Each of its four legs is a side and then a quarter turn. */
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
  // Without this, everyone within reach of the view would be generated to find it.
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
