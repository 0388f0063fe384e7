// One chunk's mementos as bytes. docs/formats.md gives the layout.
import { FarfieldError, openSaved } from '@farfield/base'
import { createMementoStore, type StoredMemento } from '@farfield/memento'
import type { Leaf } from '../leaf'
import type { Realm } from '../realm'
import { pack, unpack } from '../saves/container'
import { saveSchema, schemasOf } from '../saves/kept-schema'
import { upgradeBy } from '../saves/migration'
import { readMementos } from '../saves/saved-mementos'
import { checkWorld, saveWorldShape } from '../saves/saved-shapes'
import { hashMementos } from '../state-hash'
import type { ChunkGrid } from './grid'

export interface PageContents {
  readonly mementos: readonly StoredMemento[]
  /** Of the mementos as they were written, which a migration may have changed since. */
  readonly bytes: number
  readonly hash: number
}

export function writePage(
  realm: Realm,
  at: readonly number[],
  mementos: readonly StoredMemento[],
  kinds: ReadonlySet<Leaf>,
): PageContents & { page: Uint8Array } {
  const store = createMementoStore()
  for (const memento of mementos) store.set(memento)
  const totals = { bytes: store.bytes, hash: hashMementos(mementos) }
  const chunk = {
    format: 'chunk',
    version: 1,
    at,
    resets: realm.absentees.resets,
    ...totals,
    ...saveWorldShape(realm),
    kinds: Object.fromEntries([...kinds].map((leaf) => [leaf.name, saveSchema(leaf)])),
    store: store.save(),
  }
  return { mementos, ...totals, page: pack((realm.roots.chunks as ChunkGrid).migrations.length + 1, { chunk }) }
}

/** Brings the page's mementos up to date with the game, which it doesn't change. Null if a reset has made them void. */
export function readPage(realm: Realm, at: readonly number[], page: Uint8Array) {
  if (!(page instanceof Uint8Array)) throw new FarfieldError('It must be a Uint8Array.')
  const { migrations } = realm.roots.chunks as ChunkGrid
  const { version, sections } = unpack(page, page.length)
  if (version > migrations.length + 1)
    throw new FarfieldError(`It is from version ${version} of the game, but this is version ${migrations.length + 1}.`)
  const data = openSaved(sections.chunk, 'chunk', 1)
  if (String(data.get('at').value) !== String(at)) data.get('at').refuse(`[${at}]`)
  checkWorld(realm, data)
  if (data.get('resets').integer(0, realm.absentees.resets) < realm.absentees.resets) return null
  const schemaOf = schemasOf(data.get('kinds'), upgradeBy(migrations.slice(version - 1)))
  return {
    schemaOf,
    mementos: readMementos(realm, data.get('store').value, schemaOf),
    bytes: data.get('bytes').integer(0, Number.MAX_SAFE_INTEGER),
    hash: data.get('hash').integer(0, 0xffffffff),
  }
}
