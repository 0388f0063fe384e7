import type { Rotation as Quaternion } from '@dimforge/rapier3d-deterministic-compat'
import type { Point } from '@farfield/base'
import { columnsOf, Orientation, Position, Velocity, type World } from '@farfield/soa'
import { type LeafBody, NOTED, ORIENTATION, VELOCITY } from './scene'

// What `read` found changed.
export const [MOVED, STEERED] = [1, 2]

/** The position, velocity and orientation of live leaves. */
export class Columns {
  private readonly all: readonly (Float64Array | Float32Array)[]

  constructor(world: World) {
    const [position, velocity] = [columnsOf(world, Position), columnsOf(world, Velocity)]
    const { x, y, z, w } = columnsOf(world, Orientation)
    this.all = [position.x, position.y, position.z, velocity.x, velocity.y, velocity.z, x, y, z, w]
  }

  /** Notes a leaf's columns, and returns what has changed. What isn't a number is put back, and gives NaN. */
  read({ entity, noted }: LeafBody): number {
    const { all } = this
    let changes = 0
    let isBroken = false
    for (let i = 0; i < NOTED; i++) {
      const value = all[i][entity]
      if (value === noted[i]) continue
      if (Number.isFinite(Math.fround(value))) {
        noted[i] = value
        changes |= i >= VELOCITY && i < ORIENTATION ? STEERED : MOVED
      } else {
        all[i][entity] = noted[i]
        isBroken = true
      }
    }
    return isBroken ? Number.NaN : changes
  }

  write({ entity, noted }: LeafBody, position: Point, velocity: Point, { x, y, z, w }: Quaternion): void {
    noted.set([position.x, position.y, position.z, velocity.x, velocity.y, velocity.z, x, y, z, w])
    for (let i = 0; i < NOTED; i++) this.all[i][entity] = noted[i]
  }
}
