// What a population's section holds, whichever version it was read from.
import type { SavedValue } from '@farfield/base'
import type { Root } from '../address/root'
import type { Roots } from '../address/roots'
import type { Effects, Sent } from '../changes/effects'
import type { Core } from '../core'
import type { Collective } from '../definitions/collective'
import type { Conversion } from '../definitions/keeper'
import type { Reference } from '../definitions/reference'
import type { Forgetting } from '../lifetime/forgetting'
import type { Tether } from '../live/tethers'
import type { ObserverState } from '../observer/observer'
import type { Tuning } from '../observer/tuning'
import type { Pager } from '../paging/pager'
import type { Ledger } from '../record/ledger'
import type { Changes } from '../record/record'
import type { Store } from '../record/store'

export const INSIDE = Symbol('inside')

/** The parts of a population that its saves work with. */
export interface Inside {
  readonly name: string
  /** Those that it was made with. */
  readonly firstRoots: readonly { readonly kind: Collective; readonly at: readonly number[] }[]
  readonly core: Core
  readonly effects: Effects
  readonly forgetting: Forgetting
  readonly pager: Pager | null
  readonly settings: { budget: number }
  /** As the population was made, so that a save holds only what was retuned. */
  readonly firstTuning: Tuning
  /** By name, how to restore the observers that a save had and the game has yet to add. They wait until the next step. */
  readonly parked: Map<string, (observer: ObserverState) => void>
}

export interface SavedLeaf {
  readonly reference: Reference
  readonly entity: number
  readonly dwellsUntil: number
  readonly foldsAt: number
  /** Those of its entity that differ from the generated ones. */
  readonly changes: Changes | null
  /** Null in version 1, which had none. */
  readonly notes: Float64Array | null
}

export interface SavedWatch {
  readonly reference: Reference
  readonly isWatched: boolean
  readonly watchedUntil: number
  readonly epochs: ArrayLike<number> | null
}

export interface State {
  /** With the saved table of references and the saved sizes. */
  readonly roots: Roots
  readonly resident: readonly Root[]
  readonly store: Store
  /** Whether the store is the saved runs, as they were. */
  readonly isVerbatim: boolean
  readonly budget: number
  readonly tuning: Tuning
  readonly ledger: Ledger
  readonly plannedAt: number | null
  readonly effects: Sent[]
  readonly live: readonly SavedLeaf[]
  /** By kind, the transient components that it had. A live leaf gains any others. */
  readonly transient: (kind: string) => readonly string[]
  readonly pins: readonly (readonly [Reference, number])[]
  readonly resting: readonly (readonly [Reference, number])[]
  readonly tethers?: readonly (readonly [Reference, Tether])[]
  /** The saved names of the tethers' relations that the game lacks. The world's section accounts for them with its own. */
  readonly lostRelations?: readonly string[]
  readonly inMind: readonly SavedWatch[]
  /** Null in version 1, which had none. */
  readonly observers: SavedValue | null
  readonly paged: {
    readonly resets: number
    readonly bytes: number
    readonly hash: number
    readonly hasOverdue: boolean
    readonly effects: readonly Sent[]
    readonly awaited: readonly Reference[]
  } | null
  /** What a keeper saved, and how each kind's cells were laid out. Version 1 has none. */
  readonly living?: { readonly saved: SavedValue | null; conversionOf(kind: Collective): Conversion | null }
  /** Run once the rest is in place. */
  finish?(): void
}

/** Forgets all that it holds, with no events. It must have no live leaves. */
export function empty({ core, effects, pager, parked }: Inside): void {
  const { members, groups, observers, watch, leaves, links, tethers, records } = core
  members.evictIf(() => true)
  // With nothing on anyone's mind, clearing the observers tells nobody.
  members.attended.clear()
  for (const observer of observers.followViews()) {
    observer.notes.clear()
    observer.eye.isOpen = false
    observers.clear(observer)
  }
  for (const each of [members.resting, members.ending, groups, leaves.pinned, links.ended, tethers, parked])
    each.clear()
  watch.inMind = []
  effects.waiting = []
  pager?.absentees.clear()
  records.cleared.tellOrThrow()
}
