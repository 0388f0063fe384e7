import { FarfieldError } from '@farfield/base'
import { hasSlot, kindOf, nameOf } from '../address/root'
import { GROUP } from '../address/spans'
import type { Core } from '../core'
import type { Kept } from '../definitions/kept'
import type { Leaf } from '../definitions/leaf'
import type { Entity, Reference } from '../definitions/reference'
import { type Status, statusOf } from '../membership/members'
import { type Born, type Member, NEVER } from '../membership/things'
import { holdsOn, type ObserverState } from '../observer/observer'
import { isAvailable } from '../observer/seeker'
import { refillsApart } from '../observer/watch'

/** What keeps a leaf that is wanted or pinned from being live. */
export type Limit = 'capacity' | 'budget' | "observer's budget" | 'dwell' | 'lag' | 'perStep'

/** Why a leaf is in its state, as of the last plan. Asking changes nothing. */
export interface LeafExplanation {
  /** Its definition. */
  readonly kind: Leaf
  /** The state that it is in. */
  readonly status: Status
  /** 0 unless it is live. */
  readonly entity: Entity
  /** The collective that it belongs to. */
  readonly group: Reference | null
  /** The leaf that it is inside. */
  readonly carrier: Reference | null
  /**
   * The name of the observer that cares most about it. `lag`, `significance`, `isWanted` and `axes` are for that
   * observer.
   */
  readonly observer: string | null
  /** The seconds since that observer last chose. */
  readonly lag: number
  /** What leaves are ranked by: its pixels, or under a rule, a score that is about 1 at the threshold. */
  readonly significance: number
  /** Whether that observer's rule wants it. */
  readonly isWanted: boolean
  /** The value of each axis that the rule reads, such as `metres`, `pixels`, `attention` and `inSight`. */
  axes(): Record<string, number>
  /** Whether it is wanted, but no budget had room for it. */
  readonly isDenied: boolean
  /**
   * What keeps it from being live: `capacity`, `budget`, `observer's budget`, `dwell`, `lag` or `perStep`. Null unless
   * it is wanted or pinned, and not live.
   */
  readonly limit: Limit | null
  /** Whether it is easing back into its place, to fold. */
  readonly isLeaving: boolean
  /** Whether the player could notice it being refilled or forgotten. */
  readonly isWatched: boolean
  /** How many pins it has. */
  readonly pins: number
  /** Seconds until it may fold, or unfold again. */
  readonly dwell: number
  /** Its values, without catching it up. Null if it is gone or stored. */
  kept(): Kept | null
  /** The values that its slot generates. Null if it has no slot in a collective, as a part or a created leaf. */
  generated(): Kept | null
}

export interface Interest {
  readonly observer: ObserverState
  readonly score: number
  readonly isWanted: boolean
  readonly isHeld: boolean
}

function rate({ rater, planner }: Core, observer: ObserverState, member: Member, isHeld: boolean): void {
  rater.resume(observer, planner.now, planner.plan)
  rater.rateMember(member, isHeld)
}

/** That of the observer that holds it, or else wants it, or else rates it highest. */
export function interestIn(core: Core, member: Member): Interest | null {
  const order = ({ isHeld, isWanted }: Interest): number => 2 * Number(isHeld) + Number(isWanted)
  let best: Interest | null = null
  for (const observer of member.hasPlace ? core.observers.all : []) {
    if (!observer.eye.isOpen) continue
    const hold = holdsOn(member).find((each) => each.observer === observer)
    if (!hold) rate(core, observer, member, false)
    const { score, isWanted } = hold ?? core.rater.probe
    const interest = { observer, score, isWanted, isHeld: hold !== undefined }
    if (!best || (order(interest) - order(best) || score - best.score) > 0) best = interest
  }
  return best
}

export const isDenied = ({ planner }: Core, member: Member, interest: Interest | null): boolean =>
  interest?.isWanted === true &&
  interest.observer.isFull &&
  !interest.isHeld &&
  member.entity === 0 &&
  member.pins === 0 &&
  isAvailable(member, planner.now)

function limitOn(core: Core, member: Member, interest: Interest | null): Limit | null {
  const { planner, leaves } = core
  if (member.entity !== 0 || !member.hasPlace || !(interest?.isWanted || member.pins > 0)) return null
  if (!isAvailable(member, planner.now)) return 'dwell'
  const observer = member.pins > 0 ? undefined : interest?.observer
  const isOut = observer ? isDenied(core, member, interest) : leaves.live.length >= planner.capacity
  if (observer && !interest?.isHeld && !isOut) return 'lag'
  const own = observer ? observer.holds.length + observer.leaving.length >= observer.budget : false
  if (own && (isOut || observer?.leaving.length)) return "observer's budget"
  if (!isOut && (!observer || leaves.live.length < Math.min(planner.budget, planner.capacity))) return 'perStep'
  return !observer || planner.capacity < planner.budget ? 'capacity' : 'budget'
}

export function explainLeaf(core: Core, reference: Reference): LeafExplanation {
  const { roots, members, planner, columns, records, generation } = core
  const origin = roots.originOf(reference)
  if (origin.part === GROUP) throw new FarfieldError(`${nameOf(origin)} is a collective, but explain takes a leaf.`)
  const kind = kindOf(origin) as Leaf
  const member = members.find(reference)
  const interest = member && interestIn(core, member)
  const isLeaving = member !== null && member.foldsAt !== NEVER
  return {
    kind,
    status: member ? statusOf(member) : members.statusAt(origin),
    entity: member?.entity ?? 0,
    group: member?.group?.reference ?? null,
    carrier: (member && members.carrierOf(member)?.reference) ?? null,
    observer: interest?.observer.name ?? null,
    lag: interest ? planner.now - interest.observer.chosenAt : 0,
    significance: interest?.score || 0,
    isWanted: interest?.isWanted ?? false,
    axes() {
      const values = {}
      if (!interest || !member.hasPlace) return values
      interest.observer.values = values
      try {
        rate(core, interest.observer, member, interest.isHeld)
      } finally {
        interest.observer.values = null
      }
      return values
    },
    isDenied:
      member !== null && (isLeaving || member.isExiting ? member.isDisplaced : isDenied(core, member, interest)),
    limit: member && limitOn(core, member, interest),
    isLeaving,
    isWatched:
      (member?.home && member.isInFormation && !refillsApart(member.home.kind) ? member.home : member)?.isWatched ??
      false,
    pins: member?.pins ?? 0,
    dwell: Math.max((member?.dwellsUntil ?? 0) - planner.now, 0),
    kept: () => member?.layout.toKept(columns.read(member)) ?? null,
    generated: () =>
      hasSlot(origin)
        ? records.layoutOf(kind).toKept((member?.born ?? (generation.bornAt(origin) as Born)).values)
        : null,
  }
}
