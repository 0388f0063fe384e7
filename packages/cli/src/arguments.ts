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

export function positiveNumber(text: string): number {
  const value = numberOf(text)
  if (Number.isFinite(value) && value > 0) return value
  throw new InvalidArgumentError('Give a number above 0.')
}

export const numbers =
  (most: number) =>
  (text: string): number[] => {
    const values = text.split(',').map(numberOf)
    if (values.length <= most && values.every(Number.isFinite)) return values
    throw new InvalidArgumentError(`Give up to ${most} numbers, with commas between them.`)
  }

/** The least corner, and then the greatest. */
export function box(text: string): { min: Point; max: Point } {
  const parts = text.split(',').map(numberOf)
  if (parts.length !== 6 || !parts.every(Number.isFinite) || [0, 1, 2].some((k) => parts[k] >= parts[k + 3]))
    throw new InvalidArgumentError('Give the least x,y,z and then the greatest, such as -20,0,-20,20,8,20.')
  const [min, max] = [0, 3].map((at) => ({ x: parts[at], y: parts[at + 1], z: parts[at + 2] }))
  return { min, max }
}
