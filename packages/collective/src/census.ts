import type { Reference } from './address'
import { addTally } from './ledger'
import { Straggler } from './nodes/straggler'
import type { Realm } from './realm'
import { sumOfEpochs } from './refills'
import type { Root } from './roots'

/** Counts of the leaves of resident roots, and of stragglers. Parts count once they have come out. */
export interface Census {
  /** `initial + born − retired`, and also `implicit + live + folded + dead`. */
  total: number
  initial: number
  /** Leaves that were created, parts that came out, and refills as they fall due. */
  born: number
  retired: number
  implicit: number
  live: number
  folded: number
  dead: number
  /** Wanted in the last step, but over the budget. */
  denied: number
  pinned: number
  peakLive: number
  folds: number
  unfolds: number
  /** Keys included, in memory or in pages. */
  mementoBytes: number
  /** Those of them that are in pages. */
  pagedBytes: number
}

const refillsOf = ({ refill, kinds, size }: Root, now: number): number =>
  refill ? sumOfEpochs(now / refill.every, size, kinds[kinds.length - 1].count) : 0

export function takeCensus({ tree, roots, ledger, active, planner, store, time, absentees }: Realm): Census {
  tree.flush()
  const tally = { ...tree.tally }
  const { live, peakLive, folds, unfolds } = ledger
  let { born } = ledger
  let initial = 0
  let pinned = 0
  for (const root of roots.resident) {
    addTally(tally, root.tally)
    initial += root.size
    born += refillsOf(root, time.now)
  }
  let folded = tally.stored
  for (const { roster, live, isInside, pinnedLeaves } of active) {
    if (!isInside) pinned += pinnedLeaves
    for (let slot = 0; live > 0 && roster && slot < roster.entities.length; slot++) {
      if (roster.entities[slot] !== 0 && roster.isStored(slot)) folded--
    }
  }
  const total = initial - tally.emptied + tally.stragglers
  // A straggler whose root has been removed is new to the resident world.
  born = Math.max(born, total - initial)
  return {
    total,
    initial,
    born,
    retired: initial + born - total,
    implicit: total - live - folded - tally.dead,
    live,
    folded,
    dead: tally.dead,
    denied: planner.denied,
    pinned,
    peakLive,
    folds,
    unfolds,
    mementoBytes: store.bytes + absentees.bytes,
    pagedBytes: absentees.bytes,
  }
}

export function* listReferences({ roots, tree, store }: Realm, withRemoved: boolean): Iterable<Reference> {
  tree.flush()
  const removed = withRemoved ? roots.all.filter((root) => !root.isResident && root.hasMementos) : []
  const listed = new Set([...roots.resident, ...removed])
  for (const root of listed) {
    for (let index = 0; index < root.size; index++) {
      const group = root.refill ? tree.holderAt(root, index) : null
      yield root.referenceTo(index, group ? group.rosterNow().epochs[index - group.first] : 0)
    }
  }
  tree.flush()
  for (const { key } of tree.tally.stragglers > 0 ? store.all() : []) {
    const node = tree.nodeAt(key)
    if (node instanceof Straggler && (node.birthplace.part >= 0 || !listed.has(node.birthplace.root)))
      yield node.referenceAt()
  }
}
