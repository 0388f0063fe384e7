import { Clock, type ColumnsOf, columnsOf, Orientation, Position, Velocity, type World } from '@farfield/soa'
import type { Pose } from './definitions'
import type { Deviation } from './leaves'
import { createPose } from './nodes/frame'
import type { Node } from './nodes/node'
import { NEVER, type Roster } from './nodes/roster'
import { Straggler, writeCourse } from './nodes/straggler'

/** Where live leaves are: each is at its slot, plus its deviation. */
export class Placement {
  readonly position: ColumnsOf<typeof Position>
  readonly velocity: ColumnsOf<typeof Velocity>
  readonly orientation: ColumnsOf<typeof Orientation>
  readonly clocks: Float64Array
  private readonly located = new Float64Array(6)
  private readonly course = createPose()

  constructor(
    world: World,
    readonly deviation: ColumnsOf<typeof Deviation>,
    private readonly ease: number,
  ) {
    this.position = columnsOf(world, Position)
    this.velocity = columnsOf(world, Velocity)
    this.orientation = columnsOf(world, Orientation)
    this.clocks = columnsOf(world, Clock).time
  }

  /** Where a live leaf will be if it keeps its velocity. */
  predict(entity: number, time: number, pose: Pose): void {
    const { position, velocity, orientation } = this
    const elapsed = time - this.clocks[entity]
    pose.x = position.x[entity] + velocity.x[entity] * elapsed
    pose.y = position.y[entity] + velocity.y[entity] * elapsed
    pose.z = position.z[entity] + velocity.z[entity] * elapsed
    pose.qx = orientation.x[entity]
    pose.qy = orientation.y[entity]
    pose.qz = orientation.z[entity]
    pose.qw = orientation.w[entity]
    pose.radius = 0
  }

  /** How much of a leaf's deviation shows, which falls to 0 as it eases out. One on its own folds where it is. */
  shownAt(node: Node, slot: number, now: number): number {
    const left = (node.roster as Roster).foldsAt[slot] - now
    return left === NEVER || node.isFree ? 1 : left > 0 ? left / this.ease : 0
  }

  hasStrayed(entity: number, node: Node): boolean {
    const { x, y, z } = this.deviation
    const { stray } = node.species.leaf
    return x[entity] * x[entity] + y[entity] * y[entity] + z[entity] * z[entity] > stray * stray && !node.isFree
  }

  /** Sets a live leaf's position, velocity and orientation. Returns how much of its deviation shows. */
  place(entity: number, node: Node, slot: number, now: number, isLeashed = true): number {
    const { deviation, position, velocity, orientation, located } = this
    const pose = this.locate(node, slot, now)
    const x = deviation.x[entity]
    const y = deviation.y[entity]
    const z = deviation.z[entity]
    const leash =
      isLeashed && this.hasStrayed(entity, node) ? node.species.leaf.stray / Math.sqrt(x * x + y * y + z * z) : 1
    if (leash < 1) {
      deviation.x[entity] = x * leash
      deviation.y[entity] = y * leash
      deviation.z[entity] = z * leash
    }

    const shown = this.shownAt(node, slot, now)
    const fading = shown > 0 && (node.roster as Roster).foldsAt[slot] !== NEVER && !node.isFree ? leash / this.ease : 0
    position.x[entity] = located[0] + x * leash * shown
    position.y[entity] = located[1] + y * leash * shown
    position.z[entity] = located[2] + z * leash * shown
    velocity.x[entity] = located[3] + deviation.vx[entity] * shown - x * fading
    velocity.y[entity] = located[4] + deviation.vy[entity] * shown - y * fading
    velocity.z[entity] = located[5] + deviation.vz[entity] * shown - z * fading
    orientation.x[entity] = pose.qx
    orientation.y[entity] = pose.qy
    orientation.z[entity] = pose.qz
    orientation.w[entity] = pose.qw
    return shown
  }

  /** Writes a slot's position and velocity to `located`. A straggler's slot keeps the course that it left on. */
  private locate(node: Node, slot: number, now: number): Pose {
    const { located } = this
    if (node instanceof Straggler && node.anchor.to === 'nothing') {
      const { anchor } = node
      const pose = writeCourse(anchor, now - anchor.time, this.course)
      located[0] = pose.x
      located[1] = pose.y
      located[2] = pose.z
      located[3] = anchor.velocity.x
      located[4] = anchor.velocity.y
      located[5] = anchor.velocity.z
      return pose
    }
    const roster = node.roster as Roster
    const pose = node.poseAt(now)
    roster.frame.update(node, pose, now).locate(pose, roster.offsets, slot, located)
    return pose
  }
}
