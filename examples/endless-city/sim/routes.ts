// Where every untouched car and person is at any time, in closed form.
import type { Pose } from '@farfield/collective'
import { type Draw, drawFrom, seedOf } from '@farfield/memento'
import { BLOCK, CHUNK, clamp, KERB_LANE, LANE, modulo, PAVEMENT } from './grid'
import { Loop } from './loop'

/** The seconds from one crossing to the next. */
const BEAT = 6
const TURNS_PER_BEAT = 6
export const CARS_PER_LOOP = 5
/** A fare's height while she rides, which is how logic and the view can tell. */
export const RIDING = -1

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
  const [x, z] = [cx * CHUNK + i * BLOCK, cz * CHUNK + j * BLOCK]
  return { loop: new Loop({ x, z, leg: BLOCK, wide, deep, isClockwise: own !== 1, bend: 8 }), start }
}

export function planDrive(seed: number, at: readonly number[], slot: number) {
  const { loop, start } = planLoop(seed, at, slot % 2)
  return { loop, start: start + 2 * (slot >> 1) }
}

export function writeDrive(drive: ReturnType<typeof planDrive>, time: number, pose: Pose): void {
  drive.loop.write(drive.start + time / BEAT, LANE, 0, pose)
}

const pavementOf = (x: number, z: number, inset: number, isClockwise: boolean): Loop =>
  new Loop({ x: x + inset, z: z + inset, leg: BLOCK - 2 * inset, wide: 1, deep: 1, isClockwise, bend: 1 })

export function planStroll(draw: Draw, x: number, z: number) {
  const turn = draw('turn').pick([1, -1])
  const loop = pavementOf(x, z, PAVEMENT + 0.9 + turn * draw('inset').between(0.3, 1), turn > 0)
  return { loop, start: draw('start').between(0, 4), rate: draw('speed').between(1.1, 1.7) / loop.leg }
}

export function writeStroll(stroll: ReturnType<typeof planStroll>, time: number, pose: Pose): void {
  stroll.loop.write(stroll.start + stroll.rate * time, 0, 0, pose)
}

/** A chunk's taxi and its two fares all read this, which is how they agree. It stops on its first and last legs. */
export function planCab(seed: number, at: readonly number[]) {
  const { loop, start } = planLoop(seed, at, 2, true)
  return { loop, start, lap: loop.legs + 4, pavement: pavementOf(at[0] * CHUNK, at[1] * CHUNK, PAVEMENT - 0.7, true) }
}
type Cab = ReturnType<typeof planCab>

/** The share of a leg that is driven after so many beats, with a stop in the middle that costs two. */
function withStop(beats: number): number {
  const fromMiddle = Math.max(Math.abs(beats - 1.5) - 0.8, 0)
  return 0.5 + Math.sign(beats - 1.5) * (fromMiddle < 0.4 ? (fromMiddle * fromMiddle) / 0.8 : fromMiddle - 0.2)
}

export function writeTaxi(cab: Cab, time: number, pose: Pose): void {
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
export function writeFare({ cab, slot }: { cab: Cab; slot: number }, time: number, pose: Pose): void {
  const { lap, pavement } = cab
  const beats = modulo(cab.start + time / BEAT + slot * lap, 2 * lap)
  const toTaxi = KERB_LANE + 0.5 - (PAVEMENT - 0.7)
  const alights = lap - 2
  if (beats > 1.5 && beats < alights) {
    writeTaxi(cab, time, pose)
    pose.y = RIDING
  } else if (beats <= 1.5) pavement.write(0.5, toTaxi * clamp((beats - 1.1) / 0.4, 0, 1), -Math.PI / 2, pose)
  else if (beats < alights + 0.4) pavement.write(-0.5, toTaxi * (1 - (beats - alights) / 0.4), Math.PI / 2, pose)
  else {
    const walked = (beats - alights - 0.4) / 7
    pavement.write(Math.min(walked, 1) - 0.5, 0, walked > 1 ? -Math.PI / 2 : 0, pose)
  }
}
