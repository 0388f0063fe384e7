import { checkInteger, checkNumber, checkPositive, type SavedValue } from '@farfield/base'

/** How closely a kept field survives folding. Its values are stored on a fixed grid from `min` to `max`. */
export interface Fidelity {
  /** The least value that can be kept. */
  readonly min: number
  /** The greatest value that can be kept. */
  readonly max: number
  /** How far a restored value may be from the original. 0 allows only values on the grid. */
  readonly tolerance: number
  /** The distance between neighbouring values on the grid. */
  readonly spacing: number
  /** How many bits a value takes, up to 32. */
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

/** Keeps whole numbers from `min` to `max` exactly. */
export const exact = (min: number, max: number): Fidelity =>
  onGrid(checkInteger("An exact field's min", min, -0x80000000, 0xffffffff), max, 1, 0)

/** Keeps a number from `min` to `max` on a fixed grid, so that it comes back within `tolerance`. */
export const within = (tolerance: number, min: number, max: number): Fidelity =>
  onGrid(min, max, 2 * checkPositive('A tolerance', tolerance), tolerance)

/** An aggregate from 0 to 1, such as how much glass is broken, kept to the nearest fifteenth. */
export const fraction = (): Fidelity => within(1 / 30, 0, 1)

/** How closely a list of numbers survives. `listOf` makes one. */
export interface ListFidelity {
  /** The fidelity of each number. */
  readonly item: Fidelity
  /** The most numbers in the list. */
  readonly maxLength: number
}

/** Says that a string survives exactly. `text` makes one. */
export interface TextFidelity {
  readonly item: 'text'
  /** The most UTF-16 units in the string. */
  readonly maxLength: number
}

/** The fidelity of a number, a list or a string. */
export type AnyFidelity = Fidelity | ListFidelity | TextFidelity

const checkLength = (maxLength: number): number => checkInteger("A kept list's maxLength", maxLength, 0, 65535)

/** Keeps a list of numbers, each as `item` says. `maxLength` may be up to 65,535. */
export const listOf = (item: Fidelity, maxLength: number): ListFidelity => ({ item, maxLength: checkLength(maxLength) })

/** Keeps a string exactly. `maxLength` counts UTF-16 units, and may be up to 65,535. */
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
