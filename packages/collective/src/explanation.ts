import type { Reference } from './address'
import type { Kept, Leaf } from './leaf'
import { generatedAt } from './nodes/generation'
import { NEVER, type Status } from './nodes/roster'
import type { Realm } from './realm'
import { leafAt } from './roots'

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
  /** Whether the player could notice it being refilled or forgotten. */
  readonly isWatched: boolean
  readonly pins: number
  /** Seconds until it may fold, or unfold again. */
  readonly dwell: number
  /** Its values, without catching it up. Null if it is gone or stored. */
  kept(): Kept | null
  /** The values that its slot generates. Null if it has no slot in a collective, as a part or a created leaf. */
  generated(): Kept | null
}

export function explainLeaf(realm: Realm, reference: Reference): LeafExplanation {
  const { now } = realm.planner
  const birthplace = realm.roots.birthplaceOf(reference)
  const { node, slot = 0 } = realm.tree.locate(reference) ?? {}
  const roster = node?.roster
  const entity = roster?.entities[slot] ?? 0
  const active = node?.isActive ? node : null
  return {
    kind: leafAt(birthplace),
    status: roster?.statusOf(slot) ?? realm.absentees.fateOf(birthplace),
    entity,
    significance: active?.significance ?? 0,
    isWanted: active?.isWanted ?? false,
    isDenied: active !== null && active.granted < active.wanted,
    isLeaving: entity !== 0 && roster?.foldsAt[slot] !== NEVER,
    isWatched: active?.isWatched ?? false,
    pins: roster?.pins[slot] ?? 0,
    dwell: Math.max(((entity ? roster?.dwellsUntil[slot] : node?.staysFoldedUntil) ?? now) - now, 0),
    kept: () => (roster ? node.species.keptOf(roster, slot) : null),
    generated: () => (birthplace.part < 0 && birthplace.root.kinds.length > 0 ? generatedAt(realm, birthplace) : null),
  }
}
