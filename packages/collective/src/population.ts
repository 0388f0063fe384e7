import type { Point, View } from '@farfield/base'
import type { Plugin } from '@farfield/scheduler'
import type { Table, World } from '@farfield/soa'
import type { Address, Reference } from './address'
import type { Census } from './census'
import type { Collective } from './definitions'
import type { Effect } from './effects'
import type { PopulationEvents } from './events'
import type { LeafExplanation } from './explanation'
import type { Snapshot } from './inspect'
import type { Kept, Leaf } from './leaf'
import type { Account } from './ledger'
import type { Motion } from './nodes/anchor'
import type { Group } from './nodes/group'
import type { UnfoldRule } from './options'
import type { Surveyor } from './survey'

/** Leaves of any kinds under one budget. Add it to a scheduler with `addPlugin`, and it unfolds those that matter. */
export interface Population extends Plugin, PopulationEvents {
  readonly world: World
  readonly kinds: readonly Leaf[]
  readonly unfold: Required<UnfoldRule>
  /** The most leaves that may be live, unless more are pinned. A change takes effect in the next step. */
  budget: number
  /** Changes `unfold` from the next step on. Saves don't hold the change. */
  retune(changes: Partial<Omit<UnfoldRule, 'ease'>>): void
  /** Makes a root resident. `size` defaults to as many leaves as it can hold. */
  addRoot(kind: Collective, at: readonly number[], size?: number): void
  /** Pinned leaves and those that joined it split off. Other live ones exit as `unloaded`. Its mementos stay. */
  removeRoot(kind: Collective, at: readonly number[]): void
  /** Null unless it was made with `chunks`. */
  readonly chunks: { readonly size: number; readonly axes: 'xz' | 'xyz' } | null
  /** Adds a chunk's roots, with the page that its last unloading gave. If it throws, nothing has changed. */
  loadChunk(at: readonly number[], page?: Uint8Array): void
  /**
   * Removes a chunk's roots, and hands its mementos to `keep` as a page, or undefined if there are none. They leave
   * memory once `keep` has returned. What a listener threw comes after that.
   */
  unloadChunk(at: readonly number[], keep: (page: Uint8Array | undefined) => void): void

  /**
   * Sets a live leaf's position, velocity and orientation from its slot and `Deviation`. Call it on each tick.
   * Returns how much of the deviation shows, which falls from 1 to 0 as the leaf eases out to fold.
   */
  place(entity: number): number
  /** The collective of that kind that a live leaf has joined, or else that it was born in. */
  groupOf<Traits>(entity: number, kind: Collective<Traits>): Group<Traits>
  /** Takes a live leaf's entity, an address, or an address as text. */
  referenceTo(leaf: number | Address | string): Reference
  addressOf(reference: Reference): Address
  textOf(reference: Reference): string
  /** The leaf as it is now. Null if it is dead, retired or stored, or not of `kind`. */
  inspect<K = Kept>(reference: Reference, kind?: Leaf<K>): Snapshot<K> | null
  explain(reference: Reference): LeafExplanation

  /** Queues an effect for the `effects` phase. It reaches the leaf, live or not, if that is of the effect's kind. */
  send(reference: Reference, effect: Effect, amount?: number): void
  /** Sends it to each leaf of its kind that touches a sphere, and returns how many. */
  sendWithin(centre: Point, radius: number, effect: Effect, amount?: number): number
  /** Writes references to the leaves that touch a sphere, live or not. Returns how many, even if `out` is short. */
  withinRadius(centre: Point, radius: number, out: Float64Array, kind?: Leaf): number
  /** Calls `visitor` on each collective of a kind that may touch a sphere at `time`. It unfolds nothing. */
  visit<Traits>(
    kind: Collective<Traits>,
    centre: Point,
    radius: number,
    time: number,
    visitor: (group: Group<Traits>) => void,
  ): void
  /**
   * Fills a table with the leaves of a kind, by default the first, that the view may see at `time`. The table needs
   * `Position`, `Orientation`, `Listed` and the kept component. Returns how many there are, even if it is short.
   */
  list(view: View, time: number, table: Table, kind?: Leaf): number
  /** Goes down through the collectives that the view may see at `time`, as far as the surveyor asks. It changes nothing. */
  survey(view: View, time: number, surveyor: Surveyor): void

  /** Keeps a leaf live from the next step on, and safe from any forgetting, until every pin has had its `unpin`. */
  pin(reference: Reference): void
  unpin(reference: Reference): void
  /** Has a leaf remembered, and so not refilled, although nothing about it has changed. */
  touch(reference: Reference): void
  /** Sets a leaf on its own, out of its collective or carrier. `motion` defaults to the one that it has. */
  split(reference: Reference, motion?: Motion): void
  /** Puts a leaf inside another, where it is never live. Or has it move with a collective whose sphere it is in. */
  join(reference: Reference, host: Reference | Group<unknown>): void
  /** The living parts that are still inside a leaf, by slot, and then those that have joined it. */
  carriedBy(reference: Reference): Reference[]
  /** Makes a leaf that no collective generates, such as something dropped. */
  create<K>(kind: Leaf<K>, motion: Motion, kept?: Partial<NoInfer<K>>): Reference
  /** Ends a leaf without killing it. */
  retire(reference: Reference): void
  /** Takes some of a stack, and returns the stack that they make. If that is all of it, it is the same one. */
  take(stack: Reference, count: number, motion?: Motion): Reference
  /** Moves as many as fit, if the stacks are alike in all else, and returns how many. An emptied one is retired. */
  merge(from: Reference, into: Reference): number
  /** Makes everything as it was generated, apart from pinned leaves and what they carry or ride in. */
  reset(): void

  census(): Census
  /** For each conserved quantity, what each cause has added to it. */
  ledger(): Record<string, Account>
  /**
   * Every leaf that the census counts, and every retired one that has a slot. There may be billions. `withRemoved` adds
   * the leaves of removed roots that have mementos, which the ledger still covers.
   */
  references(options?: { withRemoved?: boolean }): Iterable<Reference>
  /** Equal for equal mementos, in memory or in pages, pins and live leaves. */
  hash(): number
}
