// A thing belongs with whatever it was born in, unless it has been handed over apart from that.
import { Listeners, type Point } from '@farfield/base'
import type { Borders } from '../address/borders'
import { carrierOf, hasSlot, type Origin } from '../address/root'
import { GROUP } from '../address/spans'
import type { Core } from '../core'
import { createPose, type Sphere } from '../definitions/pose'
import type { Reference } from '../definitions/reference'
import { GroupNode } from '../membership/things'
import type { Residence } from './residence'
import type { Territory } from './sharing'

/** Whether it is a collective or a leaf that was made in play. A pool's own top is not. */
export const isMade = ({ root, index, part }: Origin): boolean =>
  root.isCreated ? part < 0 : root.isPool && part === GROUP && index > 0

export const numberOf = ({ root, index }: Origin): number => (root.isPool ? index - 1 : index)

/** The collective or the carrier that a leaf was born in. */
export function cradleOf(origin: Origin): Origin | null {
  const { root, index, part } = origin
  if (part >= 0) return carrierOf(origin)
  if (!hasSlot(origin)) return null
  const depth = root.kinds.length - 1
  return { root, index: root.levels[depth] + Math.floor(index / root.leavesAt(depth)), epoch: 0, part: GROUP }
}

export function birthplaceOf({ origin, kind, traits, isBroken }: GroupNode): Point {
  const pose = createPose()
  if (!isBroken) kind.advance?.(traits, 0, pose)
  return { x: origin.x + pose.x, y: origin.y + pose.y, z: origin.z + pose.z }
}

export class Ownership implements Borders {
  horizon: Sphere | null = null
  /** The collectives of leaves that it has ghosts of, with who is in their ambient slots. */
  readonly ghosts = new Map<Reference, readonly number[] | undefined>()
  readonly passedOver = new Listeners<Reference>()
  /** Goes up whenever a chunk changes hands. */
  version = 1

  constructor(
    private readonly core: Core,
    private readonly territory: Territory,
    private readonly residence: Residence,
  ) {}

  owns(thing: Origin): boolean {
    const { territory, core } = this
    if (thing.part !== GROUP || isMade(thing)) {
      const held = territory.holds(this.referenceOf(thing))
      if (held !== undefined) return held
      const cradle = cradleOf(thing)
      return cradle ? this.owns(cradle) : territory.gave(numberOf(thing))
    }
    const node = thing instanceof GroupNode ? thing : (core.groups.at(thing) as GroupNode | null)
    if (!node) return false
    if (Math.abs(node.ownedIn) !== this.version)
      node.ownedIn = territory.ownsPoint(birthplaceOf(node)) ? this.version : -this.version
    return node.ownedIn > 0
  }

  shows(group: Origin): boolean {
    return this.ghosts.has(this.referenceOf(group)) || this.owns(group)
  }

  missed(group: Origin): void {
    this.passedOver.tellOrThrow(this.referenceOf(group))
  }

  fetch({ root }: Origin): void {
    this.residence.bringIn(root, 0)
  }

  epochsOf(group: Origin): ArrayLike<number> | undefined {
    return this.ghosts.get(this.referenceOf(group))
  }

  nextNumber(least: number): number {
    return this.territory.nextNumber(least)
  }

  private referenceOf(thing: Origin): Reference {
    return thing instanceof GroupNode ? thing.reference : this.core.roots.referenceAt(thing)
  }
}
