import type { Point } from '@farfield/base'
import type { Draw } from '@farfield/memento'
import type { Collective } from '../definitions/collective'
import type { Sphere } from '../definitions/pose'
import type { Entity, Reference } from '../definitions/reference'
import type { Cause } from '../record/ledger'
import { HOME } from '../record/record'
import type { TendedField } from './kinds'

/** As a host: the slot that the leaf was born in. Any other negative number is no collective at all. */
export const AT_HOME: number = HOME

/** A slot of a collective and an epoch, as `epoch × count + slot`. */
export interface Seat {
  readonly group: Reference
  readonly seat: number
}

export interface TendedRoot {
  readonly key: string
  readonly top: Reference
  /** Of its settlements or parties, whose references count up from `first`. */
  readonly kind: Collective
  readonly first: Reference
  readonly count: number
  readonly isChunked: boolean
}

/** Hears what becomes of leaves. */
export interface LeafListener {
  /** A leaf of a tended slot has gained a record, or lost it. */
  recorded(leaf: Reference, isRecorded: boolean): void
  /** Any leaf belongs somewhere else now. */
  moved(leaf: Reference, host: Reference): void
}

/** What a keeper may ask of its population. */
export interface Tending {
  readonly seed: number
  readonly now: number
  /** The tended kinds that the population knows, and those of them that are in chunks. */
  readonly kinds: readonly Collective[]
  readonly chunked: readonly Collective[]
  fieldsOf(kind: Collective): readonly TendedField[]
  /** The default values of a kind, by cell. */
  initialOf(kind: Collective): readonly unknown[]
  /** The resident ones. It makes the roots of parties resident first. */
  roots(): TendedRoot[]
  /** The first serial from this on that may be given out here. */
  nextNumber(least: number): number
  topOf(reference: Reference): Reference
  /** A collective as its address generates it. Null if that fails, which is reported. */
  generate(group: Reference): {
    readonly draw: Draw
    readonly traits: unknown
    readonly origin: Point
    /** By cell. */
    readonly generated: readonly unknown[]
  } | null

  leafAt(group: Reference, seat: number): Reference
  /** Null unless the leaf was born in a tended slot. */
  seatOf(leaf: Reference): Seat | null
  placeOf(group: Reference, seat: number): Point
  /** The slots of a collective whose leaves have left and still live. */
  claimsOn(group: Reference): ReadonlySet<number> | undefined
  claimsIn(top: Reference): number
  /** Whether any slot anywhere is claimed. */
  readonly hasClaims: boolean
  /** Tells the listener of each leaf of a root that has a record, and drops the marks of those that ended. */
  recall(top: Reference): void
  /** Whether any leaf that was born in a collective has a record. */
  hasRecords(group: Reference): boolean
  /** Brings what is cached of a collective up to date. Returns false if the population holds nothing about it. */
  refresh(group: Reference): boolean
  courseThrough(stops: readonly number[], radius: number): readonly number[]
  setTile(kind: Collective, tile: number, sphere: Sphere | null): void

  /** Whether it has a record, or is live, pinned or attended to. */
  isKnown(leaf: Reference): boolean
  isLive(leaf: Reference): boolean
  /** Whether a leaf is touched, whether an observer has it or could see it, and whether it is pinned or attended to. Null if it is gone. */
  tiesOf(leaf: Reference): { readonly isTouched: boolean; readonly isInMind: boolean; isHeld: boolean } | null
  positionOf(leaf: Reference): Point | null
  liveIn(group: Reference): number
  entitiesIn(group: Reference): Entity[]
  /** The collective that an entity's leaf belongs to, or −1. */
  hostOf(entity: Entity): Reference
  /** Each returns false if the leaf isn't there. */
  end(leaf: Reference, fate: 'died' | 'retired'): boolean
  seat(leaf: Reference, group: Reference): boolean
  /** Has a leaf walk from a point to its own slot. */
  walkIn(leaf: Reference, from: Point): void

  /** Reads the observers' views as they are now. Returns whether there are any. */
  look(): boolean
  /** Whether any of them could notice a member of a kind within a sphere. */
  notices(kind: Collective, sphere: Sphere): boolean
  /** Says that a party has lost members, which no record need show. */
  shrank(party: Reference): void

  enter(cause: Cause, quantity: string, amount: number): void
  /** Takes out the record that `putCheckpoint` wrote. */
  takeCheckpoint(group: Reference): { readonly values: readonly unknown[]; readonly state: string } | null
  putCheckpoint(group: Reference, values: readonly unknown[], state: string): void
  applyEffect(target: Reference, effect: string, data: unknown): void
  tellArrival(party: Reference): void
  /** Runs a change to its end, and only then throws what the population's listeners threw. */
  change<Result>(run: () => Result): Result
  /** Notes a fault, once for each key. `throwProblems` throws the first. */
  report(key: string, subject: string, cause: unknown): void
  throwProblems(): void
  /** Equal for equal addresses, whatever their references. */
  hashOf(reference: Reference): number
}
