import { FarfieldError } from '@farfield/base'

export type FloatColumn = Float32Array | Float64Array

export type NumberColumn = FloatColumn | Int8Array | Uint8Array | Int16Array | Uint16Array | Int32Array | Uint32Array

/** The whole numbers that each type holds exactly. */
const LIMITS = [
  { type: Int32Array, least: -0x80000000, most: 0x7fffffff },
  { type: Uint32Array, least: 0, most: 0xffffffff },
  { type: Int16Array, least: -0x8000, most: 0x7fff },
  { type: Uint16Array, least: 0, most: 0xffff },
  { type: Int8Array, least: -0x80, most: 0x7f },
  { type: Uint8Array, least: 0, most: 0xff },
  { type: Float32Array, least: -0x1000000, most: 0x1000000 },
  { type: Float64Array, least: -0x20000000000000, most: 0x20000000000000 },
]

const typeOf = (column: unknown): string => column?.constructor?.name ?? String(column)

export function checkLength(what: string, column: ArrayLike<unknown>, count: number): void {
  if (column?.length >= count) return
  throw new FarfieldError(`The count is ${count}, but ${what} has only ${column?.length ?? 0} values.`)
}

export function checkSeeds(seeds: Uint32Array, count: number): void {
  if (!(seeds instanceof Uint32Array)) {
    throw new FarfieldError(`A column of seeds must be a Uint32Array, but its type is ${typeOf(seeds)}.`)
  }
  checkLength('the column of seeds', seeds, count)
}

export function checkHoldsFractions(out: FloatColumn): void {
  if (out instanceof Float64Array || out instanceof Float32Array) return
  throw new FarfieldError(`Fractions need a Float64Array or a Float32Array, but the output's type is ${typeOf(out)}.`)
}

export function checkHoldsIntegers(out: NumberColumn, min: number, max: number): void {
  for (const { type, least, most } of LIMITS) if (out instanceof type && min >= least && max <= most) return
  throw new FarfieldError(
    `An output of type ${typeOf(out)} cannot hold every whole number from ${min} to ${max}. Pass a typed array that can.`,
  )
}
