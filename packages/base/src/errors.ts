/** A mistake in what Farfield was given. The message says what was wrong, with what value, and what to do. */
export class FarfieldError extends Error {
  override readonly name = 'FarfieldError'
}

/** Returns `value` if it is a whole number from `min` to `max`. `what` starts the error's sentence. */
export function checkInteger(what: string, value: number, min: number, max: number): number {
  if (Number.isInteger(value) && value >= min && value <= max) return value
  throw new FarfieldError(`${what} must be a whole number from ${min} to ${max}, but is ${value}.`)
}

/** Returns `value` if it is finite and at least `min`. */
export function checkNumber(what: string, value: number, min = Number.NEGATIVE_INFINITY): number {
  if (Number.isFinite(value) && value >= min) return value
  const limit = Number.isFinite(min) ? ` of at least ${min}` : ''
  throw new FarfieldError(`${what} must be a finite number${limit}, but is ${value}.`)
}

/** Returns `value` if it is finite and above zero. */
export function checkPositive(what: string, value: number): number {
  if (Number.isFinite(value) && value > 0) return value
  throw new FarfieldError(`${what} must be a finite number above 0, but is ${value}.`)
}
