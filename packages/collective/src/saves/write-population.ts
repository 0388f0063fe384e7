// docs/formats.md gives the layout.
import { finiteOrNull, type SavedData } from '@farfield/base'
import type { Sent } from '../changes/effects'
import type { Core } from '../core'
import { isCollective } from '../definitions/collective'
import { componentOf } from '../live/columns'
import { GroupNode } from '../membership/things'
import { NOTES } from '../motion/placement'
import type { Tuning } from '../observer/tuning'
import { ByteWriter } from '../record/bytes'
import { COUNTS } from '../record/ledger'
import { writeChanges } from '../record/record'
import { checkCatalogue } from '../stored/catalogue'
import { saveLayout } from '../stored/schema'
import { saveWorldShape } from '../stored/shapes'
import { settleEndedLinks } from './saved-links'
import { saveObserver } from './saved-observers'
import type { Inside } from './state'

function saveLive(core: Core): SavedData {
  const { leaves, columns, placement } = core
  const { live } = leaves
  const writer = new ByteWriter()
  const [references, dwells, folds] = [0, 1, 2].map(() => new Float64Array(live.length))
  const ends = new Uint32Array(live.length)
  const notes = new Float64Array(NOTES * live.length)
  for (let row = 0; row < live.length; row++) {
    const member = live[row]
    const { layout, generated, entity } = member
    const changes = layout.changesOf(columns.read(member), generated)
    if (changes) writeChanges(writer, changes, layout.cells)
    if (layout.links.length > 0) settleEndedLinks(core, member)
    placement.saveNotes(entity, notes, NOTES * row)
    references[row] = member.reference
    dwells[row] = member.dwellsUntil
    folds[row] = member.foldsAt
    ends[row] = writer.length
  }
  const entities = leaves.entities.slice(0, live.length)
  return { references, entities, dwells, folds, notes, ends, values: writer.bytes.slice(0, writer.length) }
}

const saveSent = ({ reference, effect, data }: Sent): SavedData => [reference, effect.name, data as SavedData]

function savePaged({ pager, forgetting }: Inside): Record<string, SavedData> {
  if (!pager) return {}
  const { resets, bytes, hash, all } = pager.absentees
  const [effects, awaited] = [
    all.flatMap((waiting) => waiting.effects.map(saveSent)),
    all.flatMap((waiting) => waiting.awaited),
  ]
  return { paged: { resets, bytes, hash, hasOverdue: forgetting.hasOverdue, effects, awaited } }
}

/** `saveRecords` gives the records as runs, or says where those are. With `isChecked`, it refuses what could not be loaded. */
export function writePopulation(inside: Inside, saveRecords: () => SavedData, isChecked: boolean): SavedData {
  const { core, pager, effects, settings, firstTuning } = inside
  const { roots, ledger, records, leaves, members, watch, observers, planner, tuning } = core
  // First, since it catches up, which changes the ledger.
  const tended: Record<string, SavedData> = roots.tender ? { living: roots.tender.save() } : {}
  const live = saveLive(core)
  if (isChecked) checkCatalogue(core)
  const tethers = core.tethers.save(core.catalogue, isChecked)
  const others = [...roots.all]
    .filter((root) => !root.isResident && root.size !== root.fullSize)
    .sort((a, b) => (a.key < b.key ? -1 : 1))
  const kinds = [...roots.kinds.values()].map((kind) => [
    kind.name,
    {
      ...saveLayout(records.layoutOf(kind)),
      transient: isCollective(kind) ? [] : kind.transient.map((part) => componentOf(part).name),
    },
  ])
  const inMind = watch.inMind.filter((thing) => thing instanceof GroupNode || members.find(thing.reference) === thing)
  const saved = {
    format: 'population',
    version: 2,
    ...saveWorldShape(roots, pager?.grid.name ?? null),
    budget: settings.budget,
    tuning: Object.fromEntries(
      Object.entries(tuning).filter(([key, value]) => value !== firstTuning[key as keyof Tuning]),
    ),
    ...Object.fromEntries(COUNTS.map((name) => [name, ledger[name]])),
    ledger: Object.fromEntries(ledger.copy().accounts),
    kinds: Object.fromEntries(kinds),
    roots: [...roots.resident, ...others].map(({ key, size, isResident }) => ({ key, size, isResident })),
    records: saveRecords(),
    effects: effects.waiting.map(saveSent),
    plannedAt: planner.now,
    live,
    pins: [...leaves.pinned].map(({ reference, pins }) => [reference, pins]),
    resting: [...members.resting].filter(([, until]) => until > planner.now).sort(([a], [b]) => a - b),
    inMind: inMind
      .sort((a, b) => a.reference - b.reference)
      .map((thing) => [
        thing.reference,
        thing.isWatched,
        finiteOrNull(thing.watchedUntil),
        thing instanceof GroupNode && thing.isWatched && thing.kind.refill
          ? [...(members.rosterOf(thing).epochs as Uint32Array)]
          : null,
      ]),
    observers: Object.fromEntries(
      observers.followViews().map((observer) => [observer.name, saveObserver(core, observer)]),
    ),
    ...savePaged(inside),
    ...tended,
    ...(tethers.length > 0 && { tethers }),
  }
  // Last, since finding a leaf may have added to it.
  return { ...saved, spans: roots.spans.save() }
}
