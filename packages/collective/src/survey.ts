import { checkNumber, touchesFrustum, type View, writeFrustum } from '@farfield/base'
import type { Reference } from './address'
import { type Group, GroupNode } from './nodes/group'
import type { Node } from './nodes/node'
import { DEAD } from './nodes/roster'
import { cornerOf, type Sphere } from './perception'
import type { Realm } from './realm'
import { createFinds, walk } from './walk'

/** `denied` is a leaf that isn't live, of a collective that wanted more of the budget than it got. */
type Ghost = 'implicit' | 'folded' | 'denied'

/** Hears what a population holds, for a map or a debug view whose cost must follow what it shows. */
export interface Surveyor {
  /** Return true to hear of its members too. */
  collective(group: Group<unknown>, isDenied: boolean): boolean
  /** Each living leaf that is not an entity. One with a memento is `folded`, denied or not. */
  leaf(reference: Reference, state: Ghost, x: number, y: number, z: number, radius: number): void
}

const isDenied = (node: Node): boolean => node.isActive && node.granted < node.wanted

export function survey(realm: Realm, view: View, time: number, surveyor: Surveyor): void {
  const planes = new Float64Array(24)
  const at = new Float64Array(6)
  const margin = Math.max(0, ...realm.kinds.map(({ radius }) => radius))
  const mayReach = ({ x, y, z, radius }: Sphere): boolean =>
    touchesFrustum(planes, x - view.x, y - view.y, z - view.z, radius + margin)
  checkNumber("A survey's time", time)
  writeFrustum(view, planes)
  walk(realm, {
    kind: null,
    stragglers: createFinds(),
    mayReach,
    reaches: (node) =>
      mayReach(node.poseAt(time)) && (!(node instanceof GroupNode) || surveyor.collective(node, isDenied(node))),
    findStragglers: (found) => void realm.store.withinRadius(view, cornerOf(view), found),
    visit(node) {
      const roster = node.rosterNow()
      const pose = node.poseAt(time)
      const frame = roster.frame.update(node, pose, time)
      for (let slot = 0; slot < node.marks.length; slot++) {
        if (node.marks[slot] >= DEAD || roster.entities[slot] !== 0) continue
        const state = roster.isStored(slot) ? 'folded' : isDenied(node) ? 'denied' : 'implicit'
        frame.locate(pose, roster.offsets, slot, at)
        surveyor.leaf(node.referenceAt(slot), state, at[0], at[1], at[2], node.species.leaf.radius)
      }
    },
  })
}
