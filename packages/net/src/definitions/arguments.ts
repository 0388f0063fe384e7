// All that a client may send besides a target is declared, so that its shape and its size are checked for the game.
import { checkInteger, checkNumber, FarfieldError } from '@farfield/base'

export interface Argument<Value = number | string> {
  readonly type: 'number' | 'whole' | 'text'
  /** For text, these are lengths. */
  readonly min: number
  readonly max: number
  /** Never set: it only carries the type. */
  readonly valueType?: Value
}

export type Arguments = Readonly<Record<string, Argument>>

export type ValuesOf<S extends Arguments> = { readonly [Key in keyof S]: NonNullable<S[Key]['valueType']> }

export type Values = Readonly<Record<string, number | string>>

const LONGEST_TEXT = 1000

const between = (type: 'number' | 'whole', min: number, max: number): Argument<number> => ({
  type,
  min: checkNumber("An argument's least value", min),
  max: checkNumber("An argument's greatest value", max, min),
})

export const argument = {
  number: (min: number, max: number): Argument<number> => between('number', min, max),
  whole: (min: number, max: number): Argument<number> => between('whole', min, max),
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
