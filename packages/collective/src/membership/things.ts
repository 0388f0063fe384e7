// The working forms of leaves and collectives. Each is a cache of its address and its record, unless it is busy.

import type { Point } from '@farfield/base'
import { BOXED } from '@farfield/base/internal'
import type { Draw } from '@farfield/memento'
import { drawOf, type Origin, type Root } from '../address/root'
import { GROUP } from '../address/spans'
import { type Collective, isCollective } from '../definitions/collective'
import type { Leaf } from '../definitions/leaf'
import { createPose, ORIGIN } from '../definitions/pose'
import type { Reference } from '../definitions/reference'
import type { Value } from '../record/bytes'
import type { Layout, Values } from '../record/layout'
import { type Changes, DEAD, HOME, PRESENT, type Stored } from '../record/record'

export const NEVER = Number.POSITIVE_INFINITY
export const LONG_AGO = Number.NEGATIVE_INFINITY

/** What leaves and collectives have alike: an origin, a record, and whether anyone is watching. */
export interface Thing extends Origin, Stored {
  epoch: number
  readonly reference: Reference
  readonly layout: Layout
  readonly generated: Values
  /** Whether anything has asked for it since the last sweep. */
  isUsed: boolean
  /** Whether it is on the planner's list of what is watched or in range. */
  isInMind: boolean
  /** An observer could notice it change, so it is not refilled. */
  isWatched: boolean
  watchedUntil: number
  /** The last plans in which an observer noticed it, and held it or one of its leaves. */
  noticedIn: number
  heldIn: number
}

export const valuesOf = ({ layout, generated, changes }: Thing): Value[] => layout.valuesOf(generated, changes)

export function copyRecord(thing: Stored, { fate, isTouched, parent, course, since, changes }: Stored): void {
  thing.fate = fate
  thing.isTouched = isTouched
  thing.parent = parent
  thing.course = course
  thing.since = since
  thing.changes = changes
}

/** A leaf as its address generates it. */
export interface Born {
  readonly values: Values
  readonly offset: Point
  /** What its path is given. */
  readonly traits: unknown
}

/** Stands for a leaf that could not be generated, and for nobody in a vacant slot. */
export const BROKEN: Born = { values: [], offset: { x: Number.NaN, y: Number.NaN, z: Number.NaN }, traits: null }

// What a slot of a roster holds.
export const IMPLICIT = 0
/** A leaf that has a record, and keeps its place in the formation. */
export const CHANGED = 1
/** A leaf that still belongs, but has a course of its own. */
export const ROAMING = 2
export const VACATED = 3
export const KILLED = 4

/** The leaves that were born in one collective, by slot. Each is generated when it is first needed. */
export class Roster {
  readonly marks: Uint8Array
  /** How many slots have each mark. */
  readonly counts = [0, 0, 0, 0, 0]
  readonly epochs: Uint32Array | null
  readonly born: (Born | null)[]
  /** What each one's path is given. */
  readonly traits: unknown[]
  readonly members: (Member | null)[]
  /** Of those that are live, and 0 for the rest. */
  readonly entities: Uint32Array
  /** The last of an observer's turns that rated each. */
  readonly ratedIn: Float64Array
  /** Three for each slot, once it is generated. They are NaN if that failed. */
  readonly offsets: Float64Array
  /** How many slots have not been generated. */
  missing: number
  /** The longest offset, or NaN if that must be measured again. */
  reach = Number.NaN
  /** If its slots refill: what time that is of, and what time it was then. */
  reachTime = Number.NaN
  reachPresent = Number.NaN
  /** Two for each slot: those who would refill it now and next, by the parity of their epochs. */
  comers: ({ readonly epoch: number; readonly born: Born } | undefined)[] | null = null
  /** What listings have read of each slot: a status, or NaN if it must be read again, and then its numbers. */
  listed: { readonly width: number; readonly numbers: Float64Array } | null = null
  /** Where paths last put each leaf: a time, a point and a rotation. */
  spots: Float64Array | null = null

  constructor(size: number, hasEpochs: boolean) {
    this.marks = new Uint8Array(size)
    this.epochs = hasEpochs ? new Uint32Array(size) : null
    this.born = new Array(size).fill(null)
    this.traits = new Array(size).fill(null)
    this.members = new Array(size).fill(null)
    this.entities = new Uint32Array(size)
    this.ratedIn = new Float64Array(size)
    this.offsets = new Float64Array(3 * size)
    this.missing = this.counts[IMPLICIT] = size
  }

  mark(slot: number, mark: number): void {
    this.counts[this.marks[slot]]--
    this.counts[mark]++
    this.marks[slot] = mark
    this.unlist(slot)
  }

  /** Nobody is in the slot, so there is nobody to generate. */
  vacate(slot: number): void {
    if (!this.born[slot]) this.missing--
    this.born[slot] = BROKEN
    this.mark(slot, VACATED)
  }

  unlist(slot: number): void {
    if (this.listed) this.listed.numbers[slot * this.listed.width] = Number.NaN
  }
}

export class GroupNode implements Thing {
  readonly reference: Reference = BOXED
  readonly part = GROUP
  readonly holdsLeaves: boolean
  readonly at: readonly number[]
  fate = PRESENT
  isTouched = false
  epoch = 0
  parent = HOME
  course: readonly number[] | null = null
  since = Number.NaN
  changes: Changes | null = null

  traits: unknown
  generated: Values
  /** What its `advance` and its members' are measured from. */
  origin: Point = ORIGIN
  /** Its spot, if it is the member of an arrangement. */
  spot: Point = ORIGIN
  /** Its generation failed, so it is nowhere. */
  isBroken = false
  children: Map<number, GroupNode> | null = null
  roster: Roster | null = null
  /** How many of its members are entities. */
  live = 0

  /** Its radius is NaN unless it is declared. */
  readonly pose = createPose()
  poseTime = Number.NaN
  /** Its basis, how fast that changes, and its velocity, which the motion folder fills in. */
  frame: Float64Array | null = null
  frameTime = Number.NaN
  /** An index of where its members are, which the motion folder owns. */
  inner: unknown = null
  /** The spheres of its few member collectives, each with its time. */
  spheres: Float64Array | null = null
  /** What games are given for it. */
  face: unknown = null
  /** When a shared population last asked whether it owns it, as a count that is negated if it didn't. */
  ownedIn = 0

  isUsed = true
  isInMind = false
  isWatched = false
  watchedUntil = LONG_AGO
  noticedIn = -1
  heldIn = -1
  /** An observer's working notes, which hold for the turn that they name. */
  wantedIn = -1
  judgedIn = -1
  isWanted = false
  private drawn: Draw | null = null

  constructor(
    reference: Reference,
    readonly root: Root,
    readonly index: number,
    readonly kind: Collective,
    readonly layout: Layout,
    readonly above: GroupNode | null,
    readonly slot: number,
    readonly first: number,
    readonly size: number,
  ) {
    this.reference = reference
    this.holdsLeaves = !isCollective(kind.member)
    this.at = root.at
    this.generated = layout.initial
  }

  get draw(): Draw {
    this.drawn ??= drawOf(this)
    return this.drawn
  }

  get isStill(): boolean {
    return this.course === null && this.kind.advance === undefined
  }

  /** Its course has changed. */
  forgetPose(): void {
    this.poseTime = this.frameTime = Number.NaN
    this.frame?.fill(Number.NaN)
    for (let { above } = this; above; above = above.above) above.spheres = null
  }

  /** How many members it was born with. */
  get slots(): number {
    return Math.ceil(this.size / this.kind.member.leaves)
  }

  /** Whether all who were born in it are dead, which its record or that of an ancestor says for them all. */
  get isWiped(): boolean {
    return this.fate === DEAD || (this.above?.isWiped ?? false)
  }
}

export class Member implements Thing {
  readonly reference: Reference = BOXED
  readonly root: Root
  readonly index: number
  readonly part: number
  epoch: number
  fate = PRESENT
  isTouched = false
  parent = HOME
  course: readonly number[] | null = null
  since = Number.NaN
  changes: Changes | null = null

  readonly generated: Values
  /** The collective that it belongs to now. */
  group: GroupNode | null = null
  /** It has died, been refilled or left memory, so this object stands for nothing. */
  isGone = false
  /** Another process owns it, so it is never live, and only effects reach it. */
  isGhost = false

  /** 0 unless it is live. */
  entity = 0
  /** Its place in the list of the live. */
  row = -1
  pins = 0
  /** When it may next fold, or unfold again. */
  dwellsUntil = LONG_AGO
  /** When it will be back in its place, if it is easing there to fold. */
  foldsAt = NEVER
  /** Its exit is being told, so it must not be refilled. */
  isExiting = false
  /** The last observer to let go of it still wanted it, but had no room. */
  isDisplaced = false
  /** The components that listeners gave it as it unfolded, which are not kept. */
  afresh: Set<object> | null = null
  /** By cell, the handles that its links were last seen to hold. */
  linked: Map<number, readonly number[]> | null = null

  isUsed = true
  isInMind = false
  isWatched = false
  watchedUntil = LONG_AGO
  noticedIn = -1
  heldIn = -1
  /** The planner's working notes, which hold for the plan or the turn that they name. */
  grantedIn = -1
  claimedIn = -1
  claims = 0
  ratedIn = -1
  seenIn = -1
  /** The observers' holds on it, which the observer folder owns. */
  readonly holds: unknown[] = []

  constructor(
    reference: Reference,
    origin: Origin,
    readonly kind: Leaf,
    readonly layout: Layout,
    readonly born: Born,
    /** The collective that it was born in. */
    readonly home: GroupNode | null,
  ) {
    this.reference = reference
    this.root = origin.root
    this.index = origin.index
    this.part = origin.part
    this.epoch = origin.epoch
    this.generated = born.values
  }

  /** Whether it is inside another leaf, where it has no place of its own. */
  get isInside(): boolean {
    return this.course === null && (this.part >= 0 || this.parent !== HOME)
  }

  /** Whether it is a part that has never come out, and so is not counted yet. */
  get isUnborn(): boolean {
    return this.part >= 0 && this.parent === HOME
  }

  /** Whether it is anywhere that an observer could find it. */
  get hasPlace(): boolean {
    return !this.isGone && (this.course !== null || (this.isInFormation && this.root.isResident))
  }

  /** Whether it is where its address puts it, in its collective's formation. */
  get isInFormation(): boolean {
    return this.course === null && this.parent === HOME && this.home !== null
  }
}
