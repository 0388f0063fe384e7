// What leaves are born with. It reads only their addresses, so it is the same whenever it is asked.

import { FarfieldError, type Point } from '@farfield/base'
import type { Draw } from '@farfield/memento'
import type { Attachable } from '@farfield/soa'
import { carrierOf, drawOf, nameOf, type Origin } from '../address/root'
import type { Roots } from '../address/roots'
import { LEAF } from '../address/spans'
import type { Kin, Newborn } from '../definitions/collective'
import type { Kept } from '../definitions/kept'
import type { Leaf } from '../definitions/leaf'
import { ORIGIN } from '../definitions/pose'
import type { Problems } from '../definitions/problems'
import { spiralAt } from '../definitions/spiral'
import type { Values } from '../record/layout'
import type { Records } from '../record/records'
import type { Groups } from './groups'
import { type Born, BROKEN, type GroupNode, type Roster } from './things'

export class Generation {
  constructor(
    private readonly roots: Roots,
    private readonly records: Records,
    private readonly groups: Groups,
    private readonly problems: Problems,
  ) {}

  /** Null for a part that was never there. It throws if the game's generator fails. */
  bornAt(origin: Origin): Born | null {
    const { root, index, epoch, part } = origin
    if (part === LEAF && !root.isCreated) {
      const group = this.groups.holderOf(root, index)
      const { roster } = group
      const slot = index - group.first
      return (
        (roster && (roster.epochs?.[slot] ?? 0) === epoch && roster.born[slot]) || this.occupantOf(group, slot, epoch)
      )
    }
    const draw = drawOf(origin)
    if (part === LEAF) return { values: this.valuesAt(origin, root.leaf, draw), offset: ORIGIN, traits: null }
    const parts = root.leaf.parts as NonNullable<Leaf['parts']>
    const carrier = carrierOf(origin)
    const given = parts.generate && {
      draw: drawOf(carrier),
      kept: this.records.layoutOf(root.leaf).toKept((this.bornAt(carrier) as Born).values) as never,
    }
    const generate = (own: Draw): Newborn | null => {
      const kept = given && (parts.generate?.(own, part, given) as Kept | Attachable[] | null)
      return kept === null ? null : Array.isArray(kept) ? { with: kept } : { kept }
    }
    const newborn = generate(draw)
    return (
      newborn && { values: this.valuesAt(origin, parts.kind, draw, newborn, generate), offset: ORIGIN, traits: null }
    )
  }

  /** Generates whatever a roster lacks. A leaf that fails is reported, and is nowhere. */
  complete(group: GroupNode, roster: Roster): void {
    for (let slot = 0; roster.missing > 0 && slot < group.size; slot++) {
      if (roster.born[slot]) continue
      const epoch = roster.epochs?.[slot] ?? 0
      let born: Born
      try {
        born = roster.members[slot]?.born ?? this.occupantOf(group, slot, epoch)
      } catch (error) {
        const name = nameOf({ root: group.root, index: group.first + slot, epoch, part: LEAF })
        this.problems.reportOnce(name, '', error)
        born = BROKEN
      }
      roster.born[slot] = born
      roster.traits[slot] = born.traits
      roster.offsets[3 * slot] = born.offset.x
      roster.offsets[3 * slot + 1] = born.offset.y
      roster.offsets[3 * slot + 2] = born.offset.z
      roster.missing--
    }
  }

  /** Who a slot would have in an epoch that is due or next. One that fails is reported only if it comes. */
  comerTo(group: GroupNode, roster: Roster, slot: number, epoch: number): Born {
    roster.comers ??= new Array(2 * group.size)
    const at = 2 * slot + (epoch & 1)
    let comer = roster.comers[at]
    if (comer?.epoch === epoch) return comer.born
    try {
      comer = { epoch, born: this.bornIn(group, slot, epoch) }
    } catch {
      comer = { epoch, born: BROKEN }
    }
    roster.comers[at] = comer
    return comer.born
  }

  /** The place in a created collective's formation of its so-manyth member. */
  placeIn(group: GroupNode, place: number, leaf: Leaf): Point {
    const { kind, root, index } = group
    const kin = { sibling: () => -1, group: group.reference }
    const newborn =
      place < kind.count ? kind.generate?.(root.drawAt([index, place], 0), place, group.traits, kin) : undefined
    return newborn?.offset ?? spiralAt(place, leaf)
  }

  /** Someone who was moved to a tended slot has its place and its path, and the values that he was born with. */
  private occupantOf(group: GroupNode, slot: number, epoch: number): Born {
    const { roots, groups } = this
    if (!group.kind.isTended) return this.bornIn(group, slot, epoch)
    const own = roots.referenceTo(group.root, group.first + slot, epoch, LEAF)
    const birth = roots.keeper.birthOf(own)
    if (birth === own) return this.bornIn(group, slot, epoch)
    const origin = roots.decode(birth)
    const home = groups.holderOf(origin.root, origin.index)
    return this.bornIn(group, slot, epoch, this.bornIn(home, origin.index - home.first, origin.epoch).values)
  }

  bornIn(group: GroupNode, slot: number, epoch: number, given?: Values): Born {
    const { kind, root, first, traits } = group
    const { leaf } = kind
    const origin = { root, index: first + slot, epoch, part: LEAF }
    try {
      const draw = drawOf(origin)
      const { secrets } = this.roots
      const family = new Family(this.roots, group, epoch)
      const newborn = kind.generate?.(draw, slot, traits, family)
      const again = secrets ? (own: Draw) => kind.generate?.(own, slot, traits, family) : undefined
      const values = given ?? this.valuesAt(origin, leaf, draw, newborn, again)
      const { x, y, z } = newborn?.offset ?? spiralAt(slot, leaf)
      if (!Number.isFinite(x + y + z)) throw new FarfieldError(`An offset must be finite, but is (${x}, ${y}, ${z}).`)
      const offset = { x, y, z }
      // A path is followed on clients too, so it can't depend on a secret.
      const kept = leaf.path && this.records.layoutOf(leaf).toKept(secrets?.veil(origin, leaf, values) ?? values)
      const birth = kept && { draw, slot, offset, kept, group: traits }
      return { values, offset, traits: birth && leaf.traits ? leaf.traits(birth as never) : birth }
    } catch (error) {
      const reason = error instanceof Error ? error.message : String(error)
      throw new FarfieldError(`${nameOf(origin)} could not be generated. ${reason}`, { cause: error })
    }
  }

  /** `again` makes the newborn from another draw. */
  private valuesAt(
    origin: Origin,
    leaf: Leaf,
    draw: Draw,
    newborn?: Newborn,
    again?: (draw: Draw) => Newborn | null | undefined,
  ): Values {
    const values = this.valuesFor(leaf, draw, newborn)
    return this.roots.secrets?.veil(origin, leaf, values, (own) => this.valuesFor(leaf, own, again?.(own))) ?? values
  }

  private valuesFor(leaf: Leaf, draw: Draw, newborn?: Newborn | null): Values {
    const own = leaf.generate?.(draw)
    const parts = own && newborn?.with ? [...own, ...newborn.with] : (own ?? newborn?.with)
    return this.records.layoutOf(leaf).generate(parts, newborn?.kept as Kept | undefined)
  }
}

class Family implements Kin {
  readonly group: number

  constructor(
    private readonly roots: Roots,
    private readonly node: GroupNode,
    private readonly epoch: number,
  ) {
    this.group = node.reference
  }

  /** A getter, so that a game can take it out of its object. A slot that was never filled gives no reference. */
  get sibling(): (slot: number) => number {
    const { roots, node, epoch } = this
    return (slot) =>
      slot >>> 0 === slot && slot < node.size ? roots.referenceTo(node.root, node.first + slot, epoch, LEAF) : -1
  }
}
