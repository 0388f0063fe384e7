import { type Arena, checkInteger } from '@farfield/base'

export interface AxisOptions {
  /** Ids are below this. */
  capacity: number
  arena?: Arena
}

export const checkCapacity = (capacity: number): number => checkInteger('A capacity', capacity, 1, 0x4000000)

export function checkId(id: number, capacity: number): number {
  return id >>> 0 === id && id < capacity ? id : checkInteger('An id', id, 0, capacity - 1)
}
