import { hasSlot, type Origin } from '../address/root'
import type { Roots } from '../address/roots'
import { GROUP } from '../address/spans'
import type { Reference } from '../definitions/reference'
import { ELSEWHERE, HOME, NOBODY, PRESENT, type Stored } from '../record/record'
import type { LeafListener } from './tending'

/** A passenger belongs to no collective. */
export function hostIn(record: Stored | null): number {
  if (!record) return HOME
  return record.fate === PRESENT && (record.parent === HOME || record.course) ? record.parent : NOBODY
}

const isClaim = (record: Stored | null): boolean =>
  record !== null && (record.fate === ELSEWHERE || (record.fate === PRESENT && record.parent !== HOME))

/** The collective that a leaf of a tended root was born in. */
export function groupOf(roots: Roots, { root, index }: Origin): Reference {
  const depth = root.kinds.length - 1
  return roots.referenceTo(root, root.levels[depth] + Math.floor(index / root.leavesAt(depth)), 0, GROUP)
}

/** A slot has one record, so it can't be given to someone new while a leaf that has left it lives. */
export class Claims {
  readonly byGroup = new Map<Reference, Set<number>>()
  readonly byRoot = new Map<Reference, number>()

  constructor(private readonly roots: Roots) {}

  /** A leaf that is copied from another process moves in no roster, since those are copied too. */
  follow(origin: Origin, before: Stored | null, after: Stored | null, listener: LeafListener, isCopy: boolean): void {
    const { roots } = this
    if (origin.part === GROUP) return
    const isTended = origin.root.isTended && hasSlot(origin)
    const isGone = 'isGone' in origin && origin.isGone
    if (isTended && isClaim(before) !== isClaim(after)) this.set(origin, isClaim(after))
    if (isTended && !before) listener.recorded(roots.referenceAt(origin), true)
    // A leaf with no slot is nowhere once it has no record.
    const host = !after && (isGone || !hasSlot(origin)) ? NOBODY : hostIn(after)
    if (host !== hostIn(before) && !isCopy) listener.moved(roots.referenceAt(origin), host)
    if (isTended && !after) listener.recorded(roots.referenceAt(origin), false)
  }

  clear(): void {
    this.byGroup.clear()
    this.byRoot.clear()
  }

  private set(origin: Origin, isClaimed: boolean): void {
    const { roots, byGroup, byRoot } = this
    const { root, index } = origin
    const [group, top] = [groupOf(roots, origin), roots.referenceTo(root, 0, 0, GROUP)]
    const slots = byGroup.get(group) ?? new Set()
    const inRoot = (byRoot.get(top) ?? 0) + (isClaimed ? 1 : -1)
    slots[isClaimed ? 'add' : 'delete'](index % root.leavesAt(root.kinds.length - 1))
    if (slots.size > 0) byGroup.set(group, slots)
    else byGroup.delete(group)
    if (inRoot > 0) byRoot.set(top, inRoot)
    else byRoot.delete(top)
  }
}
