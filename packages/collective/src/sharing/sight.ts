import type { Point } from '@farfield/base'
import type { Core } from '../core'
import { isCollective, type Kind } from '../definitions/collective'
import type { Leaf } from '../definitions/leaf'
import { type Sphere, squaredLengthOf } from '../definitions/pose'
import type { Reference } from '../definitions/reference'
import type { GroupNode, Member } from '../membership/things'
import { Walker } from '../motion/walker'
import { Probe } from '../observer/eye'
import type { ObserverState } from '../observer/observer'
import type { Looker, Sight } from './sharing'

/** A walk that stops at collectives, so that it generates nobody whom a client can generate for itself. */
export class SightWalker extends Walker implements Sight {
  readonly sphere: Sphere = this.walk.ball
  private readonly probe = new Probe()
  private looker!: Looker

  constructor(
    private readonly core: Core,
    private readonly observer: ObserverState | null,
  ) {
    super()
  }

  scan(looker: Looker): void {
    const { core, observer } = this
    this.looker = looker
    this.walk.time = core.clock.now
    if (observer) {
      observer.now = core.clock.now
      observer.eye.look(observer.source, observer.range)
      for (const prepare of observer.preparations) prepare()
    }
    core.space.walk(this.walk)
  }

  shows(kind: Kind, reference: Reference, { x, y, z }: Point): boolean {
    return !isCollective(kind) && this.reaches(kind, reference, x, y, z, 0)
  }

  rate(kind: Leaf): void {
    const { walk } = this
    walk.priority = this.reaches(kind, -1, walk.x, walk.y, walk.z, walk.radius) ? 1 : 0
  }

  override enter(group: GroupNode): boolean {
    if (group.kind.refill) this.core.members.rosterOf(group)
    if (group.holdsLeaves || group.layout.cells.length > 0) this.looker.group(group.reference)
    return true
  }

  override wantsNatives(): boolean {
    return false
  }

  override member({ reference }: Member): void {
    this.looker.leaf(reference)
  }

  private reaches(kind: Leaf, reference: Reference, x: number, y: number, z: number, radius: number): boolean {
    const { sphere, observer, probe } = this
    const limit = sphere.radius + radius + kind.radius + (reference < 0 ? kind.stray : 0)
    if (!(squaredLengthOf(x - sphere.x, y - sphere.y, z - sphere.z) <= limit * limit)) return false
    if (!observer) return true
    probe.x = x
    probe.y = y
    probe.z = z
    probe.radius = radius
    probe.kind = kind
    probe.reference = reference
    probe.isHeld = true
    probe.note = observer.notes.get(reference) ?? null
    observer.eye.aim(probe)
    observer.judge(probe)
    return probe.isWanted
  }
}
