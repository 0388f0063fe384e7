import type { Point, Rotation } from '@farfield/base'
import type { Reference } from './address'
import type { Node } from './group'
import type { Leaves } from './leaves'
import type { Roster, Status } from './roster'

/** A copy of one living leaf's state. */
export interface Snapshot<Name extends string> {
  readonly reference: Reference
  readonly status: Exclude<Status, 'dead'>
  /** 0 unless it is live. */
  readonly entity: number
  readonly kept: Record<Name, number>
  readonly position: Point
  readonly velocity: Point
  readonly orientation: Rotation
}

/** Reads a leaf that isn't dead, from its columns or its roster. */
export function snapshotOf(leaves: Leaves, node: Node, roster: Roster, slot: number, now: number): Snapshot<string> {
  const { position, velocity, orientation } = leaves
  const entity = roster.entities[slot]
  const pose = node.poseAt(now)
  const located = new Float64Array(6)
  roster.frame.update(node.kind, node.traits, pose, now).locate(pose, roster.offsets, slot, located)
  const [x, y, z, vx, vy, vz] = entity
    ? [position, velocity].flatMap(({ x, y, z }) => [x[entity], y[entity], z[entity]])
    : located
  const [qx, qy, qz, qw] = entity
    ? Object.values(orientation).map((part) => part[entity])
    : [pose.qx, pose.qy, pose.qz, pose.qw]
  const values = leaves.kept.map((column, i) => (entity ? column[entity] : roster.values[slot * roster.fields + i]))
  return {
    reference: node.first + slot,
    status: roster.statusOf(slot) as Snapshot<string>['status'],
    entity,
    kept: Object.fromEntries(leaves.kind.codec.names.map((name, i) => [name, values[i]])),
    position: { x, y, z },
    velocity: { x: vx, y: vy, z: vz },
    orientation: { qx, qy, qz, qw },
  }
}
