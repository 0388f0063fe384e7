// The bitecs components that no population keeps, which go into the world's section. docs/formats.md gives the layout.
import { FarfieldError, type SavedData, SavedValue, type Upgrade } from '@farfield/base'
import { type Plain, storageOf, type World } from '@farfield/soa'
import { type Terms, termsOf } from '@farfield/soa/internal'
import { ByteReader, ByteWriter, type Value } from '../record/bytes'
import { Cell } from '../record/cell'
import { cannotKeep, cellsOfPlain } from '../record/pieces'
import { fitStored, textsOf } from '../stored/schema'

function cellsOf(terms: Terms, source: Plain): Cell[] {
  return cellsOfPlain(source, terms.isRelation(source.term)).map(
    ({ keys, ...rest }, i) =>
      new Cell(i, { ...rest, component: source.name, field: keys.join('.'), path: [source.name, ...keys] }),
  )
}

function readColumn({ column, initial, name }: Cell, entity: number): Value {
  const value = column[entity] ?? initial
  if (['number', 'string', 'boolean', 'bigint'].includes(typeof value)) return value
  throw cannotKeep(`The column ${name}`, 'it holds objects')
}

/** bitecs may leave a relation in place when its target goes, as it does a prefab's. */
const targetsOf = (terms: Terms, entity: number, relation: object): number[] =>
  terms.targetsOf(entity, relation).filter((target) => terms.on(target))

/** Returns a function that gives an entity a term back. The values stay in the game's own arrays meanwhile. */
export function rememberPlain(terms: Terms, entity: number, term: object): () => void {
  const keys = terms.isRelation(term) ? targetsOf(terms, entity, term).map((id) => terms.pairOf(term, id)) : [term]
  return () => {
    for (const key of keys) terms.add(entity, key)
  }
}

/** `omits` picks what a population saves. */
export function savePlain(
  world: World,
  sources: readonly Plain[],
  omits: (entity: number, term: object) => boolean,
): SavedData {
  const terms = termsOf(world)
  const alive = [...Array(sources.length > 0 ? storageOf(world).usedRows : 0).keys()].filter((entity) =>
    terms.on(entity),
  )
  const saved = sources
    .filter(({ mayBeLost }) => !mayBeLost)
    .map((source) => {
      const { name, term } = source
      const isRelation = terms.isRelation(term)
      const has = (entity: number) =>
        isRelation ? targetsOf(terms, entity, term).length > 0 : terms.on(entity).has(term)
      const entities = Uint32Array.from(alive.filter((entity) => !omits(entity, term) && has(entity)))
      const cells = entities.length > 0 ? cellsOf(terms, source) : []
      const writer = new ByteWriter()
      for (const entity of entities)
        for (const cell of cells)
          writer.value(0, isRelation ? targetsOf(terms, entity, term) : readColumn(cell, entity))
      return [name, { entities, fields: cells.map(({ field }) => field), values: writer.bytes.slice(0, writer.length) }]
    })
  return Object.fromEntries(saved)
}

/** Each entity's values by cell. Those of a field that is newer than the save are as they start. */
function readRows(saved: SavedValue, name: string, source: Plain, cells: readonly Cell[], upgrade: Upgrade) {
  const fields = textsOf(saved.get('fields'))
  const bytes = saved.get('values').column(Uint8Array)
  const reader = new ByteReader().open(bytes, 0, bytes.length)
  const given = new Set<string>()
  const rows = Array.from(saved.get('entities').column(Uint32Array), (entity) => {
    const values: Record<string, unknown> = {}
    for (const field of fields) {
      reader.key()
      values[field] = reader.value()
    }
    if (upgrade.affects(name)) upgrade.apply(name, values)
    for (const field in values) given.add(field)
    return { entity, values: cells.map((cell) => fitStored(cell, values[cell.field] ?? cell.initial)) }
  })
  const own = cells.map(({ field }) => field)
  const missing = (from: Iterable<string>, others: readonly string[]): string[] =>
    [...from].filter((field) => !others.includes(field)).map((field) => `${source.name}.${field}`)
  upgrade.drop(missing(given, own), missing(own, [...given]))
  return rows
}

/** Checks what a world's section has of them, and returns the function that attaches it once the entities are back. */
export function readPlain(
  world: World,
  sources: readonly Plain[],
  section: unknown,
  upgrade: Upgrade,
  lostElsewhere: readonly string[],
): () => void {
  const data = new SavedValue(section, 'world')
  const terms = termsOf(world)
  const saved = data.has('plain') ? data.get('plain') : new SavedValue({}, 'world')
  const sourceOf = (name: string) => sources.find((each) => each.name === upgrade.nameOf(name))
  const used = saved.keys().filter((name) => saved.get(name).get('entities').column(Uint32Array).length > 0)
  const known = saved.keys().map(sourceOf)
  upgrade.drop(
    [...new Set([...used.filter((name) => !sourceOf(name)), ...lostElsewhere])],
    sources.filter((each) => !known.includes(each) && !each.mayBeLost).map(({ name }) => name),
  )
  const parts = used.flatMap((name) => {
    const source = sourceOf(name)
    const cells = source && cellsOf(terms, source)
    return cells ? [{ source, cells, rows: readRows(saved.get(name), name, source, cells, upgrade) }] : []
  })

  function checkAlive(entity: number, { name }: Plain): number {
    if (terms.on(entity)) return entity
    throw new FarfieldError(`The saved ${name} names entity ${entity}, which the saved world lacks.`)
  }

  function attach(source: Plain, cells: readonly Cell[], entity: number, values: readonly Value[]): void {
    const { term } = source
    if (terms.isRelation(term)) {
      for (const target of values[0] as number[]) terms.add(entity, terms.pairOf(term, checkAlive(target, source)))
      return
    }
    terms.add(entity, term)
    for (const { column, index } of cells) column[entity] = values[index]
  }

  return () => {
    for (const { source, cells, rows } of parts)
      for (const { entity, values } of rows) attach(source, cells, checkAlive(entity, source), values)
  }
}
