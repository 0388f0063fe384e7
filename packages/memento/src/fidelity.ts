import { checkInteger, checkNumber, checkPositive, type SavedValue } from '@farfield/base'

/** How closely a kept field survives folding. Its values are stored on a fixed grid from `min` to `max`. */
export interface Fidelity {
  readonly min: number
  readonly max: number
  /** How far a restored value may be from the original. 0 allows only values on the grid. */
  readonly tolerance: number
  readonly spacing: number
  readonly bits: number
}

function onGrid(min: number, max: number, spacing: number, tolerance: number): Fidelity {
  checkNumber("A kept field's max", max, checkNumber("A kept field's min", min))
  const lastCode = checkInteger(
    "The number of steps in a kept field's range",
    Math.ceil((max - min) / spacing),
    0,
    0xffffffff,
  )
  return { min, max, tolerance, spacing, bits: 32 - Math.clz32(lastCode) }
}

/** Whole numbers, kept exactly. */
export const exact = (min: number, max: number): Fidelity =>
  onGrid(checkInteger("An exact field's min", min, -0x80000000, 0xffffffff), max, 1, 0)

export const within = (tolerance: number, min: number, max: number): Fidelity =>
  onGrid(min, max, 2 * checkPositive('A tolerance', tolerance), tolerance)

/** An aggregate from 0 to 1, such as how much glass is broken, kept to the nearest fifteenth. */
export const fraction = (): Fidelity => within(1 / 30, 0, 1)

export interface ListFidelity {
  readonly item: Fidelity
  readonly maxLength: number
}

export interface TextFidelity {
  readonly item: 'text'
  readonly maxLength: number
}

export type AnyFidelity = Fidelity | ListFidelity | TextFidelity

const checkLength = (maxLength: number): number => checkInteger("A kept list's maxLength", maxLength, 0, 65535)

/** Up to `maxLength` numbers, each kept as `item` says. */
export const listOf = (item: Fidelity, maxLength: number): ListFidelity => ({ item, maxLength: checkLength(maxLength) })

/** A string of up to `maxLength` UTF-16 units, kept exactly. */
export const text = (maxLength: number): TextFidelity => ({ item: 'text', maxLength: checkLength(maxLength) })

/** Reads a fidelity that was saved as it is. */
export function readFidelity(saved: SavedValue): AnyFidelity {
  const readGrid = (grid: SavedValue): Fidelity => {
    const [min, max] = ['min', 'max'].map((key) => grid.get(key).number())
    return onGrid(min, max, grid.get('spacing').number(Number.MIN_VALUE), grid.get('tolerance').number(0))
  }
  if (!saved.has('item')) return readGrid(saved)
  const maxLength = saved.get('maxLength').number()
  return saved.get('item').value === 'text' ? text(maxLength) : listOf(readGrid(saved.get('item')), maxLength)
}

/** The last step of a grid may be short, and `max` stands at its end. */
export const codeOf = ({ min, max, spacing }: Fidelity, value: number): number =>
  value >= max ? Math.ceil((max - min) / spacing) : Math.floor((value - min) / spacing + 0.5)

export const valueAt = ({ min, max, spacing }: Fidelity, code: number): number => Math.min(min + code * spacing, max)
