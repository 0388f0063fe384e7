import { BOXED, ScratchSphere } from '@farfield/base/internal'
import type { Collective } from '../definitions/collective'
import type { Leaf } from '../definitions/leaf'
import type { GroupNode, Member, Roster } from '../membership/things'

/** Where a walk has got to. It is one class for every kind of walker, so that V8 keeps its numbers unboxed. */
export class Walk {
  time = BOXED
  /** The sphere that `rate` is asked about. Leaves' places are inside it, and they reach past it by their own size. */
  x = 0.5
  y = 0.5
  z = 0.5
  radius = 0.5
  /** Set by `rate`. Whatever is not above `cutoff` is passed over, and the higher go first. */
  priority = 0.5
  cutoff = 0
  /** No leaf matters unless it reaches into this. Most of a search's spheres fail that, and so needn't be rated. */
  readonly ball = new ScratchSphere()
  /** If set, the walk stops at collectives of this kind, and looks at no leaves. */
  stopsAt: Collective | null = null

  /** The leaves that `natives` is given: their slots, and three coordinates for each. */
  slots = new Int32Array(128)
  points = new Float64Array(3 * 128)
  /** The walk's own stack of ids and priorities. */
  readonly stack: number[] = []
  depth = 0

  constructor(readonly walker: Walker) {
    this.ball.radius = Number.POSITIVE_INFINITY
  }
}

/** What a walk is for. Planning, watching, searching and listing each fill in the same few steps. */
export abstract class Walker {
  protected readonly walk: Walk = new Walk(this)

  abstract rate(kind: Leaf): void

  /** Whether it wants all that is in the sphere, so that no index need be gone through. */
  takesAll(): boolean {
    return false
  }

  /** Return false to pass over the block of an arrangement, or the branch of an index, that the sphere holds. */
  opens(): boolean {
    return true
  }

  /** Return false to pass over all that is in a collective. */
  enter(_group: GroupNode): boolean {
    return true
  }

  /** Return false to pass over the leaves in a collective's own formation, but not those that have joined it. */
  wantsNatives(_group: GroupNode): boolean {
    return true
  }

  /** Some of the leaves that are in the formation that they were born in. */
  natives(_group: GroupNode, _roster: Roster, _count: number): void {}

  afterNatives(): void {}

  /** Any other leaf that has a place. */
  member(_member: Member): void {}
}
