// One chunk's records as bytes. docs/formats.md gives the layout.
import { FarfieldError, openSaved } from '@farfield/base'
import { kindOf } from '../address/root'
import { Spans } from '../address/spans'
import type { Core } from '../core'
import { hashRecord } from '../queries/state-hash'
import { ByteWriter } from '../record/bytes'
import { ELSEWHERE, writeRecord } from '../record/record'
import { KEY_BYTES } from '../record/records'
import { Store } from '../record/store'
import { findComponent } from '../stored/catalogue'
import { pack, unpack } from '../stored/container'
import { upgradeBy } from '../stored/migration'
import { saveLayout } from '../stored/schema'
import { checkWorld, saveWorldShape } from '../stored/shapes'
import { type Entry, moveOrigin, readEntries, schemasOf, storeOf, translate } from '../stored/transcode'
import { Version1 } from '../stored/version-1'
import type { ChunkGrid } from './grid'

export interface Totals {
  /** Of the records as they were written, which a migration may have changed since. */
  readonly bytes: number
  readonly hash: number
}

function totalsOf(core: Core, entries: readonly Entry[]): Totals {
  const writer = new ByteWriter()
  let [keys, hash] = [0, 0]
  for (const [origin, record] of entries) {
    if (record.fate === ELSEWHERE) continue
    writeRecord(writer, record, core.records.layoutOf(kindOf(origin)).cells)
    keys += KEY_BYTES
    hash = (hash + hashRecord(core, origin, record)) >>> 0
  }
  return { bytes: keys + writer.length, hash }
}

export function writePage(
  core: Core,
  grid: ChunkGrid,
  at: readonly number[],
  resets: number,
  entries: readonly Entry[],
): Totals & { page: Uint8Array } {
  const { roots } = core
  const { layoutOf } = core.records
  const own = roots.withSpans(new Spans())
  const moved = entries.map(
    ([origin, record]): Entry => [
      moveOrigin(origin, own),
      translate(record, layoutOf(kindOf(origin)).cells, roots, own),
    ],
  )
  const records = storeOf(moved, own, layoutOf).toRun()
  const kinds = new Set(entries.map(([origin]) => kindOf(origin)))
  const totals = totalsOf(core, entries)
  const chunk = {
    ...{ format: 'chunk', version: 2, at, resets, ...totals },
    ...saveWorldShape(roots, grid.name),
    kinds: Object.fromEntries([...kinds].map((kind) => [kind.name, saveLayout(layoutOf(kind))])),
    spans: own.spans.save(),
    records,
  }
  return { ...totals, page: pack(grid.migrations.length + 1, { chunk }) }
}

/** Brings the page's records up to date with the game, which it doesn't change. Null if a reset has made them void. */
export function readPage(
  core: Core,
  grid: ChunkGrid,
  at: readonly number[],
  resets: number,
  page: Uint8Array,
): (Totals & { entries: Entry[] }) | null {
  if (!(page instanceof Uint8Array)) throw new FarfieldError('It must be a Uint8Array.')
  const { roots } = core
  const { layoutOf } = core.records
  const { migrations } = grid
  const { version, sections } = unpack(page, page.length)
  if (version > migrations.length + 1)
    throw new FarfieldError(`It is from version ${version} of the game, but this is version ${migrations.length + 1}.`)
  const data = openSaved(sections.chunk, 'chunk', 2)
  if (String(data.get('at').value) !== String(at)) data.get('at').refuse(`[${at}]`)
  checkWorld(roots, grid.name, data)
  if (data.get('resets').integer(0, resets) < resets) return null
  const totals = {
    bytes: data.get('bytes').integer(0, Number.MAX_SAFE_INTEGER),
    hash: data.get('hash').integer(0, 0xffffffff),
  }
  const reading = {
    roots,
    upgrade: upgradeBy(migrations.slice(version - 1)),
    findComponent: (name: string) => findComponent(core, name),
  }
  if (data.get('version').value === 1)
    return { ...totals, entries: new Version1(data.get('kinds'), layoutOf, reading).readStore(data.get('store').value) }
  const store = new Store()
  store.addRun(data.get('records').column(Uint8Array))
  const own = roots.withSpans(Spans.load(data.get('spans')))
  return {
    ...totals,
    entries: readEntries(store, own, reading, schemasOf(data.get('kinds'), layoutOf, reading), layoutOf),
  }
}
