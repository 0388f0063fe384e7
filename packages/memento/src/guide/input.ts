import type { Constant, Range } from './definition'
import { GuideError, LIMITS, type Path, show, unknownName } from './problems'

/** An unchecked value and where it lies. Each method returns it as one type, or throws with the path. */
export class Input {
  constructor(
    readonly value: unknown,
    readonly path: Path,
  ) {}

  get isObject(): boolean {
    return typeof this.value === 'object' && this.value !== null && !Array.isArray(this.value)
  }

  fail(cause: string): never {
    throw new GuideError(this.path, cause)
  }

  expected(what: string): never {
    return this.fail(`This must be ${what}, but is ${show(this.value)}.`)
  }

  entries(): [string, Input][] {
    if (!this.isObject) this.expected('an object')
    return Object.entries(this.value as object).map(([key, value]) => {
      const entry = new Input(value, [...this.path, key])
      if (key === '' || key.length > LIMITS.nameLength) entry.fail(`A name has 1 to ${LIMITS.nameLength} characters.`)
      return [key, entry]
    })
  }

  keys<Key extends string>(...known: Key[]): Partial<Record<Key, Input>> {
    const found: Partial<Record<Key, Input>> = {}
    for (const [key, entry] of this.entries()) {
      if (!known.includes(key as Key)) throw unknownName(entry.path, 'key', key, known)
      if (entry.value !== undefined) found[key as Key] = entry
    }
    return found
  }

  items(): Input[] {
    if (!Array.isArray(this.value)) this.expected('a list')
    return Array.from(this.value, (value, i) => new Input(value, [...this.path, i]))
  }

  string(): string {
    return typeof this.value === 'string' ? this.value : this.expected('a string')
  }

  number(min = -1e15, max = 1e15): number {
    const { value } = this
    if (typeof value === 'number' && value >= min && value <= max) return value
    return this.expected(`a number from ${min === -1e15 ? '-1e15' : min} to ${max === 1e15 ? '1e15' : max}`)
  }

  integer(min: number, max: number): number {
    return Number.isInteger(this.value) ? this.number(min, max) : this.expected('a whole number')
  }

  weight(): number {
    const { value } = this
    if (typeof value === 'number' && (value === 0 || (value >= LIMITS.minWeight && value <= LIMITS.maxWeight))) {
      return value
    }
    return this.fail(`A weight must be 0 or a number from 1e-12 to 1e12, but is ${show(value)}.`)
  }

  constant(): Constant {
    const { value } = this
    if (typeof value === 'number') return this.number()
    if (value === null || typeof value === 'string' || typeof value === 'boolean') return value
    return this.expected('a string, a number, true, false or null')
  }

  range(read: (end: Input) => number): Range {
    if (!Array.isArray(this.value) || this.value.length !== 2) this.expected('a range, such as [1, 3]')
    const [min, max] = this.items().map(read)
    return min <= max ? [min, max] : this.fail(`A range starts with its least, but this runs from ${min} to ${max}.`)
  }

  /** A lone number is a range of one. */
  span(read: (end: Input) => number): Range {
    return Array.isArray(this.value) ? this.range(read) : [read(this), read(this)]
  }
}
