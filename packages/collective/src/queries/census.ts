import { sumOfEpochs } from '../address/epochs'
import { hasSlot, type Root } from '../address/root'
import { GROUP, LEAF } from '../address/spans'
import type { Core } from '../core'
import type { Reference } from '../definitions/reference'
import { CHANGED, type GroupNode, valuesOf } from '../membership/things'
import type { Account } from '../record/ledger'
import { ELSEWHERE, isAway } from '../record/record'
import { KEY_BYTES } from '../record/records'

/** Counts of the leaves of resident roots, and of those that are away from home. Parts count once they have come out. */
export interface Census {
  /** `initial + born − retired`. That equals `implicit + live + folded + dead`. */
  total: number
  /** Leaves that were there from the start. */
  initial: number
  /** Leaves that were created or adopted, parts that came out, and refills as they fall due. */
  born: number
  /** Leaves that were retired, gave way to a refill or went into a page, and those without a slot that died. */
  retired: number
  /** Living leaves that store nothing. */
  implicit: number
  /** Leaves that are entities. */
  live: number
  /** Living leaves that have a record, and no entity. */
  folded: number
  /** Leaves that were killed, and whose slots say so. */
  dead: number
  /** Wanted in the last step, but over a budget. The count stops at 10,000. */
  denied: number
  /** Leaves that have at least one pin. */
  pinned: number
  /** The most leaves that have been live at once. */
  peakLive: number
  /** How many times a leaf has folded. */
  folds: number
  /** How many times a leaf has unfolded. */
  unfolds: number
  /** The bytes of all records, keys included, in memory or in pages. */
  mementoBytes: number
  /** How many of `mementoBytes` are in pages. */
  pagedBytes: number
}

const refillsOf = ({ refill, kinds, size }: Root, now: number): number =>
  refill ? sumOfEpochs(now / refill.every, size, kinds[kinds.length - 1].count) : 0

export const bytesInMemory = ({ records: { store }, tally }: Core): number =>
  store.bytes + KEY_BYTES * store.count - tally.pointerBytes

export function takeCensus(core: Core, denied: number, pagedBytes: number): Census {
  const { roots, ledger, tally, leaves, clock } = core
  const tended = roots.tender?.census() ?? { initial: 0, born: 0, retired: 0, slots: 0 }
  const { peakLive, folds, unfolds } = ledger
  const { dead } = tally
  const live = leaves.live.length
  let [initial, refills, recorded, pinned] = [0, 0, 0, 0]
  for (const root of roots.resident) {
    if (!root.isTended) initial += root.size
    refills += refillsOf(root, clock.now)
  }
  for (let row = 0; row < live; row++) recorded += leaves.hasRecord[leaves.entities[row]]
  for (const member of leaves.pinned) if (!member.isInside) pinned++
  // The first four come from what has happened, and the next four from the records, so that law 1 can compare them.
  const gone = ledger.retired + refills + tally.departed
  const born = ledger.born + refills + Math.max(-gone, 0) + tended.born
  const retired = Math.max(gone, 0) + tended.retired
  const claimed = tally.emptied + dead + tally.stored - tally.away
  return {
    total: initial + tended.initial + born - retired,
    initial: initial + tended.initial,
    born,
    retired,
    implicit: initial + tended.slots - claimed - (live - recorded),
    live,
    folded: tally.stored - recorded,
    dead,
    denied,
    pinned,
    peakLive,
    folds,
    unfolds,
    mementoBytes: bytesInMemory(core) + pagedBytes,
    pagedBytes,
  }
}

/** With what the game has written to live leaves, which is entered for good only as they fold. */
export function readLedger({ roots, ledger, leaves, columns }: Core): Record<string, Account> {
  roots.tender?.catchUp()
  const copy = ledger.copy()
  for (const member of leaves.live)
    if (member.layout.conserved.length > 0) copy.enter('writes', member.layout, valuesOf(member), columns.read(member))
  return Object.fromEntries(copy.accounts)
}

export interface ReferenceOptions {
  /** Adds the leaves of removed roots that have records, which the ledger still covers. */
  withRemoved?: boolean
  /** Lists the collectives that have records, and all settlements and parties, in place of leaves. */
  ofGroups?: boolean
}

export function* listReferences(
  core: Core,
  { withRemoved = false, ofGroups = false }: ReferenceOptions,
): Iterable<Reference> {
  const { roots, records, groups, members } = core
  const stored = records.listAll()
  if (ofGroups) {
    yield* roots.sort(stored.filter(([{ part }]) => part === GROUP).map(([origin]) => roots.referenceAt(origin)))
    yield* roots.tender?.groups() ?? []
    return
  }
  const listed = new Map([...roots.resident].map((root) => [root.key, root]))
  for (const [{ root }] of withRemoved ? stored : [])
    if (!root.isCreated && !root.isPagedOut) listed.set(root.key, root)
  for (const root of listed.values()) if (root.isTended) listed.delete(root.key)
  for (const reference of roots.tender?.groups() ?? []) {
    const { root, first, size } = groups.at(roots.decode(reference)) as GroupNode
    const { marks, epochs } = groups.rosterOf(groups.holderOf(root, first))
    for (let slot = 0; slot < size; slot++)
      if (marks[slot] <= CHANGED) yield roots.referenceTo(root, first + slot, epochs?.[slot] ?? 0, LEAF)
  }
  for (const root of listed.values()) {
    for (let index = 0, epochs: Uint32Array | null = null, first = 0; index < root.size; index++) {
      if (root.refill && (!epochs || index === first + epochs.length)) {
        first = index
        epochs = members.rosterOf(groups.holderOf(root, index)).epochs
      }
      yield roots.referenceTo(root, index, epochs?.[index - first] ?? 0, LEAF)
    }
  }
  const others = stored.filter(([origin, record]) => {
    if (origin.part === GROUP || (hasSlot(origin) && listed.has(origin.root.key))) return false
    return isAway(record) || (withRemoved && hasSlot(origin) && !origin.root.isResident && record.fate !== ELSEWHERE)
  })
  yield* roots.sort(others.map(([origin]) => roots.referenceAt(origin)))
}
