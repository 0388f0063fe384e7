// One component's values for some rows, under the names of its fields.
import {
  type Column,
  type ColumnType,
  FarfieldError,
  type SavedData,
  type SavedValue,
  type Upgrade,
} from '@farfield/base'
import type { Component } from './component'
import type { EnumField, Field } from './field'
import { columnsOf, intern, stringOf, type WorldOrTable } from './storage'

/** The options for saving and loading a world or a table. */
export interface SavingOptions {
  /** Turns the references in `field.reference()` columns into addresses and back. A population fits, once loaded. */
  addresses?: { textOf(reference: number): string; referenceTo(text: string): number }
  /** Says what became of components and fields that have changed since the save was made. */
  upgrade?: Upgrade
}

type Value = number | bigint | string

/** A column of its own for each part of a vector, named as in `offset.x`. */
function flatten(component: Component): { name: string; key: string; part?: string; field: Field }[] {
  return Object.entries(component.fields).flatMap(([key, field]) =>
    field.coordinates
      ? field.coordinates.map((part) => ({ name: `${key}.${part}`, key, part, field }))
      : [{ name: key, key, field }],
  )
}

export const columnNamesOf = (component: Component): string[] => flatten(component).map(({ name }) => name)

function columnOf(owner: WorldOrTable, component: Component, key: string, part?: string): Column {
  const column = (columnsOf(owner, component) as Record<string, Column>)[key]
  return part ? (column as unknown as Record<string, Column>)[part] : column
}

function addressesIn({ addresses }: SavingOptions, name: string): NonNullable<SavingOptions['addresses']> {
  if (!addresses)
    throw new FarfieldError(`${name} holds references, so saving and loading it needs exactly one population.`)
  return addresses
}

const create = (type: ColumnType<Column>, length: number): Column =>
  new type(new ArrayBuffer(length * type.BYTES_PER_ELEMENT), 0, length)

export function saveColumns(
  owner: WorldOrTable,
  component: Component,
  rows: ArrayLike<number>,
  options: SavingOptions,
): SavedData {
  const columns = flatten(component).map(({ name, key, part, field }): [string, SavedData] => {
    const column = columnOf(owner, component, key, part)
    const values = create(field.type, rows.length)
    for (let i = 0; i < rows.length; i++) values[i] = column[rows[i]]
    if (!field.standsFor) return [name, values]

    function textOf(code: number): string {
      if (field.standsFor === 'string') return stringOf(owner, code)
      if (field.standsFor === 'address')
        return code < 0 ? '' : addressesIn(options, `${component.name}.${name}`).textOf(code)
      const option = (field as EnumField<string>).options[code]
      if (option === undefined)
        throw new FarfieldError(`${component.name}.${name} holds ${code}, which is not one of its options.`)
      return option
    }
    const places = new Map([...new Set(values as Float64Array)].map((code, place) => [code, place]))
    const codes = Uint32Array.from(values as Float64Array, (code) => places.get(code) as number)
    return [name, { texts: [...places.keys()].map(textOf), codes }]
  })
  return Object.fromEntries(columns)
}

function readValues(saved: SavedValue, count: number): ArrayLike<Value> {
  const { value } = saved
  if (ArrayBuffer.isView(value))
    return (value as Column).length === count ? (value as Column) : saved.refuse(`${count} values`)
  const texts = saved
    .get('texts')
    .list()
    .map((text) => text.text())
  const codes = saved.get('codes')
  return Array.from(codes.column(Uint32Array, count), (code) => texts[code] ?? codes.refuse('places in texts'))
}

/** A row lacks a value where its field is newer than the save. */
function upgradeColumns(name: string, columns: Map<string, ArrayLike<unknown>>, count: number, upgrade: Upgrade) {
  const upgraded = new Map<string, unknown[]>()
  for (let row = 0; row < count; row++) {
    const values = Object.fromEntries([...columns].map(([key, column]) => [key, column[row]]))
    upgrade.apply(name, values)
    for (const [key, value] of Object.entries(values)) {
      const column = upgraded.get(key) ?? []
      column[row] = typeof value === 'boolean' ? Number(value) : value
      upgraded.set(key, column)
    }
  }
  return upgraded
}

/** Checks and converts saved values, and returns the function that writes them. Fields with none keep theirs. */
export function readColumns(
  owner: WorldOrTable,
  component: Component,
  saved: { name: string; columns: SavedValue; count: number },
  options: SavingOptions,
): (rows: ArrayLike<number>) => void {
  const { upgrade } = options
  const { count } = saved
  const stored = new Map(saved.columns.keys().map((key) => [key, readValues(saved.columns.get(key), count)]))
  const given = upgrade?.affects(saved.name) ? upgradeColumns(saved.name, stored, count, upgrade) : stored
  if (count > 0) {
    const names = columnNamesOf(component)
    const inFull = (name: string): string => `${component.name}.${name}`
    const gone = [...given.keys()].filter((name) => !names.includes(name))
    upgrade?.drop(gone.map(inFull), names.filter((name) => !given.has(name)).map(inFull))
  }

  const writes = flatten(component).flatMap(({ name, key, part, field }) => {
    const values = given.get(name)
    if (!values) return []
    const where = `${component.name}.${name}`
    const encoded = create(field.type, count)
    const isBig = typeof create(field.type, 1)[0] === 'bigint'
    const isFloat = encoded instanceof Float32Array || encoded instanceof Float64Array

    function codeOf(value: unknown): number | bigint {
      if (typeof value === 'string' && field.standsFor === 'string') return intern(owner, value)
      if (typeof value === 'string' && field.standsFor === 'address')
        return value ? addressesIn(options, where).referenceTo(value) : -1
      if (field.standsFor === 'option') return field.encode(value, `The saved ${where}`)[0] as number
      if (
        !field.standsFor &&
        (typeof value === 'bigint' || (typeof value === 'number' && (isFloat || Number.isInteger(value))))
      ) {
        return isBig ? BigInt(value) : Number(value)
      }
      return refuse(value)
    }
    function refuse(value: unknown): never {
      throw new FarfieldError(
        `The saved ${where} has the value ${value}, which its column can't hold. Convert it in a migration.`,
      )
    }

    if (values instanceof field.type && !field.standsFor) encoded.set(values as never)
    else {
      for (let i = 0; i < count; i++) {
        if (values[i] === undefined) continue
        const code = codeOf(values[i])
        encoded[i] = code
        if (!isFloat && encoded[i] !== code) refuse(values[i])
      }
    }
    return [{ column: columnOf(owner, component, key, part), values, encoded }]
  })

  return (rows) => {
    for (const { column, values, encoded } of writes) {
      for (let i = 0; i < count; i++) if (values[i] !== undefined) column[rows[i]] = encoded[i]
    }
  }
}
