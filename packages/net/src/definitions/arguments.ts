// All that a client may send besides a target is declared, so that its shape and its size are checked for the game.
import { checkInteger, checkNumber, FarfieldError } from '@farfield/base'

/** The declaration of one value that a client may send. Make one with `argument`. */
export interface Argument<Value = number | string> {
  /** What sort of value it is. */
  readonly type: 'number' | 'whole' | 'text'
  /** The least value, or the least length of a text. */
  readonly min: number
  /** The greatest value, or the greatest length of a text. */
  readonly max: number
  /** Only carries the value's type, and is never set. */
  readonly valueType?: Value
}

/** The declarations of a steering's input or of an action's arguments, by name. */
export type Arguments = Readonly<Record<string, Argument>>

/** The type of the values that some `Arguments` declare. */
export type ValuesOf<S extends Arguments> = { readonly [Key in keyof S]: NonNullable<S[Key]['valueType']> }

export type Values = Readonly<Record<string, number | string>>

const LONGEST_TEXT = 1000

const between = (type: 'number' | 'whole', min: number, max: number): Argument<number> => ({
  type,
  min: checkNumber("An argument's least value", min),
  max: checkNumber("An argument's greatest value", max, min),
})

/** Declares the values that a client may send, so that the host can check them before the game sees them. */
export const argument = {
  /** Declares any number from `min` to `max`. */
  number: (min: number, max: number): Argument<number> => between('number', min, max),
  /** Declares a whole number from `min` to `max`. */
  whole: (min: number, max: number): Argument<number> => between('whole', min, max),
  /** Declares a text of up to `longest` characters, which may be at most 1,000. */
  text: (longest: number): Argument<string> => ({
    type: 'text',
    min: 0,
    max: checkInteger("A text argument's length", longest, 1, LONGEST_TEXT),
  }),
}

export function checkValue(name: string, { type, min, max }: Argument, value: unknown): number | string {
  const size = type === 'text' ? typeof value === 'string' && value.length : typeof value === 'number' && value
  if (size !== false && size >= min && size <= max && (type !== 'whole' || Number.isInteger(size)))
    return value as number | string
  const wanted = type === 'text' ? `text of at most ${max} characters` : `a ${type} from ${min} to ${max}`
  throw new FarfieldError(
    `The argument "${name}" must be ${wanted.replace('whole', 'whole number')}, but is ${String(value).slice(0, 40)}.`,
  )
}

export const checkValues = (shape: Arguments, values: Readonly<Record<string, unknown>>): Values =>
  Object.fromEntries(Object.entries(shape).map(([name, each]) => [name, checkValue(name, each, values[name])]))
