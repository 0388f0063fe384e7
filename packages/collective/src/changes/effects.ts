import { checkNumber, FarfieldError, Listeners } from '@farfield/base'
import { compareOrigins, kindOf, nameOf, type Origin } from '../address/root'
import { GROUP } from '../address/spans'
import type { Core } from '../core'
import { refuseIfDefinedAgain } from '../definitions/again'
import { isTended, type Kind } from '../definitions/collective'
import type { Effect } from '../definitions/effect'
import type { Kept } from '../definitions/kept'
import type { Reference } from '../definitions/reference'
import type { Member } from '../membership/things'
import { findNow, motionOf, snapshotOf } from '../queries/inspect'
import { readKept } from './births'
import { dissolve, setGroupValues } from './collectives'
import { remove } from './fates'

export interface Sent {
  readonly reference: Reference
  readonly effect: Effect
  readonly data: unknown
}

const DEEPEST = 32

/** A copy that the sender can't change, and that a save can hold. */
function copyData(data: unknown, path: string, depth = 0): unknown {
  if (typeof data === 'number') return checkNumber(path, data)
  if (data === null || typeof data === 'string' || typeof data === 'boolean') return data
  if (Array.isArray(data) && depth < DEEPEST)
    return Array.from(data, (item, i) => copyData(item, `${path}[${i}]`, depth + 1))
  if (typeof data === 'object' && depth < DEEPEST && [Object.prototype, null].includes(Object.getPrototypeOf(data))) {
    const entries = Object.entries(data).filter(([, value]) => value !== undefined)
    return Object.fromEntries(entries.map(([key, value]) => [key, copyData(value, `${path}.${key}`, depth + 1)]))
  }
  throw new FarfieldError(
    `${path} must be plain data, nested at most ${DEEPEST} deep, since a save may have to hold it.`,
  )
}

/** Checks new kept values for a leaf, and returns the functions that write them and tell of them. */
export function prepareChange(core: Core, member: Member, change: (kept: Kept) => void) {
  const { columns, events } = core
  const before = columns.read(member)
  const leaf = events.effect.isEmpty ? null : snapshotOf(core, member, before)
  const kept = member.layout.toKept(before)
  let after = before
  change(kept)
  return {
    kept,
    check() {
      after = readKept(member.layout, kept, before, true)
      return () => columns.change(member, before, after)
    },
    tell: () => leaf && events.defer(events.effect.tell(leaf, member.layout.toKept(after))),
  }
}

export class Effects {
  waiting: Sent[] = []
  /** Told of an effect whose target is stored with a chunk that isn't loaded. */
  readonly missed = new Listeners<Sent, Origin>()
  /** Told of one whose target another process owns. */
  readonly diverted = new Listeners<Sent>()

  constructor(
    private readonly core: Core,
    private readonly known: readonly Effect[],
  ) {
    for (const effect of known) {
      core.roots.checkKnown(effect.kind)
      if (this.named(effect.kind, effect.name) !== effect)
        throw new FarfieldError(`Two effects on ${effect.kind.name} are named ${effect.name}.`)
    }
  }

  named(kind: Kind, name: string): Effect | undefined {
    return this.known.find((effect) => effect.kind === kind && effect.name === name)
  }

  /** Returns the data as it is queued. */
  check(effect: Effect, data: unknown): unknown {
    if (!this.known.includes(effect)) {
      for (const own of this.known) if (own.kind.name === effect.kind?.name) refuseIfDefinedAgain('effect', own, effect)
      throw new FarfieldError(`This population has no effect ${effect.name}. Add it to its effects.`)
    }
    return copyData(data, "An effect's data")
  }

  /** `data` must have been checked. */
  send(reference: Reference, effect: Effect, data: unknown): void {
    if (kindOf(this.core.roots.originOf(reference)) === effect.kind) this.waiting.push({ reference, effect, data })
  }

  /** Applies them by address, and then as sent. One that fails is reported, and those sent meanwhile wait a step. */
  apply(): void {
    if (this.waiting.length > 0) this.applyWaiting()
  }

  private applyWaiting(): void {
    const { roots, members, clock } = this.core
    const due = this.waiting.map((sent) => ({ sent, origin: roots.decode(sent.reference) }))
    this.waiting = []
    for (const { sent, origin } of due.sort((a, b) => compareOrigins(a.origin, b.origin))) {
      this.applyNow(sent, origin)
      members.trim(clock.now)
    }
  }

  applyNow(sent: Sent, origin: Origin): void {
    const { roots, records, problems } = this.core
    const { reference, effect, data } = sent
    const isGhost = roots.borders?.owns(origin) === false
    if (!isGhost && origin.root.isPagedOut) roots.borders?.fetch(origin)
    const isInSettlement =
      origin.root.isTended && (origin.part === GROUP ? isTended(effect.kind) : !records.peek(origin))
    try {
      if (isGhost) this.diverted.tellOrThrow(sent)
      // A settlement catches up when its chunk returns, and takes each effect at the time that it was sent.
      else if (origin.root.isPagedOut && isInSettlement) roots.keeper.postpone(reference, effect.name, data)
      else if (origin.part === GROUP) this.applyToGroup(sent, origin)
      else this.applyToLeaf(sent, origin)
    } catch (error) {
      problems.report(`So ${effect.name} was not applied to ${nameOf(origin)}.`, error)
    }
  }

  private applyToLeaf(sent: Sent, origin: Origin): void {
    const { core } = this
    const first = findNow(core, sent.reference)
    // Its carrier is caught up now, so that nothing runs between reading its values and writing them.
    if (first?.isInside) motionOf(core, first)
    const member = first?.isInside ? core.members.find(sent.reference) : first
    if (!member) {
      if (core.members.statusAt(origin) === 'stored') this.missed.tellOrThrow(sent, origin)
      return
    }
    let isDead = false
    const change = prepareChange(core, member, (kept) => {
      isDead = sent.effect.apply(kept, this.dataOf(sent)) === 'dead'
    })
    if (isDead) remove(core, member, 'died', { lastValues: change.kept })
    else {
      change.check()()
      change.tell()
    }
  }

  private applyToGroup(sent: Sent, origin: Origin): void {
    const { core } = this
    const group = origin.root.isPagedOut ? null : core.groups.at(origin)
    if (origin.root.isPagedOut) this.missed.tellOrThrow(sent, origin)
    if (!group) return
    const before = core.groups.valuesOf(group)
    const kept = group.layout.toKept(before)
    if (sent.effect.apply(kept, this.dataOf(sent)) === 'dead') dissolve(core, sent.reference)
    else setGroupValues(core, group, readKept(group.layout, kept, before, true))
  }

  /** Several effects may have been sent with the one copy. */
  private dataOf({ data }: Sent): unknown {
    return typeof data === 'object' ? copyData(data, '') : data
  }
}
