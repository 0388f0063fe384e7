// A cell is one stored value of a kind: a field, one part of a vector, a list, or whether a component is there.
import { checkInteger, FarfieldError } from '@farfield/base'
import { defineMemento, type Fidelity, type ListFidelity, type MementoCodec } from '@farfield/memento'
import type { Grid, Value } from './bytes'
import type { Packing } from './record'

/**
 * A `handle` and a `relation` hold links, which are references if they are to leaves and negated handles otherwise.
 * `loose` is a column that is a plain array, which may hold any simple value.
 */
export type CellType = 'flag' | 'number' | 'bigint' | 'text' | 'reference' | 'handle' | 'relation' | 'list' | 'loose'

export type Cells = { [row: number]: Value | undefined }

export interface CellOptions {
  readonly type: CellType
  /** The component's name, or the kind's for a list that has none. */
  readonly component: string
  /** As in `offset.x`. A flag has none. */
  readonly field: string
  /** The keys that lead to it in a thing's kept values. */
  readonly path: readonly string[]
  readonly initial: Value
  /** An array of the type of its column. It is the column itself if the kind's things can be entities. */
  readonly column?: Cells
  readonly fidelity?: Fidelity | ListFidelity
  readonly options?: readonly string[]
}

export const NO_LINK = -1

const INTEGER_RANGES = /* @__PURE__ */ new Map<unknown, readonly [number, number]>([
  [Int8Array, [-0x80, 0x7f]],
  [Uint8Array, [0, 0xff]],
  [Uint8ClampedArray, [0, 0xff]],
  [Int16Array, [-0x8000, 0x7fff]],
  [Uint16Array, [0, 0xffff]],
  [Int32Array, [-0x80000000, 0x7fffffff]],
  [Uint32Array, [0, 0xffffffff]],
])

export function isSame(a: Value | undefined, b: Value | undefined): boolean {
  if (typeof a !== 'object' || typeof b !== 'object') return Object.is(a, b)
  return a.length === b.length && a.every((item, i) => Object.is(item, b[i]))
}

export class Cell implements Packing {
  readonly type: CellType
  readonly component: string
  readonly field: string
  readonly path: readonly string[]
  readonly initial: Value
  readonly column: Cells
  readonly fidelity: Fidelity | ListFidelity | undefined
  readonly options: readonly string[] | undefined
  readonly grid: Grid | undefined
  readonly isNarrow: boolean
  /** The whole numbers that its column holds, if it holds no others. */
  readonly range: readonly [number, number] | undefined
  /** As the ledger and errors know it. */
  readonly name: string
  private readonly title: string
  private readonly codec: MementoCodec | undefined

  constructor(
    readonly index: number,
    { type, component, field, path, initial, column = [], fidelity, options }: CellOptions,
  ) {
    this.type = type
    this.component = component
    this.field = field
    this.path = path
    this.column = column
    this.fidelity = fidelity
    this.options = options
    this.name = path.join('.')
    this.title = `The kept field "${this.name}"`
    this.grid = fidelity && 'tolerance' in fidelity && fidelity.tolerance > 0 ? fidelity : undefined
    this.isNarrow = column instanceof Float32Array
    this.initial = this.isNarrow ? Math.fround(initial as number) : initial
    this.range = options
      ? [0, options.length - 1]
      : type === 'number'
        ? INTEGER_RANGES.get(column.constructor)
        : undefined
    this.codec = fidelity && defineMemento({ [this.name]: fidelity })
  }

  /** Returns the value as its column would hold it, or throws if that would change it. */
  fit(given: unknown): Value {
    const { type } = this
    const value = typeof given === 'boolean' && type !== 'loose' ? Number(given) : given
    if (type === 'number' && typeof value === 'number') {
      if (this.range) return checkInteger(this.title, value, this.range[0], this.range[1]) + 0
      if (!Number.isNaN(value) || Number.isNaN(this.initial)) return this.isNarrow ? Math.fround(value) : value
    }
    if (type === 'flag' && (value === 0 || value === 1)) return value
    if (type === 'text' && typeof value === 'string') return value
    if (type === 'loose' && ['number', 'string', 'boolean', 'bigint'].includes(typeof value)) return value as Value
    if (type === 'bigint' && typeof value === 'bigint') {
      if ((this.column instanceof BigInt64Array ? BigInt.asIntN(64, value) : BigInt.asUintN(64, value)) === value)
        return value
    }
    if (type === 'handle' && Number.isSafeInteger(value)) return value as number
    if (type === 'reference' && Number.isSafeInteger(value) && (value as number) >= NO_LINK) return value as number
    if (type === 'relation' && Array.isArray(value) && value.every(Number.isSafeInteger)) return [...new Set(value)]
    if (type === 'list' && Array.isArray(value) && value.every(Number.isFinite)) return [...value]
    const wanted = { relation: 'a list of references', handle: 'a reference', loose: 'a simple value', text: 'text' }
    throw new FarfieldError(
      `${this.title} must be ${wanted[type as keyof typeof wanted] ?? `a ${type} that its column holds`}, but is ${typeof given === 'string' ? `"${given}"` : given}.`,
    )
  }

  /** As `fit`, and within the range of its fidelity too. It is not rounded. */
  check(given: unknown): Value {
    if (this.fidelity) this.codec?.settle(this.name, typeof given === 'boolean' ? Number(given) : (given as number))
    return this.fit(given)
  }

  /** What a value that the game wrote to a column is stored as. */
  settle(value: Value, generated: Value | undefined): Value {
    if (!this.codec) return this.options ? this.fit(value) : value
    const settled = this.codec.settle(this.name, value as number, generated as number)
    return this.isNarrow ? Math.fround(settled as number) : settled
  }
}
