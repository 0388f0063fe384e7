import { checkNumber, type Hider, touchesFrustum, type View, writeFrustum } from '@farfield/base'
import type { Core } from '../core'
import type { Leaf } from '../definitions/leaf'
import type { Member } from '../membership/things'
import { createLocated } from '../motion/course'
import { Walker } from '../motion/walker'

/** A walk to whatever a view may see. */
export abstract class ViewWalker extends Walker {
  protected view!: View
  protected hider: Hider | undefined
  protected readonly located = createLocated()
  protected readonly planes = new Float64Array(24)

  constructor(protected readonly core: Core) {
    super()
  }

  rate({ radius, stray }: Leaf): void {
    const { view, walk } = this
    const reach = walk.radius + radius + stray
    const isInView = touchesFrustum(this.planes, walk.x - view.x, walk.y - view.y, walk.z - view.z, reach)
    walk.priority = isInView && !this.hider?.hidesSphere(walk.x, walk.y, walk.z, reach) ? 1 : 0
  }

  protected look(view: View, time: number): void {
    writeFrustum(view, this.planes)
    this.view = view
    this.walk.time = checkNumber('The time to look at', time)
    this.core.space.walk(this.walk)
  }

  /** Writes where a leaf is to `located`, and returns whether the view may see it there. */
  protected shows(member: Member): boolean {
    const { located } = this
    this.core.placement.locate(member, this.walk.time, located)
    this.walk.x = located[0]
    this.walk.y = located[1]
    this.walk.z = located[2]
    this.walk.radius = 0
    this.rate(member.kind)
    return this.walk.priority > 0
  }
}
