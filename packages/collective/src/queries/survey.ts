import type { View } from '@farfield/base'
import type { Core } from '../core'
import type { Reference } from '../definitions/reference'
import type { GroupNode, Member, Roster } from '../membership/things'
import { isBlank } from '../record/record'
import { interestIn, isDenied } from './explanation'
import { faceOf, type Group } from './group'
import { ViewWalker } from './view-walker'

/** `denied` is a leaf that is wanted, but that no budget had room for. */
type Ghost = 'implicit' | 'folded' | 'denied'

/** Hears what a population holds, for a map or a debug view whose cost must follow what it shows. */
export interface Surveyor {
  /** Return true to hear of its members too. `isDenied` says that a full observer holds some of its leaves, but not all. */
  collective(group: Group, isDenied: boolean): boolean
  /** Asked about a sphere that holds several members of a wide collective, or several free things. False passes over them. */
  region?(x: number, y: number, z: number, radius: number): boolean
  /** Each living leaf that is not an entity. One with a record is `folded`, denied or not. */
  leaf(reference: Reference, state: Ghost, x: number, y: number, z: number, radius: number): void
}

export class Survey extends ViewWalker {
  private readonly isAnyFull: boolean

  constructor(
    core: Core,
    private readonly surveyor: Surveyor,
  ) {
    super(core)
    this.isAnyFull = core.observers.all.some(({ isFull }) => isFull)
  }

  run(view: View, time: number): void {
    this.look(view, time)
  }

  override opens(): boolean {
    return this.surveyor.region?.(this.walk.x, this.walk.y, this.walk.z, this.walk.radius) ?? true
  }

  override enter(node: GroupNode): boolean {
    const group = faceOf(this.core, node, this.walk.time, true)
    return this.surveyor.collective(group, this.isAnyFull && node.live > 0 && node.live < group.living)
  }

  override natives(group: GroupNode, roster: Roster, count: number): void {
    const { slots, points } = this.walk
    for (let i = 0; i < count; i++) {
      const member = this.core.members.inSlot(group, roster, slots[i])
      if (member) this.tell(member, points[3 * i], points[3 * i + 1], points[3 * i + 2])
    }
  }

  override member(member: Member): void {
    if (this.shows(member)) this.tell(member, this.located[0], this.located[1], this.located[2])
  }

  private tell(member: Member, x: number, y: number, z: number): void {
    if (member.entity !== 0) return
    const isOut = this.isAnyFull && isDenied(this.core, member, interestIn(this.core, member))
    this.surveyor.leaf(
      member.reference,
      !isBlank(member) ? 'folded' : isOut ? 'denied' : 'implicit',
      x,
      y,
      z,
      member.kind.radius,
    )
  }
}
