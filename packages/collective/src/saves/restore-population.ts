// Puts a saved state into a population, once its world has been loaded.
import { FarfieldError, type SavedValue } from '@farfield/base'
import { attach, Clock, columnsOf, has, storageOf } from '@farfield/soa'
import { hasSlot, kindOf, nameOf } from '../address/root'
import { GROUP } from '../address/spans'
import type { Core } from '../core'
import type { Reference } from '../definitions/reference'
import { componentOf, STANDARD } from '../live/columns'
import { IMPLICIT, type Member } from '../membership/things'
import { Deviation } from '../motion/placement'
import type { Hold, ObserverState } from '../observer/observer'
import { isOnlyChanged, readChanges, readRecord } from '../record/record'
import { checkCarriers } from '../stored/hosts'
import { checkChanges, checkRecord, type Entry, misfit } from '../stored/transcode'
import { restoreLinks } from './saved-links'
import { loadHolds, loadNotes } from './saved-observers'
import { empty, type Inside, type SavedLeaf, type State } from './state'

/** Ends every live leaf's entity. All else stays, for the listeners that hear of other entities going. */
export function unloadLeaves({ leaves, events }: Core, attempt: (tell: () => void) => void): void {
  while (leaves.live.length > 0)
    for (const member of [...leaves.live])
      if (member.entity !== 0) attempt(() => events.change(() => leaves.release(member, 'unloaded')))
}

/** For a load that failed. Nobody has heard of its leaves, so nobody hears of them going. */
export function abandonLeaves({ leaves, byEntity }: Core): void {
  for (const member of [...leaves.live]) leaves.unbind(member)
  byEntity.fill(null)
}

/** Checks every record, and tells the indexes of those that matter to them. It decodes no leaf. */
function index({ records, roots, tally, groups }: Core): void {
  const inside: Entry[] = []
  const guests: Entry[] = []
  records.store.scan(0, Number.POSITIVE_INFINITY, (key, reader) => {
    const seat = roots.originOf(key)
    const layout = records.layoutOf(kindOf(seat))
    if (isOnlyChanged(reader.bytes[reader.at]) && hasSlot(seat) && seat.epoch === 0 && layout.lifelines.length === 0) {
      reader.at++
      checkChanges(readChanges(reader, layout.cells), layout, roots)
      if (seat.root.isResident) tally.stored++
      return
    }
    const record = readRecord(reader, layout.cells)
    const origin = checkRecord(seat, record, roots)
    checkChanges(record.changes, layout, roots)
    if (record.parent >= 0) (record.course ? guests : inside).push([origin, record])
    records.changed.tellOrThrow(origin, null, record)
  })
  checkCarriers(inside, roots, (origin) => records.peek(origin))
  for (const [origin, { parent }] of guests) if (!groups.at(roots.decode(parent))) throw misfit(origin)
}

/** Puts an ambient leaf that is busy back in its slot, whoever is due there. */
function summon({ roots, groups, members }: Core, reference: Reference): Member | null {
  const origin = roots.originOf(reference)
  const home =
    hasSlot(origin) && origin.root.refill && !origin.root.isPagedOut ? groups.holderOf(origin.root, origin.index) : null
  if (!home) return members.find(reference)
  const { isWatched } = home
  const roster = groups.rosterOf(home)
  const other = roster.members[origin.index - home.first]
  if (roster.marks[origin.index - home.first] === IMPLICIT && !(other && members.isBusy(other)))
    members.setEpoch(home, origin.index - home.first, origin.epoch)
  home.isWatched = true
  const member = members.find(reference)
  home.isWatched = isWatched
  return member
}

function summonLiving(core: Core, reference: Reference): Member {
  const member = summon(core, reference)
  if (member) return member
  throw new FarfieldError(
    `In the saved population, ${nameOf(core.roots.decode(reference))} is live or pinned, but is not there.`,
  )
}

function restoreLeaf(core: Core, state: State, saved: SavedLeaf, isTaken: (entity: number) => boolean): void {
  const { world, leaves, columns, placement, clock } = core
  const { entity, changes, notes } = saved
  const member = summonLiving(core, saved.reference)
  const { layout, kind } = member
  if (
    member.entity !== 0 ||
    !member.hasPlace ||
    entity >= storageOf(world).rows ||
    isTaken(entity) ||
    !has(world, entity, Deviation)
  )
    throw new FarfieldError(`In the saved population, ${nameOf(member)} can't be entity ${entity}.`)
  leaves.bind(member, entity)
  member.dwellsUntil = saved.dwellsUntil
  member.foldsAt = saved.foldsAt
  const had = state.transient(kind.name)
  attach(
    world,
    entity,
    ...[...STANDARD, ...kind.transient.filter((part) => !had.includes(componentOf(part).name))].filter(
      (part) => !has(world, entity, componentOf(part)),
    ),
  )
  const values = layout.valuesOf(member.generated, changes)
  // Whatever the world's own section gave it was not kept.
  columns.noteAfresh(member, values, STANDARD.length)
  for (const piece of layout.pieces) {
    if (!values[piece.flag.index]) continue
    if (
      piece.cells.some(
        ({ index, type }) => (type === 'text') !== (typeof values[index] === 'string') && type !== 'loose',
      )
    )
      throw misfit(member)
    columns.fillPiece(member, piece, values, true)
  }
  const { x, y, z } = placement.position
  if (!notes && !Number.isFinite(x[entity] + y[entity] + z[entity])) x[entity] = y[entity] = z[entity] = 0
  // Version 1 had a leaf placed as of its clock if the game ticked it, and otherwise as of the last step.
  placement.accept(
    member,
    notes ? notes[6] : core.follower.hasTicker() ? columnsOf(world, Clock).time[entity] : clock.now,
  )
  if (notes) placement.loadNotes(entity, notes)
}

/** Returns the holds that its listeners should hear of. */
function restoreObserver(core: Core, observer: ObserverState, saved: SavedValue): Hold[] {
  loadNotes(core, observer, saved, (reference) => summon(core, reference))
  return loadHolds(core, observer, saved)
}

/** Replaces all its state, and returns the holds that observers should hear of. It must have no live leaves. */
export function restorePopulation(inside: Inside, state: State, isTaken: (entity: number) => boolean): Hold[] {
  const { core, pager, forgetting, effects, settings, parked } = inside
  const { roots, records, places, ledger, tuning, members, groups, watch, leaves, planner, observers, clock } = core
  empty(inside)
  roots.replaceWith(state.roots)
  Object.assign(records, { store: state.store, isWritten: false })
  for (const root of state.resident) {
    root.isResident = true
    roots.resident.add(root)
    places.addRoot(root)
  }
  roots.tender?.load(state.living?.saved ?? null, state.living?.conversionOf ?? (() => null))
  index(core)
  settings.budget = state.budget
  Object.assign(tuning, state.tuning)
  Object.assign(ledger, state.ledger)
  Object.assign(planner, {
    now: state.plannedAt ?? clock.now,
    plan: planner.plan + 1,
    budget: state.budget,
    capacity: storageOf(core.world).rows - 1,
  })
  effects.waiting = state.effects
  for (const [reference, until] of state.resting) members.resting.set(reference, until)
  forgetting.hasOverdue = state.paged?.hasOverdue ?? false
  if (pager && state.paged) {
    const { resets, bytes, hash } = state.paged
    Object.assign(pager.absentees, { resets, bytes, hash })
    for (const sent of state.paged.effects) pager.absentees.at(roots.decode(sent.reference)).effects.push(sent)
    for (const reference of state.paged.awaited) pager.absentees.at(roots.decode(reference)).awaited.push(reference)
  }

  // Collectives come first, since they say who is in their slots.
  for (const { reference, isWatched, watchedUntil, epochs } of state.inMind.toSorted(
    (a, b) => Number(!a.epochs) - Number(!b.epochs),
  )) {
    const origin = roots.decode(reference)
    const thing = origin.part === GROUP ? groups.at(origin) : members.find(reference)
    if (!thing || !watch.follows(thing)) continue
    Object.assign(watch.add(thing), { isWatched, watchedUntil })
    if (!epochs || !('holdsLeaves' in thing)) continue
    const { marks } = groups.rosterOf(thing)
    for (let slot = 0; slot < Math.min(epochs.length, thing.size); slot++)
      if (marks[slot] === IMPLICIT) members.setEpoch(thing, slot, epochs[slot])
  }
  for (const [reference, count] of state.pins) {
    const member = Object.assign(summonLiving(core, reference), { pins: count })
    if (member.isUnborn) throw misfit(member)
    leaves.pinned.add(member)
    members.seat(member)
  }
  for (const leaf of state.live) restoreLeaf(core, state, leaf, isTaken)
  for (const { entity, changes } of state.live) restoreLinks(core, core.byEntity[entity] as Member, changes)
  for (const [reference, tether] of state.tethers ?? []) core.tethers.add(reference, tether)
  const told = (state.observers?.keys() ?? []).flatMap((name) => {
    const saved = (state.observers as SavedValue).get(name)
    const observer = observers.all.find((each) => each.name === name)
    // It hears of its leaves in the next step, by when it has its listeners.
    if (!observer) parked.set(name, (added) => void restoreObserver(core, added, saved))
    return observer ? restoreObserver(core, observer, saved) : []
  })
  state.finish?.()
  ledger.retired = ledger.born - core.tally.surplus - core.tally.departed
  return told
}
