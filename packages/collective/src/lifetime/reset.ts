import { compareOrigins, hasSlot, type Origin } from '../address/root'
import { GROUP, LEAF } from '../address/spans'
import { discard } from '../changes/collectives'
import { dropParts, remove } from '../changes/fates'
import type { Core } from '../core'
import { type Born, copyRecord, type GroupNode, valuesOf } from '../membership/things'
import { createRecord, DEAD, ELSEWHERE, isAway, type Stored } from '../record/record'
import { isSpared, restoreSlot, tellRestored } from './forgetting'

function dropRosters(group: GroupNode): void {
  group.roster = null
  for (const child of group.children?.values() ?? []) dropRosters(child)
}

function restoreGroup(core: Core, group: GroupNode): void {
  const { ledger, groups, guests, records, generation, events } = core
  const { root, first, size } = group
  if (root.isCreated) {
    if (guests.of(group.reference).size === 0) discard(core, group, 'forgotten')
    return
  }
  const wasWiped = group.fate === DEAD
  const wasMoved = group.course !== null
  const hasLeft = group.holdsLeaves && records.listRun(root, LEAF, first, size).some(([, record]) => !isAway(record))
  ledger.enter('forgotten', group.layout, valuesOf(group), group.generated)
  copyRecord(group, { ...createRecord(), since: hasLeft ? group.since : Number.NaN })
  group.forgetPose()
  groups.save(group)
  // What the indexes above it know may date from when it was elsewhere.
  for (let { above } = group; above && wasMoved; above = above.above) above.inner = null
  if (wasMoved && root.isResident) core.places.moveRoot(root)
  if (!wasWiped) return
  dropRosters(group)
  const layout = records.layoutOf(root.leaf)
  const origins = Array.from({ length: layout.conserved.length > 0 || !events.forget.isEmpty ? size : 0 }, (_, i) => ({
    root,
    index: first + i,
    epoch: 0,
    part: LEAF,
  }))
  for (const origin of layout.conserved.length > 0 ? origins : [])
    ledger.enter('forgotten', layout, null, (generation.bornAt(origin) as Born).values)
  for (const origin of origins) tellRestored(core, origin)
}

/** Makes everything as it was generated, apart from pinned leaves and what they carry or ride in. */
export function reset(core: Core): void {
  const { leaves, columns, records, members, roots, groups } = core
  const listed = (test: (origin: Origin, record: Stored) => boolean): Origin[] =>
    records
      .listAll()
      .filter(([origin, record]) => test(origin, record))
      .map(([origin]) => origin)
      .sort(compareOrigins)
  for (const member of [...leaves.live]) if (leaves.catchUp(member)) columns.keep(member)
  // Pages are void, so whoever was in one is at home again.
  core.tally.transfer(() => {
    for (const origin of listed((_, { fate }) => fate === ELSEWHERE)) members.write(origin, null)
  })

  for (const origin of listed(({ part }, { course }) => part !== GROUP && course !== null)) {
    const member = members.find(roots.referenceAt(origin))
    if (member?.course && !isSpared(core, member, true)) remove(core, member, 'forgotten')
  }
  // The first pass ends the passengers of leaves that are at home, which leaves marks for the second.
  for (let pass = 0; pass < 2; pass++) for (const origin of listed(hasSlot)) restoreSlot(core, origin, true)
  for (const origin of listed((each, record) => each.part >= 0 && !isAway(record))) {
    const carrier = { ...origin, part: LEAF }
    if (!records.peek(carrier) || records.peek(carrier)?.epoch !== origin.epoch) dropParts(core, carrier)
  }
  for (const origin of listed(({ part }) => part === GROUP)) {
    const group = groups.at(origin)
    if (group) restoreGroup(core, group)
  }
}
