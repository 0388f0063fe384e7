// How a leaf's life ends.
import { carrierOf, hasSlot, nameOf, type Origin } from '../address/root'
import { GROUP, LEAF } from '../address/spans'
import type { Core } from '../core'
import type { Kept } from '../definitions/kept'
import type { Reference } from '../definitions/reference'
import { type GroupNode, KILLED, type Member, valuesOf } from '../membership/things'
import { lineFrom } from '../motion/course'
import { snapshotOf } from '../queries/inspect'
import { createRecord, DEAD, ELSEWHERE, isAway, PRESENT, RETIRED } from '../record/record'
import { leaveBody, readKept } from './births'

export type Fate = 'died' | 'retired' | 'forgotten'

interface Removal {
  /** What a listener is shown of a leaf that an effect killed. */
  lastValues?: Kept
  /** Set when something else is already removing the leaf's entity. */
  isDespawning?: boolean
}

/** Past this many members, looking at them all for each that is wiped out would be quadratic. */
const MOST_COLLAPSED = 256

/** Once all who were born in a collective are dead, one mark on it says so for them all. */
export function collapse({ groups, records, roots }: Core, from: GroupNode): void {
  const { root, kind } = from
  const isFleeting = kind.refill !== undefined || kind.leaf.forget !== undefined
  if (isFleeting || root.isPagedOut || from.isWiped || from.layout.cells.length > 0) return
  if (roots.borders?.owns(from) === false || groups.rosterOf(from).counts[KILLED] < from.size) return
  for (const [origin] of records.listRun(root, LEAF, from.first, from.size)) records.write(origin, null)
  for (let group = from; ; group = group.above as GroupNode) {
    const { above } = group
    group.fate = DEAD
    groups.save(group)
    // Regions may share an ancestor.
    if (!above || roots.borders || above.slots > MOST_COLLAPSED || above.layout.cells.length > 0) return
    const wiped = records
      .listRun(root, GROUP, group.index - group.slot, above.slots)
      .filter(([, { fate }]) => fate === DEAD)
    if (wiped.length < above.slots) return
    for (let slot = 0; slot < above.slots; slot++)
      groups.save(Object.assign(groups.childOf(above, slot), { fate: PRESENT }))
  }
}

/** Drops what is stored of a leaf's parts, apart from those that live elsewhere. */
export function dropParts({ records, members }: Core, { root, index, epoch, part }: Origin): void {
  for (let slot = 0; part === LEAF && slot < (root.leaf.parts?.count ?? 0); slot++) {
    const origin = { root, index, epoch, part: slot }
    const record = records.peek(origin)
    if (record && (isAway(record) || record.fate === ELSEWHERE)) continue
    members.evictAt(origin)
    records.write(origin, null)
  }
}

const isTendedNow = (member: Member): boolean => member.root.isTended && member.root.isResident && hasSlot(member)

/** A slot stays claimed, and so does a part's for as long as its carrier lives. */
function markEnd(core: Core, member: Member, fate: Fate): void {
  const { members } = core
  if (isTendedNow(member)) {
    // Its slot is given up, and with it what the ledger measures the leaf against.
    core.ledger.enter('born', member.layout, null, member.generated)
    members.evict(member)
    members.write(member, null)
    core.roots.keeper.ended(member.reference)
    return
  }
  const carrier = member.part >= 0 ? members.statusAt(carrierOf(member)) : 'retired'
  const isEnding = member.part >= 0 && members.ending.has(core.roots.referenceAt(carrierOf(member)))
  const isMarked = hasSlot(member) || isEnding || (carrier !== 'dead' && carrier !== 'retired')
  members.evict(member)
  members.write(member, isMarked ? createRecord(fate === 'died' ? DEAD : RETIRED, member.epoch) : null)
  if (carrier === 'stored') members.awaited.tellOrThrow(carrierOf(member))
  else if (member.part >= 0) members.touchCarrier(member)
  if (member.home && fate === 'died') collapse(core, member.home)
}

function bodyOf(
  core: Core,
  member: Member,
  kept: Kept | undefined,
  values: ReturnType<typeof valuesOf>,
  motion: Parameters<typeof lineFrom>[0],
): Reference | null {
  try {
    return leaveBody(core, member, kept ? readKept(member.layout, kept, values, true) : values, motion)
  } catch (error) {
    // The blow that killed it may have taken a value out of range.
    if (kept) return bodyOf(core, member, undefined, values, motion)
    core.problems.report(`So ${nameOf(member)} left no body.`, error)
    return null
  }
}

/** Ends one leaf, and leaves it among the ending, with its cargo still in it. */
function end(core: Core, member: Member, fate: Fate, { lastValues, isDespawning = false }: Removal): void {
  const { members, ledger, leaves, events, columns, clock } = core
  const outer = members.outermost(member)
  // Catching up the leaf that it is inside runs the game's code, which may end either.
  if (outer !== member) leaves.catchUp(outer)
  if (member.isGone) return
  const values = columns.read(member)
  const leaf = snapshotOf(core, member, values)
  if (!member.isUnborn) {
    ledger.enter('writes', member.layout, valuesOf(member), values)
    ledger.enter(fate, member.layout, values, null)
    if (!hasSlot(member) || (member.root.isResident && fate !== 'died' && !member.root.isTended)) ledger.retired++
  }
  markEnd(core, member, fate)
  // Whatever is let out of it starts from here.
  member.course = lineFrom(leaf, clock.now, { isChecked: false })
  member.pins = 0
  leaves.pinned.delete(member)
  members.ending.set(member.reference, member)
  if (outer !== member && !outer.isGone) members.unburdened.tellOrThrow(outer)
  if (member.entity !== 0) leaves.release(member, fate, isDespawning)
  if (fate === 'forgotten') events.defer(events.forget.tell(leaf.reference))
  if (fate !== 'died') return
  const body = member.kind.body ? bodyOf(core, member, lastValues, values, leaf) : null
  events.defer(events.death.tell({ ...leaf, kept: lastValues ?? leaf.kept }, body))
}

/** Ends each passenger and then its own, with no recursion, since they may be nested to any depth. */
export function removePassengers(core: Core, carrier: Member, fate: Fate): void {
  const { guests, members } = core
  const open = [{ carrier, left: [] as Reference[] }]
  while (open.length > 0) {
    const top = open[open.length - 1]
    // Listeners may let some out, or put more in.
    if (top.left.length === 0) top.left = guests.listOf(top.carrier.reference).reverse()
    const next = top.left.pop()
    if (next === undefined) {
      open.pop()
      if (top.carrier.isGone && top.carrier !== carrier) finish(core, top.carrier, fate)
      continue
    }
    const passenger = members.find(next)
    if (passenger?.parent !== top.carrier.reference) continue
    end(core, passenger, fate, {})
    open.push({ carrier: passenger, left: [] })
  }
}

function finish(core: Core, member: Member, fate: Fate): void {
  dropParts(core, member)
  core.members.ending.delete(member.reference)
  if (fate === 'forgotten') return
  core.tethers.end(member.reference)
  endDependants(core, member.reference)
}

/** Those of the target die, and then theirs, with no recursion, since the chain may be of any length. */
export function endDependants(core: Core, target: number): void {
  const { dependants, members, columns, roots } = core
  const { fallen } = dependants
  if (!dependants.of(target) || fallen.push(target) > 1) return
  try {
    for (const link of fallen)
      for (const reference of roots.sort([...(dependants.of(link) ?? [])])) {
        const subject = members.find(reference)
        if (!subject || subject.isGhost) continue
        // The game may have cut a live one's tie since its record was written.
        const values = columns.read(subject)
        if (subject.layout.lifelines.some(({ index }) => (values[index] as number[]).includes(link)))
          remove(core, subject, 'died')
      }
  } finally {
    fallen.length = 0
  }
}

export function remove(core: Core, member: Member, fate: Fate, removal: Removal = {}): void {
  end(core, member, fate, removal)
  if (core.members.ending.get(member.reference) !== member) return
  removePassengers(core, member, fate)
  finish(core, member, fate)
}
