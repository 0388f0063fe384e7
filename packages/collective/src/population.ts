import type { Hider, Point, View } from '@farfield/base'
import type { Plugin } from '@farfield/scheduler'
import type { Table, World } from '@farfield/soa'
import type { Address } from './address/address'
import type { GroupOptions } from './changes/collectives'
import type { Collective, Kind } from './definitions/collective'
import type { Effect } from './definitions/effect'
import type { Kept, Some } from './definitions/kept'
import type { Leaf } from './definitions/leaf'
import type { Motion } from './definitions/pose'
import type { Entity, Reference } from './definitions/reference'
import type { PopulationEvents, Snapshot } from './live/events'
import type { RouteOptions } from './motion/course'
import type { LegalOptions } from './motion/legal'
import type { Observer, ObserverOptions } from './observer/observer'
import type { Tuning, UnfoldOptions } from './observer/tuning'
import type { ChunkOptions } from './paging/grid'
import type { Census, ReferenceOptions } from './queries/census'
import type { LeafExplanation } from './queries/explanation'
import type { Group } from './queries/group'
import type { Opens } from './queries/listing'
import type { Surveyor } from './queries/survey'
import type { Account } from './record/ledger'

/** The options of `createPopulation`, and of a simulation's `population`. */
export interface PopulationOptions {
  /** A collective that is resident from the start, or several, such as one for each kind of leaf. */
  root?: Collective | readonly Collective[]
  /** How many of a single root's leaves exist, counted from its first. Default: as many as it can hold. */
  size?: number
  /** The root's coordinates, which are part of every address. Default: none. */
  at?: readonly number[]
  /** The kinds of any roots that are added later, and of any leaves or collectives that are created. */
  kinds?: readonly Kind[]
  /** Divides an endless world into chunks, whose records leave memory with them. */
  chunks?: ChunkOptions
  /** Every effect that may be sent. */
  effects?: readonly Effect[]
  /**
   * The name of the plugin, and of its section in a save. Default: the first kind's name, and the root's coordinates.
   */
  name?: string
  /**
   * Past this many bytes of records, those of kinds that have `forget` are dropped, oldest first. Default: no limit.
   */
  maxBytes?: number
  /** What every draw starts from. The same seed generates the same leaves. */
  seed: number
  /**
   * Each view is an observer, named `view 0` and so on, and they share the budget fairly. Change the array or its
   * views between steps.
   */
  views?: readonly View[]
  /** The most leaves that may be live. Default: as many as the world has room for. */
  budget?: number
  /** When leaves become entities, and how quickly. */
  unfold?: UnfoldOptions
  /** Keeps leaves out of houses and walls, live or not. */
  legal?: LegalOptions
  /** Called before a live leaf is read, hit or folded. The rated system that keeps `Clock` is called without it. */
  catchUp?: (entity: number) => void
}

/** A collective, or a reference to one. */
type Host = Reference | Group<unknown, unknown>

/** An effect that takes a number may be sent without one, and gets 1. */
type Payload<Data> = number extends Data ? [data?: Data] : [data: Data]

/** Leaves of any kinds under one budget. Add it to a scheduler with `addPlugin`, and it unfolds those that matter. */
export interface Population extends Plugin, PopulationEvents {
  /** The world in which live leaves are entities. */
  readonly world: World
  /** Every kind of leaf that the population knows. */
  readonly kinds: readonly Leaf[]
  /** The settings of `unfold` as they are now, with their defaults filled in. */
  readonly unfold: Readonly<Tuning>
  /** The most leaves that may be live, unless more are pinned. A change takes effect in the next step. */
  budget: number
  /**
   * Changes `unfold` from the next step on, and saves hold the change. A new `enter` alone takes `exit` with it, in
   * proportion.
   */
  retune(changes: Partial<Omit<Tuning, 'ease'>>): void
  /** Adds someone for whom leaves are live. */
  observe(options: ObserverOptions): Observer
  /** The observers of its `views`, in order, and then those that `observe` added. */
  readonly observers: readonly Observer[]
  /** Makes a root resident. `size` defaults to as many leaves as it can hold. */
  addRoot(kind: Collective, at: readonly number[], size?: number): void
  /**
   * Takes a root away, and keeps its records. Its pinned leaves, and leaves that joined it, split off and stay. Its
   * other live leaves exit as `unloaded`.
   */
  removeRoot(kind: Collective, at: readonly number[]): void
  /** Null unless it was made with `chunks`. */
  readonly chunks: { readonly size: number; readonly axes: 'xz' | 'xy' | 'xyz' } | null
  /** Adds a chunk's roots, with the page that its last unloading gave. If it throws, nothing has changed. */
  loadChunk(at: readonly number[], page?: Uint8Array): void
  /**
   * Removes a chunk's roots, and hands its records to `keep` as a page, or undefined if there are none. They leave
   * memory once `keep` has returned. What a listener threw comes after that.
   */
  unloadChunk(at: readonly number[], keep: (page: Uint8Array | undefined) => void): void

  /**
   * Sets a live leaf's position, velocity and orientation now, for a system that wants to read or build on them.
   * Returns how much of its `Deviation` shows, which falls from 1 to 0 as the leaf eases out to fold.
   */
  place(entity: Entity): number
  /** The collective of that kind that a live leaf belongs to, or else that it was born in. */
  groupOf<Traits, K>(entity: Entity, kind: Collective<Traits, unknown, K>): Group<Traits, K>
  /** A collective by reference or address. Null if it is dissolved or stored, or not of `kind`. */
  group<Traits = unknown, K = Kept>(
    which: Reference | Address | string,
    kind?: Collective<Traits, unknown, K>,
  ): Group<Traits, K> | null
  /** The reference for a live leaf's entity, or for the address of a leaf or a collective, which may be text. */
  referenceTo(thing: Entity | Address | string): Reference
  /** Where the leaf or the collective was born. */
  addressOf(reference: Reference): Address
  /** The address as text, such as `street(3,-1)/4/17`. It is the same in every game with the same definitions. */
  textOf(reference: Reference): string
  /**
   * A copy of the leaf's state, after catching it up if it is live. Null if it is dead, retired or stored, or not of
   * `kind`.
   */
  inspect<K = Kept>(reference: Reference, kind?: Leaf<K>): Snapshot<K> | null
  /** Why a leaf is in its state, as of the last plan. It changes nothing. */
  explain(reference: Reference): LeafExplanation

  /**
   * Queues an effect for the `effects` phase. It reaches its target, live or not, and a target of another kind ignores
   * it. `data` is copied as it is sent, and a number defaults to 1.
   */
  send<Data>(target: Host, effect: Effect<never, Data> | Effect<unknown, Data>, ...data: Payload<NoInfer<Data>>): void
  /** Sends an effect to each leaf or collective of the effect's kind that touches a sphere, and returns how many. */
  sendWithin<Data>(
    centre: Point,
    radius: number,
    effect: Effect<never, Data> | Effect<unknown, Data>,
    ...data: Payload<NoInfer<Data>>
  ): number
  /**
   * Writes references to the leaves that touch a sphere, live or not, in the order of their addresses. Returns how
   * many. A plain array ends up that long, and a typed one gets as many as fit.
   */
  withinRadius(centre: Point, radius: number, out: Float64Array | Reference[], kind?: Leaf): number
  /** Calls `visitor` on each collective of a kind that may touch a sphere at `time`. It unfolds nothing. */
  visit<Traits, K>(
    kind: Collective<Traits, unknown, K>,
    centre: Point,
    radius: number,
    time: number,
    visitor: (group: Group<Traits, K>) => void,
  ): void
  /**
   * Fills a table with the leaves of a kind, by default the first, that the view may see at `time`. The table needs
   * `Position`, `Orientation` and `Listed`, and gets any kept components that it has. Returns how many there are, even
   * if it is short. It leaves out what `hider` hides from the view, and opens no hidden collective.
   */
  list(view: View, time: number, table: Table, kind?: Leaf, opens?: Opens, hider?: Hider): number
  /** Where a leaf is drawn at `time`, and how it moves. Null if it is gone. It changes nothing. */
  locate(reference: Reference, time: number): Required<Motion> | null
  /** Goes down through the collectives that the view may see at `time`, as far as the surveyor asks. It changes nothing. */
  survey(view: View, time: number, surveyor: Surveyor): void

  /** Keeps a leaf live from the next step on, and safe from any forgetting, until every pin has had its `unpin`. */
  pin(reference: Reference): void
  /** Takes back one `pin`. */
  unpin(reference: Reference): void
  /** Has a leaf remembered, and so not refilled, although nothing about it has changed. */
  touch(reference: Reference): void
  /**
   * Takes a leaf out of its collective or carrier, and sets it free. A live one keeps its entity. `motion` defaults to
   * the one that it has. Given only a position, the leaf stands there, and faces as it did.
   */
  split(reference: Reference, motion?: Motion): void
  /**
   * If `host` is a leaf, puts the leaf inside it, where it is never live. If `host` is a collective of leaves, the
   * leaf is a member at once, and walks over.
   */
  join(reference: Reference, host: Host): void
  /** Has a leaf walk back to the slot that it was born in, where it costs nothing again. */
  sendHome(reference: Reference): void
  /**
   * Sends a leaf, or a collective of leaves, through some points in straight lines. It stays at the last, and
   * `onArrive` is told.
   */
  travel(traveller: Host, points: readonly Point[], options: RouteOptions): void
  /** The living parts that are still inside a leaf, by slot, and then those that have joined it. */
  carriedBy(reference: Reference): Reference[]
  /**
   * Makes a free leaf that no collective generates, such as something dropped. The population must know the kind,
   * through a root or `kinds`.
   */
  create<K>(kind: Leaf<K>, motion: Motion, kept?: Some<NoInfer<K>>): Reference
  /**
   * Makes a leaf of an entity, with all of its components. The leaf is free at the entity's `Position`, and the game
   * goes on moving it. The population must know the kind, through a root or `kinds`.
   */
  adopt(entity: Entity, kind: Leaf): Reference
  /** Ends a leaf without killing it. */
  retire(reference: Reference): void
  /**
   * Takes `count` from a stack, and returns the new stack that they make. Taking them all splits off the same stack.
   */
  take(stack: Reference, count: number, motion?: Motion): Reference
  /**
   * Moves as many as fit from one stack to another, if their other kept values would be stored alike, and returns how
   * many. An emptied stack is retired.
   */
  merge(from: Reference, into: Reference): number

  /**
   * Makes an empty collective of leaves, which stands `at` a point until it travels. Its kind's `position` and
   * `advance` are not used.
   */
  createGroup<K>(kind: Collective<unknown, unknown, K>, options: GroupOptions<Some<NoInfer<K>>>): Reference
  /** Moves some members, where they stand, into a new collective of the same kind, and returns that collective. */
  splitGroup(group: Host, members: readonly Reference[]): Reference
  /**
   * Has every member of `from` join `into`, which also gets the quantities that both conserve. Then `from` is
   * dissolved.
   */
  mergeGroups(from: Host, into: Host): void
  /** Sets a collective's members free. One that was created is then gone, and one that was born stays, empty. */
  dissolve(group: Host): void
  /** Makes everything as it was generated, apart from pinned leaves and what they carry or ride in. */
  reset(): void

  /** Counts the leaves in each state. */
  census(): Census
  /** For each conserved quantity, what each cause has added to it. */
  ledger(): Record<string, Account>
  /** Every leaf that the census counts, and every retired one that has a slot. There may be billions. */
  references(options?: ReferenceOptions): Iterable<Reference>
  /** A number that is equal for equal records, pins and live leaves, whether the records are in memory or in pages. */
  hash(): number
  /** Takes it out of its scheduler, ends its entities and frees what it holds. Don't use it afterwards. */
  dispose(): void
}
