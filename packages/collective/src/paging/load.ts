import { FarfieldError } from '@farfield/base'
import { hasSlot, nameOf, type Root } from '../address/root'
import { GROUP, LEAF } from '../address/spans'
import { collapse } from '../changes/fates'
import { admit, makeResident } from '../changes/residence'
import type { Core } from '../core'
import { createRecord, ELSEWHERE, isAway, PRESENT } from '../record/record'
import { checkCarriers } from '../stored/hosts'
import { type Entry, misfit } from '../stored/transcode'
import type { Waiting } from './absentees'
import { readPage } from './page'
import { type Pager, refresh, rootsOfChunk } from './pager'
import { enterSurplus } from './surplus'

/** Leaves out those that only point to a record which is in memory. */
function chooseEntries({ records, roots }: Core, entries: readonly Entry[], own: readonly Root[]): Entry[] {
  const byKey = new Map(entries.map(([origin, record]) => [records.keyOf(origin), record]))
  const inside = entries.filter(([, { parent }]) => parent >= 0)
  checkCarriers(inside, roots, (origin) => byKey.get(records.keyOf(origin)))
  return entries.filter(([origin, record]) => {
    const present = records.peek(origin)
    const isAtHome = origin.part === GROUP || (hasSlot(origin) && !isAway(record))
    const isGuest = record.course !== null && record.parent >= 0
    if ((isAtHome && !own.includes(origin.root)) || isGuest) throw misfit(origin)
    if (present && present.fate !== ELSEWHERE && record.fate !== ELSEWHERE)
      throw new FarfieldError(`It has ${nameOf(origin)}, which is elsewhere, so it is not the latest page.`)
    return !present || record.fate !== ELSEWHERE
  })
}

/** Takes back the refills that an effect would have stopped, and queues the effects whose targets are back. */
function deliver({ core, absentees, effects }: Pager, taken: readonly Waiting[]): void {
  const { roots, records, members } = core
  for (const reference of taken.flatMap(({ awaited }) => awaited)) {
    const origin = roots.decode(reference)
    if (origin.root.isPagedOut) absentees.at(origin).awaited.push(reference)
    else if (!records.peek(origin)) members.write(origin, { ...createRecord(PRESENT, origin.epoch), isTouched: true })
  }
  const due = taken
    .flatMap((waiting) => waiting.effects)
    .filter((sent) => {
      const origin = roots.decode(sent.reference)
      const isStored = origin.part === GROUP ? origin.root.isPagedOut : members.statusAt(origin) === 'stored'
      if (isStored) absentees.at(origin).effects.push(sent)
      return !isStored
    })
  if (due.length > 0) effects.waiting = [...due, ...effects.waiting]
}

/** It changes nothing if the page is refused, and runs listeners only for what settlements catch up on. */
export function loadChunk(pager: Pager, at: readonly number[], page?: Uint8Array): void {
  const { core, grid, absentees, forgetting } = pager
  const { records, members, groups } = core
  const roots = rootsOfChunk(pager, at, false)
  let entries: Entry[]
  try {
    const contents = page === undefined ? null : readPage(core, grid, at, absentees.resets, page)
    entries = chooseEntries(core, contents?.entries ?? [], roots)
    absentees.bytes = Math.max(absentees.bytes - (contents?.bytes ?? 0), 0)
    absentees.hash = (absentees.hash - (contents?.hash ?? 0)) >>> 0
  } catch (error) {
    if (!(error instanceof FarfieldError)) throw error
    throw new FarfieldError(`The page of the chunk at [${at.join(', ')}] is refused. ${error.message}`)
  }
  // Leaves that were born here and ended elsewhere, which their collectives have yet to hear of.
  const ended = roots
    .flatMap((root) => records.listRun(root, LEAF, 0, root.size))
    .filter(([{ root }, { fate }]) => fate !== PRESENT && fate !== ELSEWHERE && !root.isTended)
  for (const root of roots) {
    root.isPagedOut = false
    makeResident(core, root)
  }
  core.tally.transfer(() => {
    for (const [origin, record] of entries) members.write(origin, record, false)
  })
  refresh(core, roots)
  for (const entry of entries) enterSurplus(core, entry, 'in')
  for (const [{ root, index }] of ended) {
    if (root.leaf.forget) forgetting.start(groups.holderOf(root, index))
    collapse(core, groups.holderOf(root, index))
  }
  for (const root of roots) admit(core, root)
  const taken = [
    ...roots.map((root) => absentees.take(root.key)),
    ...entries.map(([{ root, index }]) => absentees.take(root.key, index)),
  ]
  deliver(pager, taken.flat())
  if (entries.some(([, { since }]) => since < core.clock.now)) forgetting.hasOverdue = true
}
