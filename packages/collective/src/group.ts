import { FarfieldError } from '@farfield/base'
import type { Claim } from '@farfield/lod'
import type { Draw } from '@farfield/memento'
import type { Birth, Collective, Pose } from './definitions'
import { createPose } from './frame'
import type { Roster } from './roster'

/** One collective, such as one squadron. Read it at once: it is reused or dropped later. */
export interface Group<Traits> extends Birth {
  readonly traits: Traits
  /** Draws from its address. */
  readonly draw: Draw
  /** At the time of the visit. */
  readonly pose: Readonly<Pose>
  /** How many of its own members are not dead. A collective dies with its last leaf. */
  readonly living: number
  /** How many of its own members are entities. */
  readonly live: number
}

/** A collective that something has looked at lately. Only the fields from `live` on are more than a cache. */
export class Node implements Group<unknown>, Claim {
  readonly traits: unknown
  readonly depth: number
  readonly holdsLeaves: boolean
  readonly isDead: Uint8Array
  living: number
  readonly pose = createPose()
  private poseTime = Number.NaN
  children: (Node | null)[] | null = null
  roster: Roster | null = null
  /** Whether its children or roster were asked for since the last sweep. */
  isInUse = true
  isDirty = false

  live = 0
  /** Live leaves that are on their way to folding. */
  easing = 0
  isActive = false
  isSeen = false
  isWanted = false
  lastDwellEnds = Number.NEGATIVE_INFINITY
  staysFoldedUntil = Number.NEGATIVE_INFINITY

  significance = 0
  wanted = 0
  held = 0
  dwelling = 0
  pinned = 0
  granted = 0

  constructor(
    readonly kind: Collective,
    readonly parent: Node | null,
    readonly slot: number,
    readonly first: number,
    readonly size: number,
    readonly draw: Draw,
  ) {
    this.traits = kind.traits(draw, { slot, first, size })
    this.depth = parent ? parent.depth + 1 : 0
    this.holdsLeaves = kind.member === kind.leaf
    this.living = Math.ceil(size / kind.member.leaves)
    this.isDead = new Uint8Array(this.living)
  }

  poseAt(time: number): Pose {
    if (time !== this.poseTime) this.advance(time)
    return this.pose
  }

  /** A member outside its collective's sphere would be missed by every search, with no sign of why. */
  private checkHolds(needed: number, time: number): void {
    const { kind, pose } = this
    if (needed <= pose.radius * (1 + 1e-9)) return
    throw new FarfieldError(
      `At ${time} s, a ${kind.name} has a radius of ${pose.radius}, but needs ${needed} to hold each ${kind.member.name}. Widen it in advance.`,
    )
  }

  private advance(time: number): void {
    const { pose, kind, parent } = this
    this.poseTime = Number.NaN
    kind.advance(this.traits, time, pose)
    if (!Number.isFinite(pose.x + pose.y + pose.z + pose.radius + pose.qx + pose.qy + pose.qz + pose.qw)) {
      throw new FarfieldError(
        `At ${time} s, the advance of ${kind.name} gave ${JSON.stringify(pose)}, which is not all numbers.`,
      )
    }
    if (this.roster) this.checkHolds(this.roster.reach, time)
    if (parent?.poseTime === time) {
      const dx = pose.x - parent.pose.x
      const dy = pose.y - parent.pose.y
      const dz = pose.z - parent.pose.z
      parent.checkHolds(Math.sqrt(dx * dx + dy * dy + dz * dz) + pose.radius, time)
    }
    this.poseTime = time
  }
}
