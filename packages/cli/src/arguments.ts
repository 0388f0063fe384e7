import type { Point } from '@farfield/base'
import { InvalidArgumentError } from 'commander'

const numberOf = (text: string): number => (text.trim() === '' ? Number.NaN : Number(text))

export const wholeNumber =
  (min: number, max: number) =>
  (text: string): number => {
    const value = numberOf(text)
    if (Number.isInteger(value) && value >= min && value <= max) return value
    throw new InvalidArgumentError(`Give a whole number from ${min} to ${max}.`)
  }

/** `x,y,z`, or `x,z` on the ground. */
export function point(text: string): Point {
  const parts = text.split(',').map(numberOf)
  if (parts.length < 2 || parts.length > 3 || !parts.every(Number.isFinite)) {
    throw new InvalidArgumentError('Give x,z or x,y,z, such as 120,-40.')
  }
  return { x: parts[0], y: parts.length === 3 ? parts[1] : 0, z: parts[parts.length - 1] }
}
