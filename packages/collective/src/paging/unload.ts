// A chunk's page holds its roots' records, those of the leaves that are loose in it, and whatever is inside any of those.
// A leaf that leaves memory apart from its birthplace leaves a record there that says only that it is elsewhere.
import { compareOrigins, hasSlot, type Origin, type Root } from '../address/root'
import { GROUP, LEAF } from '../address/spans'
import { relocate } from '../changes/moves'
import { admit, makeResident, removeRoot, setFree } from '../changes/residence'
import type { Core } from '../core'
import type { Member } from '../membership/things'
import { GO_HOME, goalOf, isLoose, ROUTE } from '../motion/course'
import { createRecord, ELSEWHERE, isAway, PRESENT, type Stored } from '../record/record'
import type { Entry } from '../stored/transcode'
import { writePage } from './page'
import { type Pager, refresh, rootsOfChunk } from './pager'
import { enterSurplus } from './surplus'

export type Keep = (page: Uint8Array | undefined) => void

/** For each pinned leaf, itself or the outermost leaf that it rides in. */
const listAnchored = ({ leaves, members }: Core): Set<Member> =>
  new Set([...leaves.pinned].map((member) => members.outermost(member)))

/** One that has joined a collective stays with that, wherever it is, so that its collective never loses count. */
function listLoose({ core, grid }: Pager, at: readonly number[]): Member[] {
  const { places, members, placement, clock } = core
  const anchored = listAnchored(core)
  return core.kinds
    .flatMap((kind) => places.looseOf(kind).select(clock.now, (box) => grid.touches(at, box)))
    .flatMap((reference) => members.find(reference) ?? [])
    .filter((member) => member.parent < 0 && !anchored.has(member))
    .filter((member) => grid.holds(at, placement.motionOf(member, clock.now).position))
    .sort(compareOrigins)
}

/** A newcomer walks to his place only because someone is watching, which must not cost a page. */
function endWalks(core: Core, root: Root): void {
  const { records, roots, members, events } = core
  for (const [origin, { course }] of records.listRun(root, LEAF, 0, root.runOf(LEAF).capacity)) {
    if (course?.[0] !== ROUTE || goalOf(course) !== GO_HOME) continue
    const member = members.find(roots.referenceAt(origin))
    if (!member || member.isTouched || member.pins > 0) continue
    relocate(core, member, member.parent, null)
    events.defer(events.arrive.tell(member.reference))
  }
}

/** Runs listeners, which may move or pin leaves. Afterwards, nothing that the page will hold is live. */
function vacate(pager: Pager, at: readonly number[], roots: readonly Root[]): void {
  const { core, grid } = pager
  for (const kind of grid.roots) removeRoot(core, kind, at)
  core.follower.noticeWrites()
  for (const member of listLoose(pager, at)) {
    if (core.leaves.catchUp(member) && isLoose(member.course) && !listAnchored(core).has(member))
      core.leaves.fold(member, 'unloaded')
  }
  for (const member of listAnchored(core))
    if (member.isInFormation && roots.includes(member.root)) setFree(core, member.reference)
}

/** The origins of the records that go, and of the leaves that were born here and stay. */
function listContents(pager: Pager, at: readonly number[], roots: readonly Root[]) {
  const { records, guests } = pager.core
  const born = roots.flatMap((root) =>
    [LEAF, GROUP].flatMap((part) => records.listRun(root, part, 0, root.runOf(part).capacity)),
  )
  const isLeft = ([{ part }, record]: Entry): boolean => part !== GROUP && isAway(record)
  const staying = born.filter(isLeft).map(([origin]) => origin)
  const going: Origin[] = [
    ...born.filter((entry) => !isLeft(entry)).map(([origin]) => origin),
    ...listLoose(pager, at).filter(({ entity }) => entity === 0),
  ]
  // The list grows as it is read, since passengers may carry others.
  for (const origin of going) {
    const { root, index, epoch } = origin
    if (origin.part === GROUP || records.peek(origin)?.fate !== PRESENT) continue
    for (let part = 0; origin.part === LEAF && part < (root.leaf.parts?.count ?? 0); part++) {
      const record = records.peek({ root, index, epoch, part })
      if (record) (isAway(record) ? staying : going).push({ root, index, epoch, part })
    }
    for (const reference of guests.listOf(pager.core.roots.referenceAt(origin)))
      going.push(pager.core.roots.decode(reference))
  }
  return { going: going.map(({ root, index, epoch, part }) => ({ root, index, epoch, part })), staying }
}

function pageOut(pager: Pager, at: readonly number[], roots: readonly Root[], keep: Keep): void {
  const { core, grid, absentees } = pager
  const { records, members, watch } = core
  const tended = roots.filter((root) => root.isTended).map((root) => core.roots.referenceTo(root, 0, 0, GROUP))
  for (const top of tended) core.roots.keeper.settle(top)
  for (const root of roots) if (root.isTended) endWalks(core, root)
  vacate(pager, at, roots)
  for (const top of tended) core.roots.keeper.release(top)
  const { going, staying } = listContents(pager, at, roots)
  const keys = new Set(going.map((origin) => records.keyOf(origin)))
  watch.keepIf((thing) => !(thing.part === GROUP ? roots.includes(thing.root) : keys.has(records.keyOf(thing))))
  const entries = going.map((origin): Entry => [origin, records.read(origin) as Stored])
  const pointers = staying
    .filter((origin) => !keys.has(records.keyOf(origin)))
    .map((origin): Entry => [origin, createRecord(ELSEWHERE, origin.epoch)])
  const written =
    entries.length + pointers.length > 0
      ? writePage(core, grid, at, absentees.resets, [...entries, ...pointers])
      : undefined
  keep(written?.page)

  absentees.bytes += written?.bytes ?? 0
  absentees.hash = (absentees.hash + (written?.hash ?? 0)) >>> 0
  for (const entry of entries) enterSurplus(core, entry, 'out')
  core.tally.transfer(() => {
    for (const [origin, record] of entries) {
      const isApart = origin.part !== GROUP && isAway(record) && !(hasSlot(origin) && roots.includes(origin.root))
      members.evictAt(origin)
      if (isApart) members.write(origin, createRecord(ELSEWHERE, origin.epoch), false)
      else records.write(origin, null)
    }
  })
  for (const root of roots) root.isPagedOut = true
  refresh(core, roots)
}

export function unloadChunk(pager: Pager, at: readonly number[], keep: Keep): void {
  const roots = rootsOfChunk(pager, at, true)
  try {
    pager.core.events.change(() => pageOut(pager, at, roots, keep))
  } finally {
    // If the page wasn't kept, the chunk stays.
    for (const root of roots.filter(({ isPagedOut, isResident }) => !isPagedOut && !isResident)) {
      makeResident(pager.core, root)
      admit(pager.core, root)
    }
  }
}
