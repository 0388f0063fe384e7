import { type Arena, checkInteger } from '@farfield/base'

/** The options that every axis with a value for each thing takes. */
export interface AxisOptions {
  /** Every id must be below this number, which may be up to 2²⁶. */
  capacity: number
  /** The arena that holds the columns. Default: a private one. */
  arena?: Arena
}

export const checkCapacity = (capacity: number): number => checkInteger('A capacity', capacity, 1, 0x4000000)

export function checkId(id: number, capacity: number): number {
  return id >>> 0 === id && id < capacity ? id : checkInteger('An id', id, 0, capacity - 1)
}
