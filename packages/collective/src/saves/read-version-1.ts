import type { SavedValue } from '@farfield/base'
import { MOST_EPOCHS } from '../address/epochs'
import { hasSlot, type Origin } from '../address/root'
import { GROUP, LEAF } from '../address/spans'
import type { Collective } from '../definitions/collective'
import { LONG_AGO, NEVER } from '../membership/things'
import { Hold } from '../observer/observer'
import { enterSurplus } from '../paging/surplus'
import { createRecord, ELSEWHERE } from '../record/record'
import type { Reading } from '../stored/schema'
import { type Entry, storeOf } from '../stored/transcode'
import { FATES, Version1 } from '../stored/version-1'
import { countIn, readEffects, readLedger, readPagedTotals, readRoots } from './read-shared'
import type { Inside, SavedLeaf, SavedWatch, State } from './state'

/** What stayed in memory about leaves in pages is records now. */
function readAbsentees({ roots }: Reading, paged: SavedValue): Entry[] {
  const entryOf = (origin: Origin, fate: number): Entry => [origin, createRecord(fate, origin.epoch)]
  const marks = paged
    .get('marks')
    .list()
    .map((entry) => {
      const [key, name] = entry.list(2)
      const fate = Object.hasOwn(FATES, name.text())
        ? FATES[name.text() as keyof typeof FATES]
        : name.refuse('dead, away or retired')
      return entryOf(roots.originAt(key.text()), fate)
    })
  const entries = [
    ...marks,
    ...paged
      .get('orphans')
      .list()
      .map((key) => entryOf(roots.originAt(key.text()), ELSEWHERE)),
  ]
  for (const name of paged.get('created').keys()) {
    const bits = paged.get('created').get(name).column(Uint8Array)
    const root = roots.rootAt(name, [])
    for (let index = 0; index < Math.min(8 * bits.length, root.size); index++)
      if (bits[index >> 3] & (1 << (index & 7))) entries.push(entryOf({ root, index, epoch: 0, part: LEAF }, ELSEWHERE))
  }
  return entries
}

export function readVersion1(inside: Inside, data: SavedValue, reading: Reading): State {
  const { core, pager } = inside
  const { roots, upgrade } = reading
  const { layoutOf } = core.records
  const referenceIn = (key: SavedValue) => roots.referenceAt(roots.originAt(key.text()))
  const resident = readRoots(inside, roots, data.get('roots'))
  const reader = new Version1(data.get('kinds'), layoutOf, reading)
  const entries = reader.readStore(data.get('store').value)
  const stored = new Set(entries.map(([origin]) => roots.referenceAt(origin)))
  const absent = pager
    ? readAbsentees(reading, data.get('paged')).filter(([origin]) => !stored.has(roots.referenceAt(origin)))
    : []
  const epochOf = new Map(
    entries
      .filter(([origin]) => hasSlot(origin))
      .map(([origin]) => [roots.referenceAt({ ...origin, epoch: 0 }), origin.epoch]),
  )
  const [live, inMind]: [SavedLeaf[], SavedWatch[]] = [[], []]
  const [pins, resting]: [number, number][][] = [[], []]
  const wanted: number[] = []

  for (const node of data.get('active').list()) {
    const own = roots.originAt(node.get('key').text())
    const { root } = own
    const count = own.part === GROUP ? (root.kinds.at(-1) as Collective).count : 1
    const first = own.part === GROUP ? (own.index - root.levels[root.kinds.length - 1]) * count : own.index
    if (first < 0) node.get('key').refuse('that of a leaf, or of a collective of leaves')
    const epochs = node
      .get('epochs')
      .list()
      .map((epoch) => epoch.integer(0, MOST_EPOCHS - 1))
    function originIn(slot: number): Origin {
      const seat = { root, index: first + slot, epoch: 0, part: LEAF }
      return own.part === GROUP
        ? { ...seat, epoch: epochOf.get(roots.referenceAt(seat)) ?? (root.refill ? (epochs[slot] ?? 0) : 0) }
        : own
    }
    const referenceTo = (slot: SavedValue) => roots.referenceAt(originIn(slot.integer(0, count - 1)))
    const isWatched = node.get('isWatched').flag()
    const watchedUntil = node.get('watchedUntil').number(undefined, LONG_AGO)
    inMind.push({
      reference: roots.referenceAt(own),
      isWatched,
      watchedUntil,
      epochs: isWatched && epochs.length > 0 ? epochs : null,
    })
    for (const [slot, times] of node
      .get('pins')
      .list()
      .map((pin) => pin.list(2)))
      pins.push([referenceTo(slot), times.integer(1, 0xffffffff)])
    const liveSlots = new Set<unknown>()
    for (const [slot, entity, dwell, fold, values] of node
      .get('live')
      .list()
      .map((leaf) => leaf.list(5))) {
      const reference = referenceTo(slot)
      const foldsAt = fold.number(undefined, NEVER)
      // An untouched leaf follows the generator, whether it is live or not.
      const isOwn = values.keys().length > 0 || stored.has(reference)
      const changes = isOwn ? reader.convert(roots.originOf(reference), values.value as Record<string, unknown>) : null
      live.push({ reference, entity: countIn(entity), dwellsUntil: dwell.number(), foldsAt, changes, notes: null })
      liveSlots.add(slot.value)
      if (node.get('isWanted').flag() && foldsAt === NEVER) wanted.push(reference)
    }
    const until = node.get('staysFoldedUntil').number(undefined, LONG_AGO)
    for (let slot = 0; until > LONG_AGO && slot < count && first + slot < root.size; slot++)
      if (!liveSlots.has(slot)) resting.push([roots.referenceAt(originIn(slot)), until])
  }

  const paged = data.get('paged')
  return {
    ...{ roots, resident, live, pins, resting, inMind },
    store: storeOf([...absent, ...entries], roots, layoutOf),
    isVerbatim: false,
    budget: countIn(data.get('budget')),
    tuning: { ...core.tuning },
    ledger: readLedger(inside, data, upgrade, (kind) => kind.get('component').value),
    plannedAt: null,
    effects: readEffects(inside, roots, data.get('effects'), referenceIn),
    transient: () => [],
    observers: null,
    paged: pager && {
      ...readPagedTotals(paged),
      effects: readEffects(inside, roots, paged.get('effects'), referenceIn),
      awaited: paged.has('awaited') ? paged.get('awaited').list().map(referenceIn) : [],
    },
    finish() {
      // Its ledger counted these as in pages already.
      for (const entry of absent)
        if (hasSlot(entry[0])) enterSurplus(core, [core.roots.decode(roots.referenceAt(entry[0])), entry[1]], 'in')
      // It didn't say which view wanted a leaf. Each holds them all, and lets go of those that it doesn't want.
      for (const observer of core.observers.all)
        for (const member of wanted.flatMap((reference) => core.members.find(reference) ?? []))
          observer.take(new Hold(observer, member, 1))
    },
  }
}
