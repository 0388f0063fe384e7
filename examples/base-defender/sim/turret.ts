import { type Arena, cos, type Point, sin } from '@farfield/base'
import { uniform } from '@farfield/memento'
import type { Time } from '@farfield/scheduler'
import {
  addRow,
  columnsOf,
  createTable,
  defineComponent,
  field,
  integrate,
  Position,
  removeRow,
  type Table,
  Velocity,
} from '@farfield/soa'

export const TURRET: Readonly<Point> = { x: 0, y: 34, z: 0 }
export const SHELL_SPEED = 800
const SHELL_SECONDS = 3
const SECONDS_BETWEEN_SHOTS = 0.08
const SCATTER = 0.016
const FUSE_RADIUS = 7
const BLAST_RADIUS = 15

export const Shell = defineComponent('Shell', { fired: field.f64() })

export interface Aim {
  /** Radians to the left of the way that the armada comes from. */
  readonly yaw: number
  readonly pitch: number
  readonly fire: boolean
}

/** What shells can hit, and who hears of it. */
export interface Sky {
  withinRadius(centre: Point, radius: number, out: Float64Array): number
  hit(target: number): void
  /** A shell is about to pass this point. */
  threaten(x: number, y: number, z: number): void
  burst(at: Point): void
}

export interface Turret {
  readonly shells: Table
  shots: number
  lastShot: number
  update(aim: Aim, from: Point, time: Time): void
}

export function createTurret(seed: number, sky: Sky, arena?: Arena): Turret {
  const shells = createTable([Position, Velocity, Shell], {
    capacity: 2 + Math.ceil(SHELL_SECONDS / SECONDS_BETWEEN_SHOTS),
    arena,
  })
  const position = columnsOf(shells, Position)
  const velocity = columnsOf(shells, Velocity)
  const { fired } = columnsOf(shells, Shell)
  const targets = new Float64Array(64)
  const at = { x: 0.5, y: 0.5, z: 0.5 }

  function fire(aim: Aim, from: Point, now: number): void {
    const yaw = aim.yaw + (uniform(seed, turret.shots * 2) - 0.5) * SCATTER
    const pitch = aim.pitch + (uniform(seed, turret.shots * 2 + 1) - 0.5) * SCATTER
    const row = addRow(shells)
    position.x[row] = from.x
    position.y[row] = from.y
    position.z[row] = from.z
    velocity.x[row] = -sin(yaw) * cos(pitch) * SHELL_SPEED
    velocity.y[row] = sin(pitch) * SHELL_SPEED
    velocity.z[row] = -cos(yaw) * cos(pitch) * SHELL_SPEED
    fired[row] = turret.lastShot = now
    turret.shots++
  }

  function hitAll(radius: number): boolean {
    const count = Math.min(sky.withinRadius(at, radius, targets), targets.length)
    for (let i = 0; i < count; i++) sky.hit(targets[i])
    return count > 0
  }

  const turret: Turret = {
    shells,
    shots: 0,
    lastShot: Number.NEGATIVE_INFINITY,
    update(aim, from, { now, dt }) {
      if (aim.fire && now - dt - turret.lastShot > SECONDS_BETWEEN_SHOTS - dt / 2) fire(aim, from, now - dt)
      integrate(shells, dt)
      for (let row = shells.count - 1; row >= 0; row--) {
        at.x = position.x[row]
        at.y = position.y[row]
        at.z = position.z[row]
        // Whatever sets off the fuse is inside the blast too, and so is hit twice.
        const bursts = hitAll(FUSE_RADIUS) && hitAll(BLAST_RADIUS)
        if (bursts) sky.burst(at)
        else sky.threaten(at.x + velocity.x[row] * 0.2, at.y + velocity.y[row] * 0.2, at.z + velocity.z[row] * 0.2)
        if (bursts || at.y < 0 || now - fired[row] >= SHELL_SECONDS) removeRow(shells, row)
      }
    },
  }
  return turret
}
