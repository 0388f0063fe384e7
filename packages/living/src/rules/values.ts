// A rule's copy of one row's values. It looks like plain data, but is a view of numbers that are quick to fill and check.
import type { TendedField } from '@farfield/collective/tending'
import type { Sheet } from '../sheets/sheet'

const NUMBERS = Symbol('numbers')

interface Holder {
  [NUMBERS]: Float64Array
}

/** Shared by every kind, so that all the views of one kind have one shape. */
const accessors: PropertyDescriptor[] = []

function accessorOf(index: number): PropertyDescriptor {
  accessors[index] ??= {
    enumerable: true,
    get(this: Holder) {
      return this[NUMBERS][index]
    },
    set(this: Holder, value: number) {
      this[NUMBERS][index] = value
    },
  }
  return accessors[index]
}

/** Nests one property for each field under its path, and lets no others be added. */
export function nest(
  fields: readonly TendedField[],
  describe: (index: number) => PropertyDescriptor,
  make = () => ({}),
) {
  function build(indexes: readonly number[], depth: number): object {
    const holder = make()
    for (const key of new Set(indexes.map((index) => fields[index].path[depth]))) {
      const own = indexes.filter((index) => fields[index].path[depth] === key)
      const isField = fields[own[0]].path.length === depth + 1
      Object.defineProperty(
        holder,
        key,
        isField ? describe(own[0]) : { enumerable: true, value: build(own, depth + 1) },
      )
    }
    return Object.preventExtensions(holder)
  }
  return build([...fields.keys()], 0)
}

const RANGES = /* @__PURE__ */ new Map<unknown, readonly [number, number]>([
  [Int8Array, [-0x80, 0x7f]],
  [Uint8Array, [0, 0xff]],
  [Int16Array, [-0x8000, 0x7fff]],
  [Uint16Array, [0, 0xffff]],
  [Int32Array, [-0x80000000, 0x7fffffff]],
  [Uint32Array, [0, 0xffffffff]],
  [Float32Array, [-3.4e38, 3.4e38]],
])

export class Values {
  readonly kept: object
  readonly numbers: Float64Array
  /** By field: the least and the most that its column holds. */
  readonly limits: Float64Array
  private readonly before: Float64Array
  private readonly isWhole: Uint8Array

  constructor(private readonly fields: readonly TendedField[]) {
    this.numbers = new Float64Array(fields.length)
    this.before = new Float64Array(fields.length)
    this.limits = Float64Array.from(
      fields.flatMap(({ type }) => RANGES.get(type) ?? [-Number.MAX_VALUE, Number.MAX_VALUE]),
    )
    this.isWhole = Uint8Array.from(fields, ({ type }) => Number(RANGES.has(type) && (type as unknown) !== Float32Array))
    this.kept = nest(fields, accessorOf, () => Object.defineProperty({}, NUMBERS, { value: this.numbers }))
  }

  read({ columns }: Sheet, row: number): void {
    for (let i = 0; i < columns.length; i++) this.numbers[i] = this.before[i] = columns[i][row] as number
  }

  get isChanged(): boolean {
    return this.numbers.some((value, i) => value !== this.before[i])
  }

  /** Throws if a column couldn't hold what was written. */
  check(): void {
    const { numbers, before, limits, isWhole, fields } = this
    for (let i = 0; i < numbers.length; i++) {
      const value = numbers[i]
      if (value === before[i]) continue
      const fits = value >= limits[2 * i] && value <= limits[2 * i + 1] && (!isWhole[i] || Math.floor(value) === value)
      if (!fits || !fields[i].isPlain) fields[i].check(value)
    }
  }

  /** Writes the fields that were changed, and returns whether there were any. `enter` hears of conserved ones. */
  write(
    { columns }: Sheet,
    row: number,
    ledger: { enter(cause: 'effects', name: string, amount: number): void },
  ): boolean {
    const { numbers, before, fields } = this
    let isChanged = false
    for (let i = 0; i < numbers.length; i++) {
      if (numbers[i] === before[i]) continue
      const column = columns[i]
      const old = fields[i].isConserved ? (column[row] as number) : 0
      column[row] = numbers[i]
      if (fields[i].isConserved) ledger.enter('effects', fields[i].name, (column[row] as number) - old)
      isChanged = true
    }
    return isChanged
  }
}
