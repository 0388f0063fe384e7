import { cos, sin } from '@farfield/base'
import type { Time } from '@farfield/scheduler'
import { columnsOf, defineComponent, field as fieldType, Position, spawn, type World } from '@farfield/soa'
import type { Field } from './field'

export interface Input {
  /** From −1 (reverse) to 1. */
  readonly throttle: number
  /** From −1 (left) to 1. */
  readonly steer: number
}

/** The cutter bar, in metres from the harvester's middle. */
export const CUTTER = { ahead: 2.6, halfWidth: 3, halfDepth: 0.9 }
/** Tiles from the middle of the bar to its corners, at any angle and with jitter. */
const REACH = 6
const TOP_SPEED = 8
const ACCELERATION = 10
const TURN_RATE = 1.1

const Drive = defineComponent('Drive', { yaw: fieldType.f64(), speed: fieldType.f64() })
const clamp = (value: number, min: number, max: number): number => Math.min(Math.max(value, min), max)

export type Harvester = ReturnType<typeof createHarvester>

/** The farm's only entity. */
export function createHarvester(world: World, field: Field) {
  const entity = spawn(world, Position, Drive)
  const position = columnsOf(world, Position)
  const drive = columnsOf(world, Drive)
  const { tiling, crop, min, max } = field
  const near = new Uint32Array(2 * REACH * (REACH + 1) + 1)
  const centre = new Float64Array(3)
  const tally = { harvests: 0, touched: 0 }

  return {
    entity,
    position,
    drive,
    /** Cuts made, and tiles cut at least once. */
    tally,
    move({ throttle, steer }: Input, { dt }: Time): void {
      const change = clamp(throttle, -1, 1) * TOP_SPEED - drive.speed[entity]
      drive.speed[entity] += clamp(change, -ACCELERATION * dt, ACCELERATION * dt)
      drive.yaw[entity] -= clamp(steer, -1, 1) * TURN_RATE * dt
      const metres = drive.speed[entity] * dt
      position.x[entity] = clamp(position.x[entity] - sin(drive.yaw[entity]) * metres, min.x, max.x)
      position.z[entity] = clamp(position.z[entity] - cos(drive.yaw[entity]) * metres, min.z, max.z)
    },
    /** Cuts the ripe wheat under the bar, and sows it again. */
    cut({ steps }: Time): void {
      if (drive.speed[entity] === 0) return
      const aheadX = -sin(drive.yaw[entity])
      const aheadZ = -cos(drive.yaw[entity])
      const x = position.x[entity] + aheadX * CUTTER.ahead
      const z = position.z[entity] + aheadZ * CUTTER.ahead
      const count = tiling.within(tiling.tileAt(clamp(x, min.x, max.x), 0, clamp(z, min.z, max.z)), REACH, near)
      for (let i = 0; i < count; i++) {
        const tile = near[i]
        tiling.writeCentre(tile, centre)
        const along = (centre[0] - x) * aheadX + (centre[2] - z) * aheadZ
        const across = (centre[2] - z) * aheadX - (centre[0] - x) * aheadZ
        if (Math.abs(along) > CUTTER.halfDepth || Math.abs(across) > CUTTER.halfWidth) continue
        if (tile >= field.size || crop.at(tile, steps) < 1) continue
        if (crop.stamps[tile] === 0) tally.touched++
        crop.plant(tile, steps)
        tally.harvests++
      }
    },
  }
}
