// Reads a population's section without changing the population. Records stay as bytes unless their kinds have changed.
import { FarfieldError, openSaved, type SavedValue } from '@farfield/base'
import { MOST_EPOCHS } from '../address/epochs'
import { kindOf } from '../address/root'
import { Spans } from '../address/spans'
import type { Core } from '../core'
import type { Tether } from '../live/tethers'
import { LONG_AGO } from '../membership/things'
import { NOTES } from '../motion/placement'
import { readTuning } from '../observer/tuning'
import { ByteReader } from '../record/bytes'
import { readChanges } from '../record/record'
import { Store } from '../record/store'
import { findComponent } from '../stored/catalogue'
import type { GameUpgrade } from '../stored/migration'
import { type Reading, textsOf } from '../stored/schema'
import { checkWorld } from '../stored/shapes'
import { readEntries, type SchemaOf, schemasOf, storeOf } from '../stored/transcode'
import { countIn, readEffects, readLedger, readPagedTotals, readRoots } from './read-shared'
import { readVersion1 } from './read-version-1'
import type { Inside, SavedLeaf, State } from './state'

function readLive(saved: SavedValue, { roots }: Reading, schemaOf: SchemaOf, store: Store): SavedLeaf[] {
  const references = saved.get('references').column(Float64Array)
  const count = references.length
  const [entities, ends] = ['entities', 'ends'].map((key) => saved.get(key).column(Uint32Array, count))
  const [dwells, folds] = ['dwells', 'folds'].map((key) => saved.get(key).column(Float64Array, count))
  const notes = saved.get('notes').column(Float64Array, NOTES * count)
  const values = saved.get('values').column(Uint8Array)
  if (!notes.every((value, i) => Number.isFinite(value) || (i % NOTES > 2 && i % NOTES !== 6)))
    saved.get('notes').refuse('finite places and times')
  if (dwells.some(Number.isNaN) || folds.some(Number.isNaN)) saved.refuse('leaves whose times are numbers')
  return Array.from(references, (reference, i) => {
    const origin = roots.originOf(reference)
    const schema = schemaOf(kindOf(origin))
    const start = ends[i - 1] ?? 0
    if (ends[i] < start || ends[i] > values.length) saved.get('ends').refuse('rising places in values')
    const own = readChanges(new ByteReader().open(values, start, ends[i]), schema.cells)
    // An untouched leaf follows the generator, whether it is live or not.
    const isOwn =
      own !== null ||
      store.read(roots.referenceAt(origin.part < 0 && !origin.root.isCreated ? { ...origin, epoch: 0 } : origin)) !==
        null
    const changes = isOwn ? schema.convert(own, origin) : null
    return {
      reference,
      entity: entities[i],
      dwellsUntil: dwells[i],
      foldsAt: folds[i],
      changes,
      notes: notes.subarray(NOTES * i, NOTES * (i + 1)),
    }
  })
}

function readTethers({ terms }: Core, saved: SavedValue, reading: Reading, referenceIn: (saved: SavedValue) => number) {
  const tethers: [number, Tether][] = []
  const lostRelations = new Set<string>()
  for (const entry of saved.list()) {
    const [target, subject, name] = entry.list(3)
    const source = name.value === null ? null : reading.findComponent(reading.upgrade.nameOf(name.text()))
    const relation = source && 'term' in source && terms.isRelation(source.term) ? source.term : null
    if (name.value !== null && !relation) lostRelations.add(name.text())
    else tethers.push([referenceIn(target), { subject: subject.integer(1, Number.MAX_SAFE_INTEGER), relation }])
  }
  return { tethers, lostRelations: [...lostRelations] }
}

function readVersion2(inside: Inside, data: SavedValue, reading: Reading): State {
  const { core, pager } = inside
  const { roots, upgrade } = reading
  const { layoutOf } = core.records
  const kinds = data.get('kinds')
  const resident = readRoots(inside, roots, data.get('roots'))
  const schemaOf = schemasOf(kinds, layoutOf, reading)
  const referenceIn = (saved: SavedValue): number => roots.referenceAt(roots.originOf(saved.number(0)))
  const pairsIn = (key: string, read: (value: SavedValue) => number) =>
    data
      .get(key)
      .list()
      .map((pair) => pair.list(2))
      .map(([reference, value]) => [referenceIn(reference), read(value)] as const)

  if (!Array.isArray(data.get('records').value))
    throw new FarfieldError('This save keeps its records in a slot. Load it with loadFrom.')
  const saved = new Store()
  for (const run of data.get('records').list()) saved.addRun(run.column(Uint8Array))
  const isVerbatim = [...roots.kinds.values()].every((kind) => !kinds.has(kind.name) || schemaOf(kind).isCurrent)
  const store = isVerbatim ? saved : storeOf(readEntries(saved, roots, reading, schemaOf, layoutOf), roots, layoutOf)
  if (data.has('living') && !core.roots.tender)
    throw new FarfieldError('This save is of a living world. Call createLiving before you load it.')
  const tuning = data.get('tuning')
  const paged = data.get('paged')
  return {
    ...{ roots, resident, store, isVerbatim },
    budget: countIn(data.get('budget')),
    tuning: readTuning({
      ...inside.firstTuning,
      ...Object.fromEntries(tuning.keys().map((key) => [key, tuning.get(key).number()])),
    }),
    ledger: readLedger(inside, data, upgrade, (kind) => kind.get('alone').value),
    plannedAt: data.get('plannedAt').number(0),
    effects: readEffects(inside, roots, data.get('effects'), referenceIn),
    live: readLive(data.get('live'), reading, schemaOf, store),
    transient: (kind) => textsOf(kinds.get(kind).get('transient')),
    pins: pairsIn('pins', (count) => count.integer(1, 0xffffffff)),
    resting: pairsIn('resting', (until) => until.number()),
    ...(data.has('tethers') && readTethers(core, data.get('tethers'), reading, referenceIn)),
    inMind: data
      .get('inMind')
      .list()
      .map((entry) => {
        const [reference, isWatched, until, epochs] = entry.list(4)
        return {
          reference: referenceIn(reference),
          isWatched: isWatched.flag(),
          watchedUntil: until.number(undefined, LONG_AGO),
          epochs: epochs.value === null ? null : epochs.list().map((epoch) => epoch.integer(0, MOST_EPOCHS - 1)),
        }
      }),
    observers: data.get('observers'),
    living: {
      saved: data.has('living') ? data.get('living') : null,
      conversionOf: (kind) =>
        kinds.has(kind.name)
          ? {
              isCurrent: schemaOf(kind).isCurrent,
              convert: (values, group) => schemaOf(kind).convert(values, roots.decode(group)),
            }
          : null,
    },
    paged: pager && {
      ...readPagedTotals(paged),
      effects: readEffects(inside, roots, paged.get('effects'), referenceIn),
      awaited: paged.get('awaited').list().map(referenceIn),
    },
  }
}

/** With `keepsReferences`, those that the game has been given since the save was made stay right too. */
export function readPopulation(inside: Inside, saved: unknown, upgrade: GameUpgrade, keepsReferences: boolean): State {
  const { core, pager } = inside
  const data = openSaved(saved, 'population', 2)
  checkWorld(core.roots, pager?.grid.name ?? null, data)
  const isFirst = data.get('version').value === 1
  const own = isFirst ? null : Spans.load(data.get('spans'))
  const roots = core.roots.withSpans(
    own && !(keepsReferences && core.roots.spans.extends(own)) ? own : core.roots.spans.copy(),
  )
  const reading = { roots, upgrade, findComponent: (name: string) => findComponent(core, name) }
  return isFirst ? readVersion1(inside, data, reading) : readVersion2(inside, data, reading)
}
