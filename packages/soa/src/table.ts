import { type Arena, buildOnLease, checkInteger, FarfieldError, type Lease } from '@farfield/base'
import type { Component, ComponentValues } from './component'
import { Rows } from './rows'
import { STORAGE, StorageState, Store, type WorldOrTable } from './storage'
import { isTwinOf } from './twins'

/** Columns with dense rows and no entities. */
export interface Table extends WorldOrTable {
  /** The most rows that the table can have. */
  readonly capacity: number
  /** How many rows are in use. They are numbered from 0, with no gaps. */
  readonly count: number
}

/** The options of `createTable`. */
export interface TableOptions {
  /** The most rows that the table can have, below 2³⁰. A table never grows. */
  capacity: number
  /** The arena that holds the columns. Default: a private one of just the size needed. */
  arena?: Arena
}

function bytesFor(components: readonly Component[], rows: number): number {
  const fields = components.flatMap(({ fields }) => Object.values(fields))
  return fields.reduce(
    (sum, { type, coordinates }) => sum + (coordinates?.length ?? 1) * (type.BYTES_PER_ELEMENT * rows + 64),
    0,
  )
}

class TableState extends StorageState implements Table {
  readonly [STORAGE] = this
  readonly all = new Rows()
  readonly defaultRow = new Rows()
  capacity: number

  constructor(lease: Lease, components: readonly Component[], capacity: number) {
    super(lease, capacity)
    this.capacity = capacity
    for (const component of new Set(components)) this.stores.set(component, new Store(this, component))
    for (const store of this.stores.values()) store.addTo(this.all, this.defaultRow)
  }

  get count(): number {
    return this.usedRows
  }

  storeOf(component: Component): Store {
    const store = this.stores.get(component)
    if (store) return store
    this.lease.checkOpen()
    for (const [held, itsStore] of this.stores) if (isTwinOf(component, held, 'This table')) return itsStore
    const names = [...this.stores.keys()].map(({ name }) => name).join(', ')
    throw new FarfieldError(`This table has no ${component.name}. It has: ${names}.`)
  }

  checkRoom(more: number): void {
    if (this.usedRows + more <= this.capacity) return
    this.lease.checkOpen()
    throw new FarfieldError(`Capacity of ${this.capacity} rows reached. Pass a larger capacity to createTable.`)
  }

  override dispose(): void {
    this.capacity = 0
    this.usedRows = 0
    super.dispose()
  }
}

/** Creates an empty table, in which every row has all of `components`. */
export function createTable(components: readonly Component[], { capacity, arena }: TableOptions): Table {
  checkInteger("A table's capacity", capacity, 1, 0x3fffffff)
  return buildOnLease(
    'table',
    arena,
    bytesFor(components, capacity),
    (lease) => new TableState(lease, components, capacity),
  )
}

/** Adds a row of defaults, apart from `values`, and returns it. */
export function addRow(table: Table, ...values: readonly ComponentValues[]): number {
  const state = table as TableState
  const row = state.usedRows
  state.checkRoom(1)
  state.all.copy(row, state.defaultRow, 0)
  for (let i = 0; i < values.length; i++) state.storeOf(values[i].component).write(row, values[i])
  state.usedRows++
  return row
}

/** Removes a row, and moves the last row into the gap. So to remove rows in a loop, go backwards. */
export function removeRow(table: Table, row: number): void {
  const state = table as TableState
  if (row >>> 0 !== row || row >= state.usedRows) {
    throw new FarfieldError(`There is no row ${row} in a table of ${state.usedRows} rows.`)
  }
  state.all.copy(row, state.all, --state.usedRows)
}

/** Drops rows from the end, or adds rows of defaults apart from `values`. Much quicker than one at a time. */
export function resizeTable(table: Table, count: number, ...values: readonly ComponentValues[]): void {
  const state = table as TableState
  checkInteger("A table's count", count, 0, Number.MAX_SAFE_INTEGER)
  state.checkRoom(count - state.usedRows)
  if (count > state.usedRows) {
    const first = addRow(table, ...values)
    for (const { flat } of state.stores.values()) {
      for (let i = 0; i < flat.length; i++) flat[i].fill(flat[i][first] as never, first + 1, count)
    }
  }
  state.usedRows = count
}
