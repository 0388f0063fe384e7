// Records under one table of references, as records under another. A page has a table of its own, so it can be read anywhere.
import { FarfieldError, type SavedValue } from '@farfield/base'
import { MOST_EPOCHS } from '../address/epochs'
import { hasSlot, kindOf, nameOf, type Origin } from '../address/root'
import type { Roots } from '../address/roots'
import { GROUP } from '../address/spans'
import type { Kind } from '../definitions/collective'
import { isCourse, isFree, PLACE, ROUTE } from '../motion/course'
import { ByteWriter } from '../record/bytes'
import type { Layout } from '../record/layout'
import { type Changes, DEAD, HOME, NOBODY, PRESENT, readRecord, type Stored, writeRecord } from '../record/record'
import { Store } from '../record/store'
import { isLinkType, type Reading, readLayout, type SavedLayout, Schema } from './schema'

export type Entry = readonly [Origin, Stored]

export type SchemaOf = (kind: Kind) => Schema

/** Reads each kind's layout when it is first needed, since a save need have only the kinds that it uses. */
export function schemasOf(
  kinds: SavedValue,
  layoutOf: (kind: Kind) => Layout,
  reading: Reading,
  read: (saved: SavedValue) => SavedLayout = readLayout,
): SchemaOf {
  const schemas = new Map<Kind, Schema>()
  return (kind) => {
    if (!schemas.has(kind)) schemas.set(kind, new Schema(layoutOf(kind), read(kinds.get(kind.name)), reading))
    return schemas.get(kind) as Schema
  }
}

export const moveOrigin = ({ root, index, epoch, part }: Origin, to: Roots): Origin => ({
  root: to.rootAt(root.name, root.at),
  index,
  epoch,
  part,
})

export function translate(record: Stored, cells: readonly { type: string }[], from: Roots, to: Roots): Stored {
  if (from === to) return record
  const move = (link: number): number => (link < 0 ? link : to.referenceAt(moveOrigin(from.decode(link), to)))
  const changes: Changes | undefined = record.changes?.map((value, i) => {
    if (value === undefined || !isLinkType(cells[i].type)) return value
    return typeof value === 'object' ? value.map(move) : move(value as number)
  })
  return { ...record, parent: move(record.parent), changes: changes ?? null }
}

export function storeOf(entries: Iterable<Entry>, roots: Roots, layoutOf: (kind: Kind) => Layout): Store {
  const [store, writer] = [new Store(), new ByteWriter()]
  for (const [origin, record] of entries) {
    writer.length = 0
    writeRecord(writer, record, layoutOf(kindOf(origin)).cells)
    store.write(
      roots.referenceTo(origin.root, origin.index, hasSlot(origin) ? 0 : origin.epoch, origin.part),
      writer.bytes,
      writer.length,
    )
  }
  return store
}

export const misfit = (origin: Origin): FarfieldError =>
  new FarfieldError(`The record of ${nameOf(origin)} does not fit its address.`)

/** The origin of a record that has been read under a key. It throws unless a thing of that origin could have the record. */
export function checkRecord(key: Origin, record: Stored, roots: Roots): Origin {
  const { fate, epoch, parent, course } = record
  const origin = epoch === key.epoch ? key : { ...key, epoch }
  const { root, part } = origin
  const isEpoch = hasSlot(key)
    ? key.epoch === 0 && (epoch === 0 || (root.hasEpochs && epoch < MOST_EPOCHS))
    : epoch === key.epoch
  const host = parent >= 0 ? roots.originOf(parent) : null
  const hasHome = part === GROUP || hasSlot(origin)
  let fits: unknown = isEpoch && (course === null || isCourse(course)) && !(record.since < 0)
  if (part === GROUP)
    fits &&=
      fate <= DEAD &&
      parent === HOME &&
      (course ? course[0] !== PLACE : !root.isCreated) &&
      !(root.isCreated && fate === DEAD)
  else if (fate !== PRESENT) fits &&= parent === HOME && !course && !record.changes
  else if (!course) fits &&= parent === HOME ? hasHome || part >= 0 : host !== null && host.part !== GROUP
  else if (parent === HOME || parent === NOBODY)
    fits &&= (isFree(course) || course[0] === ROUTE) && (hasHome || parent === NOBODY)
  else fits &&= host?.part === GROUP && !('leaf' in (kindOf(host) as { member: Kind }).member)
  if (!fits) throw misfit(origin)
  return origin
}

/** Refuses values that their cells couldn't hold. */
export function checkChanges(changes: Changes | null, layout: Layout, roots: Roots): void {
  for (let i = 0; changes && i < changes.length; i++) {
    const value = changes[i]
    const cell = layout.cells[i]
    // A column may hold a NaN that the game wrote.
    if (value === undefined || (cell.type === 'number' && !cell.range && typeof value === 'number')) continue
    cell.fit(value)
    if (isLinkType(cell.type)) for (const link of [value as number].flat()) if (link >= 0) roots.originOf(link)
  }
}

/** Every record of a store, as the game's kinds now have them. */
export function readEntries(
  store: Store,
  from: Roots,
  reading: Reading,
  schemaOf: SchemaOf,
  layoutOf: (kind: Kind) => Layout,
): Entry[] {
  const { roots } = reading
  const entries: Entry[] = []
  store.scan(0, Number.POSITIVE_INFINITY, (key, reader) => {
    const moved = roots.originOf(roots.referenceAt(moveOrigin(from.decode(key), roots)))
    const kind = kindOf(moved)
    const schema = schemaOf(kind)
    const record = translate(readRecord(reader, schema.cells), schema.cells, from, roots)
    const origin = checkRecord(moved, record, roots)
    const isLiving = record.fate === PRESENT && (origin.part !== GROUP || record.changes !== null)
    const changes = isLiving ? schema.convert(record.changes, origin) : null
    checkChanges(changes, layoutOf(kind), roots)
    entries.push([origin, { ...record, changes }])
  })
  return entries
}
