import { FarfieldError } from '@farfield/base'

export const MAX_CAPACITY = 0x1000000

/** Within this, no squared distance can overflow. */
export const LARGEST = 1e100

export const isPoint = (x: number, y: number, z: number): boolean =>
  Math.abs(x) <= LARGEST && Math.abs(y) <= LARGEST && Math.abs(z) <= LARGEST

export const isLength = (length: number): boolean => length >= 0 && length <= LARGEST

export const pointError = (what: string, x: number, y: number, z: number): FarfieldError =>
  new FarfieldError(`${what} is (${x}, ${y}, ${z}), but each coordinate must be a finite number within ±${LARGEST}.`)

export const lengthError = (what: string, length: number): FarfieldError =>
  new FarfieldError(`${what} is ${length}, but must be a finite number from 0 to ${LARGEST}.`)
