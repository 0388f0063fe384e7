// Dropping records on expiry, and for the byte budget. A leaf that is away has its own time, and the rest of a
// collective's leaves share one.
import { kindOf, type Origin } from '../address/root'
import { GROUP, LEAF } from '../address/spans'
import { dropParts, remove, removePassengers } from '../changes/fates'
import type { Core } from '../core'
import { isCollective } from '../definitions/collective'
import type { Leaf } from '../definitions/leaf'
import type { Reference } from '../definitions/reference'
import { type Born, GroupNode, type Member, NEVER, type Thing, valuesOf } from '../membership/things'
import { Agenda } from '../motion/agenda'
import { bytesInMemory } from '../queries/census'
import { ELSEWHERE, isAway, RETIRED, type Stored } from '../record/record'

/** Whether a leaf, or anything inside it, must stay. */
export function isSpared({ guests, members }: Core, member: Member, isReset: boolean): boolean {
  const load = [member]
  for (const each of load) {
    if (each.pins > 0 || (!isReset && (!each.kind.forget || members.attended.has(each.reference)))) return true
    for (const reference of guests.of(each.reference)) load.push(members.find(reference) as Member)
  }
  return false
}

/** Its parts come back with it, whatever became of them. */
export function tellRestored({ events, roots, members }: Core, { root, index, epoch }: Origin): void {
  for (let part = LEAF; part < (root.leaf.parts?.count ?? 0) && !events.forget.isEmpty; part++) {
    const reference = roots.referenceTo(root, index, epoch, part)
    if (part === LEAF || members.find(reference)?.isUnborn) events.defer(events.forget.tell(reference))
  }
}

/** Makes a slot's leaf as it was generated, unless it is away or must stay. */
export function restoreSlot(core: Core, origin: Origin, isReset: boolean): void {
  const { records, members, ledger, leaves, generation, roots } = core
  const isRestorable = (record: Stored | null): record is Stored =>
    record?.epoch === origin.epoch && !isAway(record) && record.fate !== ELSEWHERE
  const reference = roots.referenceAt(origin)
  const first = isRestorable(records.peek(origin)) && members.find(reference)
  if (first === false || members.ending.has(reference) || (first && isSpared(core, first, isReset))) return
  if (first) removePassengers(core, first, 'forgotten')
  // The passengers' listeners may have moved it, pinned it or restored it.
  const [record, member] = [records.peek(origin), members.find(reference)]
  if (!isRestorable(record) || member?.pins) return
  if (record.fate === RETIRED && origin.root.isResident) ledger.born++
  ledger.enter(
    'forgotten',
    records.layoutOf(origin.root.leaf),
    member && valuesOf(member),
    (generation.bornAt(origin) as Born).values,
  )
  dropParts(core, origin)
  if (member) members.evict(member)
  members.write(origin, null)
  if (member?.entity) leaves.release(member, 'forgotten')
  tellRestored(core, origin)
}

export class Forgetting {
  /** Whether a page has brought in records whose time ran out meanwhile. */
  hasOverdue = false
  /** By kind, and by when each time started. */
  private readonly agendas: (readonly [Leaf, Agenda])[]

  constructor(
    private readonly core: Core,
    private readonly maxBytes = Number.POSITIVE_INFINITY,
  ) {
    const { records, roots, members, groups, watch, observers, clock } = core
    const sinceOf = (reference: Reference): number => {
      const origin = roots.decode(reference)
      const record = records.peek(origin)
      return record?.epoch === origin.epoch ? record.since : Number.NaN
    }
    const kinds = core.kinds.filter(({ forget }) => forget && (forget.after !== undefined || maxBytes < NEVER))
    this.agendas = kinds.map((kind) => [kind, new Agenda(sinceOf)])
    if (!core.kinds.some(({ forget }) => forget)) return

    records.changed.add((origin, before, after) => {
      if (!after || !Number.isFinite(after.since) || after.since === before?.since) return
      const kind = kindOf(origin)
      const leaf = isCollective(kind) ? kind.leaf : kind
      this.agendas.find(([each]) => each === leaf)?.[1].add(after.since, roots.referenceAt(origin))
    })
    records.cleared.add(() => {
      for (const [, agenda] of this.agendas) agenda.clear()
    })
    members.saving.add((member) => {
      member.since = member.kind.forget && member.course ? clock.now : Number.NaN
    })
    members.written.add(({ root, index }, record) => {
      if (record && !isAway(record) && root.leaf.forget && !root.isPagedOut) this.start(groups.holderOf(root, index))
    })
    const restartLeaf = (member: Member | null): void =>
      void (member && this.restart(member.isInFormation ? (member.home as GroupNode) : member))
    members.unburdened.add(restartLeaf)
    observers.unattended.add((reference) => {
      const member = members.find(reference)
      restartLeaf(member && members.outermost(member))
    })
    watch.left.add((thing) => this.restart(thing))
  }

  /** Starts a collective's time afresh, unless that is for another process to keep. */
  start(group: GroupNode): void {
    const { clock, roots } = this.core
    if (group.since !== clock.now && roots.borders?.owns(group) !== false) this.set(group, clock.now)
  }

  /** Starts a time afresh, if one runs. */
  restart(thing: Thing): void {
    if (!Number.isNaN(thing.since) && !(thing as Member).isGone) this.set(thing, this.core.clock.now)
  }

  run(): void {
    const { agendas, core } = this
    const { now } = core.clock
    this.hasOverdue = false
    let mayBeDue = this.maxBytes < NEVER && bytesInMemory(core) > this.maxBytes
    for (let i = 0; i < agendas.length; i++) {
      agendas[i][1].tidy()
      mayBeDue ||= agendas[i][1].mayBeDue(now - (agendas[i][0].forget?.after ?? NEVER) + 1e-6)
    }
    if (mayBeDue) this.forgetDue(now)
  }

  private forgetDue(now: number): void {
    const { core } = this
    // What listeners change meanwhile waits a step, so that they can't keep it going for ever.
    const done = new Set<Reference>()
    const again: [Agenda, number, Reference][] = []
    for (let agenda = this.nextDue(now); agenda; agenda = this.nextDue(now)) {
      const since = agenda.next
      for (const reference of core.roots.sort(agenda.takeNext())) {
        if (done.has(reference) || !this.isDue(agenda, since, now)) again.push([agenda, since, reference])
        else this.forget(reference, since)
        done.add(reference)
      }
    }
    for (const [agenda, since, reference] of again) agenda.add(since, reference)
  }

  private expiryOf(agenda: Agenda, since: number): number {
    return since + (this.agendas.find(([, each]) => each === agenda)?.[0].forget?.after ?? NEVER)
  }

  private isDue(agenda: Agenda, since: number, now: number): boolean {
    return this.expiryOf(agenda, since) <= now || (since < NEVER && bytesInMemory(this.core) > this.maxBytes)
  }

  /** Those that have expired come first, and then the oldest. */
  private nextDue(now: number): Agenda | null {
    const due = this.agendas.map(([, agenda]) => agenda).filter((agenda) => this.isDue(agenda, agenda.next, now))
    const expiry = (agenda: Agenda): number => Math.min(this.expiryOf(agenda, agenda.next), now + 1)
    return due.sort((a, b) => expiry(a) - expiry(b) || a.next - b.next)[0] ?? null
  }

  private set(thing: Thing, since: number): void {
    thing.since = since
    if (thing instanceof GroupNode) this.core.groups.save(thing)
    else this.core.members.write(thing, thing)
  }

  /** Whatever is spared waits until it is next changed, or leaves the player's mind. */
  private forget(reference: Reference, since: number): void {
    const { core } = this
    const origin = core.roots.decode(reference)
    const thing = origin.part === GROUP ? core.groups.at(origin) : core.members.find(reference)
    if (thing?.since !== since) return
    this.set(thing, NEVER)
    if (thing.isInMind) return
    if (!(thing instanceof GroupNode)) {
      if (!isSpared(core, thing, false)) remove(core, thing, 'forgotten')
      return
    }
    const list = () => core.records.listRun(thing.root, LEAF, thing.first, thing.size)
    for (const [slot] of list()) restoreSlot(core, slot, false)
    if (list().every(([, record]) => isAway(record) || record.fate === ELSEWHERE)) this.set(thing, Number.NaN)
  }
}
