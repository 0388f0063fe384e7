import type { Reference } from './address'
import type { Leaf } from './definitions'
import type { Planner } from './planner'
import { NEVER, type Status } from './roster'
import type { Tree } from './tree'

/** Why a leaf is in its state, as of the last plan. Asking changes nothing. */
export interface LeafExplanation {
  readonly kind: Leaf
  readonly status: Status
  /** 0 unless it is live. */
  readonly entity: number
  /** Its collective's, in pixels, or 0 if that is too small to be considered. */
  readonly significance: number
  readonly isWanted: boolean
  /** Whether the budget left out any of its collective's leaves. */
  readonly isDenied: boolean
  /** Whether it is easing back into its slot, to fold. */
  readonly isLeaving: boolean
  readonly pins: number
  /** Seconds until it may fold, or unfold again. */
  readonly dwell: number
}

export function explainLeaf(tree: Tree, { now }: Planner, reference: Reference): LeafExplanation {
  const node = tree.holderOf(reference)
  const slot = reference - (node?.first ?? 0)
  const roster = node && tree.rosterOf(node)
  const entity = roster?.entities[slot] ?? 0
  const active = node?.isActive ? node : null
  return {
    kind: tree.holder.leaf,
    status: roster?.statusOf(slot) ?? 'dead',
    entity,
    significance: active?.significance ?? 0,
    isWanted: active?.isWanted ?? false,
    isDenied: active !== null && active.granted < active.wanted,
    isLeaving: entity !== 0 && roster?.foldsAt[slot] !== NEVER,
    pins: 0,
    dwell: Math.max(((entity ? roster?.dwellsUntil[slot] : node?.staysFoldedUntil) ?? now) - now, 0),
  }
}
