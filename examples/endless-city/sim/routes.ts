// Where every untouched car and person is at any time, in closed form and from the middle of its chunk.
import type { Pose } from '@farfield/collective'
import { type Draw, drawFrom, seedOf } from '@farfield/memento'
import { BLOCK, clamp, KERB_LANE, LANE, modulo, PAVEMENT } from './grid'
import { Loop } from './loop'

/** The seconds from one crossing to the next. */
const BEAT = 6
const TURNS_PER_BEAT = 6
/** The taxi has the first slot of the traffic and a loop of its own. Five cars share each of the other two. */
export const TAXI = 0
export const MOST_CARS = 11

export type Route = (time: number, pose: Pose) => void
export interface Timetable {
  routeOf(slot: number, draw: Draw): Route
}

/**
 * Cars never meet, although none looks at another. Each takes a beat from crossing to crossing, so it always reaches
 * one in the same sixth of the beat, and on the same colour of a chessboard that flips every beat. That makes twelve
 * timetables that can't clash. A chunk has three, and its loops reach only chunks that have others.
 */
function planLoop(seed: number, [cx, cz]: readonly number[], own: number, isTaxi = false) {
  const draw = drawFrom(seedOf(seed, 'loop', cx, cz, own))
  const [wide, deep] = draw('shape').pick([
    [2, 3],
    [3, 2],
    [3, 3],
  ])
  const i = isTaxi ? 0 : draw('x').integer(0, 3 - wide)
  const j = isTaxi ? 0 : draw('z').integer(0, 3 - deep)
  const timetable = own * 4 + (cx & 1) * 2 + (cz & 1)
  const start = ((timetable + i + j) & 1) + (timetable >> 1) / TURNS_PER_BEAT + 2 * draw('start').integer(0, 15)
  const [x, z] = [(i - 1) * BLOCK, (j - 1) * BLOCK]
  return { loop: new Loop({ x, z, leg: BLOCK, wide, deep, isClockwise: own !== 1, bend: 8 }), start }
}

export const planTraffic = (seed: number, at: readonly number[]): Timetable => ({
  routeOf(slot) {
    if (slot === TAXI) return writeTaxi.bind(null, planCab(seed, at))
    const { loop, start } = planLoop(seed, at, (slot - 1) % 2)
    return (time, pose) => loop.write(start + 2 * ((slot - 1) >> 1) + time / BEAT, LANE, 0, pose)
  },
})

export const planFares = (seed: number, at: readonly number[]): Timetable => ({
  routeOf: (slot) => writeFare.bind(null, planCab(seed, at), slot),
})

/** Round one of a chunk's four blocks. */
function pavementOf(block: number, inset: number, isClockwise: boolean): Loop {
  const [x, z] = [block & 1, (block >> 1) & 1].map((side) => (side - 1) * BLOCK + inset)
  return new Loop({ x, z, leg: BLOCK - 2 * inset, wide: 1, deep: 1, isClockwise, bend: 1 })
}

export function planStroll(slot: number, draw: Draw): Route {
  const turn = draw('turn').pick([1, -1])
  const loop = pavementOf(slot, PAVEMENT + 0.9 + turn * draw('inset').between(0.3, 1), turn > 0)
  const [start, rate] = [draw('start').between(0, 4), draw('speed').between(1.1, 1.7) / loop.leg]
  return (time, pose) => loop.write(start + rate * time, 0, 0, pose)
}

/** A chunk's taxi and its two fares all read this, which is how they agree. It stops on its first and last legs. */
function planCab(seed: number, at: readonly number[]) {
  const { loop, start } = planLoop(seed, at, 2, true)
  return { loop, start, lap: loop.legs + 4, pavement: pavementOf(0, PAVEMENT - 0.7, true) }
}
type Cab = ReturnType<typeof planCab>

/** The share of a leg that is driven after so many beats, with a stop in the middle that costs two. */
function withStop(beats: number): number {
  const fromMiddle = Math.max(Math.abs(beats - 1.5) - 0.8, 0)
  return 0.5 + Math.sign(beats - 1.5) * (fromMiddle < 0.4 ? (fromMiddle * fromMiddle) / 0.8 : fromMiddle - 0.2)
}

function writeTaxi(cab: Cab, time: number, pose: Pose): void {
  const beats = modulo(cab.start + time / BEAT, cab.lap)
  const isLast = beats > cab.lap - 3
  if (beats > 3 && !isLast) {
    cab.loop.write(beats - 2, LANE, 0, pose)
    return
  }
  const share = withStop(isLast ? beats - cab.lap + 3 : beats)
  const aside = clamp((0.36 - Math.abs(share - 0.5)) / 0.22, 0, 1)
  const pull = KERB_LANE - LANE
  const drift = (Math.sign(0.5 - share) * pull * 6 * aside * (1 - aside)) / (0.22 * BLOCK)
  cab.loop.write(isLast ? share - 1 : share, LANE + pull * aside * aside * (3 - 2 * aside), drift, pose)
}

/** She rides for one lap, and spends the next walking round the corner and waiting. The other fare does the reverse. */
function writeFare(cab: Cab, slot: number, time: number, pose: Pose): void {
  const { lap, pavement } = cab
  const beats = modulo(cab.start + time / BEAT + slot * lap, 2 * lap)
  const toTaxi = KERB_LANE - (PAVEMENT - 0.7)
  const alights = lap - 2
  if (beats > 1.5 && beats < alights) {
    writeTaxi(cab, time, pose)
    // She is under the ground while she rides, which is how logic and the view can tell. A path mustn't jump.
    pose.y = -Math.min(beats - 1.5, alights - beats, 1)
  } else if (beats <= 1.5) pavement.write(0.5, toTaxi * clamp((beats - 1.1) / 0.4, 0, 1), -Math.PI / 2, pose)
  else if (beats < alights + 0.4) pavement.write(-0.5, toTaxi * (1 - (beats - alights) / 0.4), Math.PI / 2, pose)
  else {
    const walked = (beats - alights - 0.4) / 7
    pavement.write(Math.min(walked, 1) - 0.5, 0, walked > 1 ? -Math.PI / 2 : 0, pose)
  }
}
