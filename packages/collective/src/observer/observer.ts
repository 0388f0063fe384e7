import { checkNumber, checkPositive, FarfieldError, Listeners, type Point, type View } from '@farfield/base'
import type { Entity, Reference } from '../definitions/reference'
import { type GroupNode, LONG_AGO, type Member } from '../membership/things'
import { Eye, type Note } from './eye'
import {
  attentionIn,
  bindRule,
  type Judge,
  judgePixels,
  LEAST_ATTENTION,
  nearerThan,
  type Rule,
  type Senses,
} from './rules'
import { checkBudget, type Tuning } from './tuning'

/**
 * Why a leaf's entity ended. `joined` means that it went inside another leaf, and `forgotten` that it was refilled or
 * reset.
 */
export type ExitReason = 'folded' | 'joined' | 'unloaded' | 'forgotten' | 'retired' | 'died'

/** The options of `population.observe`. Give a `view`, or a `position` and a `range`. */
export interface ObserverOptions {
  /** What it sees. Change its fields between steps. */
  view?: View
  /**
   * In place of a view: a point that the game moves between steps. The observer perceives all round it, as far as
   * `range`.
   */
  position?: Point
  /**
   * In metres. With `when`, the rule alone says what is wanted, and the range only keeps leaves from being refilled or
   * forgotten.
   */
  range?: number
  /** The leaves that it wants. Default: the population's rule, or with a `range`, everything within that. */
  when?: Rule
  /** The most leaves that are live for it. Default: as many as the population allows. */
  budget?: number
  /** How many it gets before any other observer gets more than its own minimum. Default 0. */
  minimum?: number
  /** The seconds in which its attention halves. Default 5. */
  halfLife?: number
  /** What saves and `explain` know it by. Default: the first of `observer 0`, `observer 1` and so on that is free. */
  name?: string
}

/** Someone for whom leaves are live: a player, a camera or a listener. */
export interface Observer {
  /** What saves and `explain` know it by. */
  readonly name: string
  /** Its rule. Undefined if it goes by the population's `enter` and `exit`. */
  readonly when: Rule | undefined
  /** The most leaves that are live for it. A change takes effect in the next step. */
  budget: number
  /** How many it gets before any other observer gets more than its own minimum. It may be changed between steps. */
  minimum: number
  /** The leaves that are live for it. */
  live(): Reference[]
  /** Once a leaf is live for it, which may be long after the leaf unfolded for another. */
  onEnter(listener: (reference: Reference, entity: Entity) => void): () => void
  /** Once for each enter. `released` means that the observer let go of it. */
  onExit(listener: (reference: Reference, reason: ExitReason | 'released') => void): () => void
  /** Adds to its attention on a leaf, up to 1. Until that runs out, the leaf is neither refilled nor forgotten. */
  attend(reference: Reference, amount?: number): void
  /** Its attention on a leaf, from 0 to 1, which halves every `halfLife` seconds. */
  attentionOn(reference: Reference): number
  /** Counts a leaf as seen just now, for `seenWithin`. */
  see(reference: Reference): void
  /** Infinite if it was never seen, or longer ago than the observer's rule cares. */
  secondsSinceSeen(reference: Reference): number
  /** Ends the observer, and lets go of all its leaves. To end the observer of a view, take the view out of `views`. */
  dispose(): void
}

/** One observer's claim on one leaf. */
export class Hold {
  /** Whether the observer has been told that it entered. */
  isTold = false
  /** Its place among its observer's holds, or −1 if it is not yet or no longer one of them. */
  place = -1

  constructor(
    readonly observer: ObserverState,
    readonly member: Member,
    /** What it starts with. */
    readonly firstScore: number,
  ) {}

  get score(): number {
    return this.place < 0 ? this.firstScore : this.observer.scores[this.place]
  }

  /** False if it is held only for its dwell. */
  get isWanted(): boolean {
    return this.observer.wanted[this.place]
  }
}

function removeAt(list: unknown[], place: number): void {
  list[place] = list[list.length - 1]
  list.pop()
}

/** Apart from `removeAt`, or V8 would box the numbers to share its code. */
function removeNumber(list: number[], place: number): void {
  list[place] = list[list.length - 1]
  list.pop()
}

export const holdsOn = (member: Member): Hold[] => member.holds as Hold[]

/** What an observer needs of its population. */
export interface Surroundings {
  readonly clock: { readonly now: number }
  readonly tuning: Tuning
  readonly when: Rule | undefined
  /** How many observers have each leaf on their minds. */
  readonly attended: Map<Reference, number>
  readonly unheld: Set<Member>
  /** Throws unless the reference is to a leaf. */
  checkLeaf(reference: Reference): void
  /** Told as the last observer's attention on a leaf runs out. */
  onUnattended(reference: Reference): void
  remove(observer: ObserverState): void
}

export class ObserverState implements Observer, Senses {
  readonly eye = new Eye()
  budget: number
  minimum: number
  source: View | Point
  readonly range: number
  readonly when: Rule | undefined
  /** Whether it goes by the population's `enter` and `exit`, which want whole collectives. */
  readonly isCollective: boolean
  readonly judge: Judge
  readonly holds: Hold[] = []
  /** By place, so that a choice needn't fetch thousands of scattered objects. */
  readonly scores: number[] = []
  readonly wanted: boolean[] = []
  /** Also by place: the collective and slot of a leaf that is settled. It is live, with no pin or note. */
  readonly homes: (GroupNode | null)[] = []
  readonly slots: number[] = []
  readonly dwells: number[] = []
  /** Those of them that it has not been told of, the most significant first. */
  waiting: Hold[] = []
  /** Leaves that it let go of and that are still easing out, which count against its budget. */
  leaving: Member[] = []
  /** Whether it had no room for more in the last plan. */
  isFull = false
  /** When it last chose, and how many it had room for. */
  chosenAt = LONG_AGO
  limit = 0
  readonly notes = new Map<Reference, Note>()
  readonly entered = new Listeners<Reference, number>()
  readonly exited = new Listeners<Reference, ExitReason | 'released'>()

  /** The time of the plan that its rule is judging for. */
  now = 0
  readonly halfLife: number
  readonly preparations: (() => void)[] = []
  recall = 0
  needsReferences = false
  values: Record<string, number> | null = null

  constructor(
    readonly name: string,
    options: ObserverOptions,
    private readonly surroundings: Surroundings,
  ) {
    const { view, position, range, budget = Number.MAX_SAFE_INTEGER, minimum = 0, halfLife = 5 } = options
    if (view ? position !== undefined || range !== undefined : !position || range === undefined)
      throw new FarfieldError('An observer needs either a view, or a position and a range.')
    this.source = (view ?? position) as Point
    this.range = range === undefined ? Number.POSITIVE_INFINITY : checkNumber("An observer's range", range, 0)
    this.budget = checkBudget("An observer's", budget)
    this.minimum = checkBudget("An observer's minimum", minimum)
    this.halfLife = checkPositive("An observer's halfLife", halfLife)
    const when = options.when ?? (range === undefined ? surroundings.when : nearerThan(range))
    this.when = when
    this.isCollective = !when
    this.judge = when ? bindRule(when, this) : judgePixels(this, surroundings.tuning, surroundings.tuning, false)
  }

  readonly live = (): Reference[] => this.holds.filter(({ isTold }) => isTold).map(({ member }) => member.reference)

  readonly onEnter: Observer['onEnter'] = (listener) => this.entered.add(listener)

  readonly onExit: Observer['onExit'] = (listener) => this.exited.add(listener)

  readonly attend = (reference: Reference, amount = 1): void => {
    const { clock, attended, checkLeaf } = this.surroundings
    checkLeaf(reference)
    const attention = Math.min(this.attentionOn(reference) + checkNumber('An amount of attention', amount, 0), 1)
    if (attention === 0) return
    const note = this.noteOn(reference)
    if (note.attention === 0) {
      attended.set(reference, (attended.get(reference) ?? 0) + 1)
      this.chosenAt = LONG_AGO
    }
    note.attention = attention
    note.attendedAt = clock.now
  }

  readonly attentionOn = (reference: Reference): number => {
    const note = this.notes.get(reference)
    return note ? attentionIn(note, { now: this.surroundings.clock.now, halfLife: this.halfLife }) : 0
  }

  readonly see = (reference: Reference): void => {
    this.surroundings.checkLeaf(reference)
    this.noteOn(reference).seenAt = this.surroundings.clock.now
  }

  readonly secondsSinceSeen = (reference: Reference): number => {
    const ago = this.surroundings.clock.now - (this.notes.get(reference)?.seenAt ?? LONG_AGO)
    return ago <= this.recall ? ago : Number.POSITIVE_INFINITY
  }

  readonly dispose = (): void => this.surroundings.remove(this)

  noteOn(reference: Reference): Note {
    let note = this.notes.get(reference)
    if (!note) {
      note = { attention: 0, attendedAt: 0, seenAt: LONG_AGO }
      this.notes.set(reference, note)
      // One that remembers sightings has no settled leaves.
      if (this.recall === 0) this.homes.fill(null)
    }
    return note
  }

  /** Drops what has run out, so that its memory is bounded. With `isAll`, everything has. */
  expire(reference: Reference, note: Note, isAll = false): void {
    const { attended, onUnattended } = this.surroundings
    // A little attention that is raised in each step has not run out.
    const isFading = note.attention > 0 && this.now - note.attendedAt > 1 && attentionIn(note, this) < LEAST_ATTENTION
    if (note.attention > 0 && (isAll || isFading)) {
      const others = (attended.get(reference) as number) - 1
      note.attention = 0
      if (others > 0) attended.set(reference, others)
      else if (attended.delete(reference)) onUnattended(reference)
    }
    if (note.attention === 0 && (isAll || this.now - note.seenAt > this.recall)) this.notes.delete(reference)
  }

  take(hold: Hold, isWanted = true): void {
    this.scores.push(hold.firstScore)
    this.wanted.push(isWanted)
    this.homes.push(null)
    this.slots.push(0)
    this.dwells.push(0)
    hold.place = this.holds.push(hold) - 1
    if (hold.member.holds.push(hold) === 1 && hold.member.entity !== 0) this.surroundings.unheld.delete(hold.member)
  }

  /** Notes where a leaf that it has been told of is, if nothing but that decides its rank. */
  settle({ member, place }: Hold): void {
    const { home } = member
    if (!home || !member.isInFormation || member.pins > 0 || this.recall > 0 || this.notes.has(member.reference)) return
    this.homes[place] = home
    this.slots[place] = member.index - home.first
    this.dwells[place] = member.dwellsUntil
  }

  /** The last of its holds takes that one's place. */
  drop(hold: Hold): void {
    const { member, place } = hold
    const others = holdsOn(member)
    this.holds[this.holds.length - 1].place = place
    removeAt(this.holds, place)
    removeNumber(this.scores, place)
    removeNumber(this.dwells, place)
    removeAt(this.wanted, place)
    removeAt(this.homes, place)
    removeAt(this.slots, place)
    hold.place = -1
    removeAt(others, others.indexOf(hold))
    if (others.length === 0 && member.entity !== 0) this.surroundings.unheld.add(member)
  }
}
