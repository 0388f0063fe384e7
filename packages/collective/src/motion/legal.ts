// The last step of every closed form, so that a leaf is in the same legal place whether it is folded or live.

import { checkNumber, FarfieldError, type Point } from '@farfield/base'
import { ScratchPoint } from '@farfield/base/internal'
import { nameOf } from '../address/root'
import { LEAF } from '../address/spans'
import type { Leaf } from '../definitions/leaf'
import { gapOf, lengthOf } from '../definitions/pose'
import type { Problems } from '../definitions/problems'
import type { GroupNode, Member } from '../membership/things'
import type { Located } from './course'

/** Says where leaves may stand, so that none is in a house or a wall, live or not. */
export interface LegalOptions {
  /**
   * Returns the nearest legal point, or undefined if this one is legal. It may change `point` and return that. It must
   * depend only on its arguments.
   */
  nearest(point: Point, kind: Leaf): Point | undefined
  /** The farthest that `nearest` moves a point. Searches and observers look this much wider. */
  reach: number
  /** The kinds of leaf that it applies to. Default: all. */
  kinds?: readonly Leaf[]
}

/** The velocity of a leaf that slides along a wall comes from two points this many seconds apart. */
const MOMENT = 1 / 64

export class Legal {
  private readonly reach: number
  /** The first is the game's to change. */
  private readonly asked = new ScratchPoint()
  private readonly given = new ScratchPoint()

  constructor(
    private readonly options: LegalOptions,
    private readonly problems: Problems,
  ) {
    this.reach = checkNumber("A population's legal.reach", options.reach, 0)
    if (typeof options.nearest !== 'function')
      throw new FarfieldError("A population's legal.nearest must be a function from a point to the nearest legal one.")
  }

  covers(kind: Leaf): boolean {
    return this.options.kinds?.includes(kind) ?? true
  }

  reachOf(kind: Leaf): number {
    return this.covers(kind) ? this.reach : 0
  }

  /** For the three numbers at a place in an array, which are of the leaf in a slot of a collective. */
  moveNative(group: GroupNode, slot: number, numbers: Float64Array, at: number): void {
    try {
      this.move(group.kind.leaf, numbers, at)
    } catch (error) {
      const epoch = group.roster?.epochs?.[slot] ?? 0
      this.report(nameOf({ root: group.root, index: group.first + slot, epoch, part: LEAF }), error)
    }
  }

  moveMember(member: Member, located: Located): void {
    const [x, y, z] = [located[0], located[1], located[2]]
    try {
      if (this.move(member.kind, located, 0)) this.slide(member.kind, x, y, z, located)
    } catch (error) {
      this.report(nameOf(member), error)
    }
  }

  /** The point ahead may be past a corner, where the nearest legal one jumps, so this never speeds a leaf up. */
  private slide(kind: Leaf, x: number, y: number, z: number, located: Located): void {
    const speed = lengthOf(located[3], located[4], located[5])
    if (speed === 0) return
    const ahead = this.ask(kind, x + located[3] * MOMENT, y + located[4] * MOMENT, z + located[5] * MOMENT)
    const { x: aheadX, y: aheadY, z: aheadZ } = ahead ?? this.given
    const [dx, dy, dz] = [aheadX - located[0], aheadY - located[1], aheadZ - located[2]]
    const scale = Math.min(1 / MOMENT, speed / lengthOf(dx, dy, dz))
    located[3] = dx * scale
    located[4] = dy * scale
    located[5] = dz * scale
  }

  /** Returns whether it did. */
  private move(kind: Leaf, numbers: Float64Array, at: number): boolean {
    // A leaf whose formula failed is at NaN, and has been reported already.
    if (!this.covers(kind) || Number.isNaN(numbers[at])) return false
    const legal = this.ask(kind, numbers[at], numbers[at + 1], numbers[at + 2])
    if (!legal) return false
    numbers[at] = legal.x
    numbers[at + 1] = legal.y
    numbers[at + 2] = legal.z
    const gap = gapOf(legal, this.given)
    if (gap > this.reach * (1 + 1e-9) + 1e-6)
      throw new FarfieldError(`${this.question} is ${gap} m away, which is past the legal.reach of ${this.reach}.`)
    return gap > 0
  }

  private ask(kind: Leaf, x: number, y: number, z: number): Point | undefined {
    const { asked, given } = this
    asked.x = given.x = x
    asked.y = given.y = y
    asked.z = given.z = z
    const legal = this.options.nearest(asked, kind)
    if (!legal || Number.isFinite(legal.x + legal.y + legal.z)) return legal
    throw new FarfieldError(`${this.question} must be finite, but is (${legal.x}, ${legal.y}, ${legal.z}).`)
  }

  private get question(): string {
    const { x, y, z } = this.given
    return `The nearest legal point to (${x}, ${y}, ${z})`
  }

  private report(name: string, error: unknown): void {
    this.problems.reportOnce(`${name} legal`, `So legal.nearest failed for ${name}.`, error)
  }
}
