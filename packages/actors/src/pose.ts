import { type Point, type Rotation, setRotation, writeBasis } from '@farfield/base'
import {
  type ComponentValues,
  columnsOf,
  LocalTransform,
  Orientation,
  Position,
  Scale,
  type World,
} from '@farfield/soa'
import type { Placement } from './library'

/** An actor's position in metres, its orientation as a quaternion, and its scale. */
export interface ActorPose extends Point, Rotation {
  /** How many times its usual size the actor is. */
  scale: number
}

export const AT_REST: Readonly<ActorPose> = { x: 0, y: 0, z: 0, qx: 0, qy: 0, qz: 0, qw: 1, scale: 1 }

const RADIANS = Math.PI / 180

export function poseOf({ position: [x, y, z], rotation: [yaw, pitch, roll], scale }: Placement): ActorPose {
  const pose = { x, y, z, qx: 0, qy: 0, qz: 0, qw: 1, scale }
  setRotation(pose, yaw * RADIANS, pitch * RADIANS, roll * RADIANS)
  return pose
}

export function copyPose(out: ActorPose, pose: ActorPose): ActorPose {
  out.x = pose.x
  out.y = pose.y
  out.z = pose.z
  out.qx = pose.qx
  out.qy = pose.qy
  out.qz = pose.qz
  out.qw = pose.qw
  out.scale = pose.scale
  return out
}

/** Where `local` is, given in the frame of `parent`. */
export function within(parent: ActorPose, local: ActorPose): ActorPose {
  const basis = new Float64Array(9)
  writeBasis(parent, basis)
  const along = (axis: number) =>
    parent.scale * (basis[axis] * local.x + basis[axis + 3] * local.y + basis[axis + 6] * local.z)
  const { qx, qy, qz, qw } = parent
  return {
    x: parent.x + along(0),
    y: parent.y + along(1),
    z: parent.z + along(2),
    qx: qw * local.qx + qx * local.qw + qy * local.qz - qz * local.qy,
    qy: qw * local.qy - qx * local.qz + qy * local.qw + qz * local.qx,
    qz: qw * local.qz + qx * local.qy - qy * local.qx + qz * local.qw,
    qw: qw * local.qw - qx * local.qx - qy * local.qy - qz * local.qz,
    scale: parent.scale * local.scale,
  }
}

export const moved = (pose: ActorPose, { x, y, z }: Point): ActorPose => ({
  ...pose,
  x: pose.x + x,
  y: pose.y + y,
  z: pose.z + z,
})

export const partsOfPose = ({ x, y, z, qx, qy, qz, qw, scale }: ActorPose): ComponentValues[] => [
  Position.with({ x, y, z }),
  Orientation.with({ x: qx, y: qy, z: qz, w: qw }),
  Scale.with({ value: scale }),
]

/** The columns that hold a pose. */
export class PoseColumns {
  constructor(
    readonly position: Readonly<Record<'x' | 'y' | 'z', Float64Array>>,
    readonly orientation: Readonly<Record<'x' | 'y' | 'z' | 'w', Float32Array>>,
    readonly scale: Float32Array,
  ) {}

  static inWorld(world: World): PoseColumns {
    return new PoseColumns(columnsOf(world, Position), columnsOf(world, Orientation), columnsOf(world, Scale).value)
  }

  static inParent(world: World): PoseColumns {
    const { position, orientation, scale } = columnsOf(world, LocalTransform)
    return new PoseColumns(position, orientation, scale)
  }

  write(entity: number, pose: ActorPose): void {
    const { position, orientation } = this
    position.x[entity] = pose.x
    position.y[entity] = pose.y
    position.z[entity] = pose.z
    orientation.x[entity] = pose.qx
    orientation.y[entity] = pose.qy
    orientation.z[entity] = pose.qz
    orientation.w[entity] = pose.qw
    this.scale[entity] = pose.scale
  }

  read(entity: number): ActorPose {
    const { x, y, z } = this.position
    const q = this.orientation
    const turn = { qx: q.x[entity], qy: q.y[entity], qz: q.z[entity], qw: q.w[entity] }
    return { x: x[entity], y: y[entity], z: z[entity], ...turn, scale: this.scale[entity] }
  }
}
