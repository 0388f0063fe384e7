import { type Arena, type Column, FarfieldError, type Lease } from '@farfield/base'
import type { ColumnsOf, Component, ComponentValues } from './component'
import { Rows } from './rows'
import { Strings } from './strings'

/** `Symbol.for`, so that two copies of this package can tell that a world is taken. */
export const STORAGE: unique symbol = Symbol.for('farfield.storage')

/** Where a world or a table keeps its columns. */
export interface ColumnStorage {
  /** The arena that holds the columns. */
  readonly arena: Arena
  /** The length of every column. A world's is its capacity plus one, since ids start at 1. */
  readonly rows: number
  /** Every row in use is below this. */
  readonly usedRows: number
  /** How many entities or rows there are. */
  readonly count: number
  /** The components that have columns here. Each read makes a new list. */
  readonly components: readonly Component[]
}

/** What a function takes if it works on either a world or a table. */
export interface WorldOrTable {
  readonly [STORAGE]: ColumnStorage
}

/** Returns a world's or a table's arena, its count, its components and the length of its columns. */
export const storageOf = (owner: WorldOrTable): ColumnStorage => stateOf(owner)

export function stateOf(owner: WorldOrTable): StorageState {
  const state = owner?.[STORAGE]
  if (!state) throw new FarfieldError('This is not a Farfield world or table. Pass a bitecs world to adoptWorld first.')
  return state as StorageState
}

/** One component's columns in one owner. */
export class Store {
  /** What users index, which is also the bitecs component. */
  readonly columns: object
  readonly flat: Column[] = []
  /** One row of defaults, in the order of `flat`. */
  readonly defaults: Column[] = []
  private readonly byField = new Map<string, Column[]>()
  private readonly rows = new Rows()
  private readonly defaultRow = new Rows()

  constructor(
    private readonly owner: StorageState,
    component: Component,
  ) {
    const entries = Object.entries(component.fields).map(([name, field]) => {
      const columns = field.encode(field.default, name).map((value) => {
        const initial = new field.type(new ArrayBuffer(8), 0, 1)
        initial[0] = typeof value === 'string' ? owner.strings.intern(value) : value
        this.defaults.push(initial)
        return owner.lease.allocate(field.type, owner.rows)
      })
      this.flat.push(...columns)
      this.byField.set(name, columns)
      return [
        name,
        field.coordinates ? Object.fromEntries(field.coordinates.map((part, i) => [part, columns[i]])) : columns[0],
      ]
    })
    this.columns = Object.fromEntries(entries)
    this.addTo(this.rows, this.defaultRow)
  }

  addTo(rows: Rows, defaultRow: Rows): void {
    for (const column of this.flat) rows.add(column)
    for (const column of this.defaults) defaultRow.add(column)
  }

  reset(row: number): void {
    this.rows.copy(row, this.defaultRow, 0)
  }

  write(row: number, { values }: ComponentValues): void {
    for (const [name, parts] of values) {
      const columns = this.byField.get(name) as Column[]
      parts.forEach((value, i) => {
        columns[i][row] = typeof value === 'string' ? this.owner.strings.lend(value) : value
      })
    }
  }
}

export abstract class StorageState implements ColumnStorage {
  usedRows = 0
  abstract readonly count: number
  readonly arena: Arena
  readonly stores = new Map<Component, Store>()
  readonly strings = new Strings()
  private readonly made = new Map<object, unknown>()

  constructor(
    readonly lease: Lease,
    readonly rows: number,
  ) {
    this.arena = lease.arena
  }

  get components(): readonly Component[] {
    return [...this.stores.keys()]
  }

  abstract storeOf(component: Component): Store

  /** What `create` made for this owner, the first time that it was asked. */
  once<T, O extends WorldOrTable>(create: (owner: O) => T, owner: O): T {
    if (!this.made.has(create)) this.made.set(create, create(owner))
    return this.made.get(create) as T
  }

  dispose(): void {
    this.stores.clear()
    this.made.clear()
    this.lease.dispose()
  }
}

/** Returns a component's columns in a world or a table. They never move, so look them up once. */
export const columnsOf = <C extends Component>(owner: WorldOrTable, component: C): ColumnsOf<C> =>
  stateOf(owner).storeOf(component).columns as ColumnsOf<C>

/** Returns the code that a string column holds for `text`. The code lasts as long as the world or the table. */
export const intern = (owner: WorldOrTable, text: string): number => stateOf(owner).strings.intern(text)

/** Returns the text behind a code from a string column. It throws if the code was freed. */
export function stringOf(owner: WorldOrTable, code: number): string {
  const text = stateOf(owner).strings.textOf(code)
  if (text === undefined) throw new FarfieldError(`No string has the code ${code} here. Get codes from intern.`)
  return text
}

/** Returns a code as `intern` does, but one that lasts only while a column holds it. */
export const lendString = (owner: WorldOrTable, text: string): number => stateOf(owner).strings.lend(text)

/** Frees the lent codes that no column holds, once there are enough of them to pay for looking. */
export function reclaimStrings(owner: WorldOrTable): void {
  const { strings, stores, usedRows } = stateOf(owner)
  if (!strings.isCrowded) return
  const columns = [...stores].flatMap(([{ fields }, store]) =>
    Object.keys(fields)
      .filter((name) => fields[name].standsFor === 'string')
      .map((name) => (store.columns as Record<string, Uint32Array>)[name].subarray(0, usedRows)),
  )
  strings.reclaim(columns)
}

/** Gives a world's or a table's columns back to their arena. Don't use the columns afterwards. */
export const dispose = (owner: WorldOrTable): void => stateOf(owner).dispose()
