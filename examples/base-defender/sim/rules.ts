// What one aircraft does. Nothing here knows about levels of detail.
import { cos, type Points, sin } from '@farfield/base'
import { type Deviation, defineEffect, type Group } from '@farfield/collective'
import { uniform } from '@farfield/memento'
import type { ColumnsOf, Orientation } from '@farfield/soa'
import type { Grid } from '@farfield/spatial'
import { Aircraft, Airframe, type Dodge } from './armada'
import { type Sortie, secondsToPass, shotsBy } from './sortie'

export const NEIGHBOUR_RANGE = 26
const ALARM_RANGE = 34
const TOP_SWERVE = 13
/** A squadron stops hitting anything once it has lost this many. */
const LOSSES_TO_BREAK = 20

/** The aircraft that are flying as individuals, by id. */
export interface Flock {
  /** Where each is now, even if it has not ticked for a while. */
  readonly here: Points
  readonly grid: Grid
  readonly found: Uint32Array
  readonly deviation: ColumnsOf<typeof Deviation>
  readonly orientation: ColumnsOf<typeof Orientation>
  readonly dodge: ColumnsOf<typeof Dodge>
  readonly pilot: Uint32Array
}

/** Keeps clear of neighbours, matches them, weaves, dodges, and is drawn back to the slot. */
export function steer(flock: Flock, id: number, elapsed: number, now: number): void {
  const { here, found, deviation, dodge } = flock
  const { x, y, z, vx, vy, vz } = deviation
  x[id] += vx[id] * elapsed
  y[id] += vy[id] * elapsed
  z[id] += vz[id] * elapsed

  const weave = now * 0.9 + (flock.pilot[id] & 1023)
  let pushX = 4 * sin(weave) - 0.7 * x[id]
  let pushY = 3 * cos(weave * 1.3) - 0.7 * y[id]
  let pushZ = -0.7 * z[id]
  let drag = 0.9
  const count = Math.min(
    flock.grid.withinRadius(here.x[id], here.y[id], here.z[id], NEIGHBOUR_RANGE, found),
    found.length,
  )
  for (let i = 0; i < count; i++) {
    const other = found[i]
    if (other === id) continue
    const awayX = here.x[id] - here.x[other]
    const awayY = here.y[id] - here.y[other]
    const awayZ = here.z[id] - here.z[other]
    const repulsion = 50 / (awayX * awayX + awayY * awayY + awayZ * awayZ + 20)
    pushX += awayX * repulsion + 0.25 * vx[other]
    pushY += awayY * repulsion + 0.25 * vy[other]
    pushZ += awayZ * repulsion + 0.25 * vz[other]
    drag += 0.25
  }

  // Drag and the pull to the slot are solved implicitly, so a tick of a whole second is as stable as a short one.
  const damping = 1 / (1 + elapsed * (drag + 0.7 * elapsed))
  const nextX = (vx[id] + pushX * elapsed + dodge.x[id]) * damping
  const nextY = (vy[id] + pushY * elapsed + dodge.y[id]) * damping
  const nextZ = (vz[id] + pushZ * elapsed + dodge.z[id]) * damping
  const limit = TOP_SWERVE / Math.max(TOP_SWERVE, Math.sqrt(nextX * nextX + nextY * nextY + nextZ * nextZ))
  vx[id] = nextX * limit
  vy[id] = nextY * limit
  vz[id] = nextZ * limit
  dodge.x[id] = dodge.y[id] = dodge.z[id] = 0
}

/** Rolls an aircraft that has its squadron's orientation into its own swerve. */
export function bank({ orientation, deviation }: Flock, id: number, amount: number): void {
  const x = orientation.x[id]
  const y = orientation.y[id]
  const z = orientation.z[id]
  const w = orientation.w[id]
  const rightward = deviation.vx[id] * (1 - 2 * (y * y + z * z)) + deviation.vz[id] * 2 * (x * z - w * y)
  const tilt = -0.045 * rightward * amount
  const unit = 1 / Math.sqrt(1 + tilt * tilt)
  orientation.x[id] = (x + y * tilt) * unit
  orientation.y[id] = (y - x * tilt) * unit
  orientation.z[id] = (z + w * tilt) * unit
  orientation.w[id] = (w - z * tilt) * unit
}

/** Makes the aircraft around a point swerve away from it. */
export function alarm({ here, grid, found, dodge }: Flock, x: number, y: number, z: number): void {
  const count = Math.min(grid.withinRadius(x, y, z, ALARM_RANGE, found), found.length)
  for (let i = 0; i < count; i++) {
    const id = found[i]
    dodge.x[id] += (here.x[id] - x) / ALARM_RANGE
    dodge.y[id] += (here.y[id] - y) / ALARM_RANGE
    dodge.z[id] += (here.z[id] - z) / ALARM_RANGE
  }
}

/** The chance that a shot hits the base. Losses shake a squadron's aim, and those who join it make them good. */
export const accuracyOf = (losses: number): number => 0.25 * Math.min(Math.max(0, 1 - losses / LOSSES_TO_BREAK), 1)

export const isThreat = ({ traits, size, living }: Group<Sortie>, time: number): boolean =>
  Number.isFinite(secondsToPass(traits, time)) && accuracyOf(size - living) > 0

/** How many shots one pilot has fired by `time`. Each has an own rhythm, and on average it is `shotsBy`. */
export const firedBy = (sortie: Sortie, pilot: number, time: number): number =>
  Math.floor(shotsBy(sortie, time) + (pilot >> 14) / 1024)

export const hitsBase = (pilot: number, shot: number, losses: number): boolean =>
  uniform(pilot, shot) < accuracyOf(losses)

export const bailsOut = (pilot: number): boolean => pilot % 3 === 0

/** Breaks the glass, then takes off a wing, at which some pilots give up. */
export const flak = defineEffect(Aircraft, 'flak', (airframe, amount) => {
  const { codes } = Airframe.fields.lostWing
  airframe.health = Math.max(0, airframe.health - amount)
  airframe.glass = Math.min(1, airframe.glass + 0.4 * amount)
  if (airframe.health === 1) airframe.lostWing = airframe.pilot & 1 ? codes.left : codes.right
  return airframe.health === 0 || (airframe.health === 1 && bailsOut(airframe.pilot)) ? 'dead' : undefined
})
