import type { Column, ColumnType } from './arena'
import { FarfieldError } from './errors'

/** What survives `JSON.stringify`. */
export type Json = null | boolean | number | string | readonly Json[] | { readonly [key: string]: Json }

/** Plain data, in which typed arrays may stand for long lists. */
export type SavedData = Json | Column | readonly SavedData[] | { readonly [key: string]: SavedData }

/** Brings components that an older version of a game saved up to date. */
export interface Upgrade {
  /** What a saved component is called now. It is empty if a migration removed it, or gave its name to another. */
  nameOf(component: string): string
  /** Whether `apply` has anything to do to it. */
  affects(component: string): boolean
  /** Changes one thing's values in place. Enums and strings are text. A leaf of a collective has a `seed`. */
  apply(component: string, values: Record<string, unknown>, seed?: number): void
  /**
   * Takes what the save holds and the game lacks, and what the game has gained beside it: either components, as in
   * `Hull`, or the fields of one, as in `Hull.hp`. It throws if that looks like a rename that no migration explains, and
   * otherwise notes the loss.
   */
  drop(gone: readonly string[], appeared: readonly string[]): void
}

/** State that can be written out as plain data and put back. */
export interface Saveable<Data = Json> {
  /** Returns the state as plain data. */
  save(): Data
  /** Takes what `save` returned. If that is damaged, it throws and changes nothing. Migrations know it as `name`. */
  load(saved: unknown, upgrade?: Upgrade, name?: string): void
}

function describe(value: unknown): string {
  if (ArrayBuffer.isView(value)) return `${value.byteLength} bytes`
  try {
    return typeof value === 'number' ? String(value) : (JSON.stringify(value) ?? 'missing')
  } catch {
    return 'not JSON'
  }
}

/** Reads one value of saved data. Each error names the path to it. */
export class SavedValue {
  constructor(
    readonly value: unknown,
    private readonly format: string,
    private readonly path = '',
  ) {}

  /** Throws an error that names this value's path, and says that it must be `wanted`. */
  refuse(wanted: string): never {
    const found = describe(this.value)
    throw new FarfieldError(
      `In the saved ${this.format}, ${this.path || 'the whole'} must be ${wanted}, but is ${found.slice(0, 60)}.`,
    )
  }

  keys(): string[] {
    return Object.keys(this.object())
  }

  has(key: string): boolean {
    return Object.hasOwn(this.object(), key)
  }

  /** Reads one property of an object. A missing one is refused when its value is asked for. */
  get(key: string): SavedValue {
    const value = this.has(key) ? (this.value as Record<string, unknown>)[key] : undefined
    return new SavedValue(value, this.format, this.path ? `${this.path}.${key}` : key)
  }

  /** Reads an array, which must have `length` items if that is given. */
  list(length?: number): SavedValue[] {
    if (!Array.isArray(this.value)) return this.refuse('a list')
    if (length !== undefined && this.value.length !== length) this.refuse(`a list of ${length}`)
    return this.value.map((value, i) => new SavedValue(value, this.format, `${this.path}[${i}]`))
  }

  /** Reads a typed array of this type, which must have `length` values if that is given. */
  column<T extends Column>(type: ColumnType<T>, length?: number): T {
    const { value } = this
    if (value instanceof type && value.length === (length ?? value.length)) return value
    return this.refuse(`a typed array of ${length ?? 'any number of'} ${type.BYTES_PER_ELEMENT}-byte values`)
  }

  flag(): boolean {
    return typeof this.value === 'boolean' ? this.value : this.refuse('true or false')
  }

  text(): string {
    return typeof this.value === 'string' ? this.value : this.refuse('text')
  }

  /** JSON has no infinities, so null stands for `ifNull` where that is given. */
  number(min = -Number.MAX_VALUE, ifNull?: number): number {
    const { value } = this
    if (value === null && ifNull !== undefined) return ifNull
    if (typeof value === 'number' && value >= min && value <= Number.MAX_VALUE) return value
    return this.refuse(min > -Number.MAX_VALUE ? `a number of at least ${min}` : 'a number')
  }

  /** Reads a whole number from `min` to `max`. */
  integer(min: number, max: number): number {
    const value = this.value as number
    return Number.isInteger(value) && value >= min && value <= max
      ? value
      : this.refuse(`a whole number from ${min} to ${max}`)
  }

  private object(): object {
    const { value } = this
    return typeof value === 'object' && value && !Array.isArray(value) ? value : this.refuse('an object')
  }
}

/** Checks that `saved` is an object with this `format` and a `version` up to `newest`, and returns its reader. */
export function openSaved(saved: unknown, format: string, newest: number): SavedValue {
  const whole = new SavedValue(saved, format)
  if (whole.get('format').value !== format) whole.get('format').refuse(`"${format}"`)
  const version = whole.get('version').integer(1, Number.MAX_SAFE_INTEGER)
  if (version > newest) {
    throw new FarfieldError(
      `The saved ${format} is version ${version}, but this Farfield reads up to ${newest}. Upgrade it.`,
    )
  }
  return whole
}

/** Turns an infinity into null, since JSON has none. `SavedValue.number` can turn it back. */
export const finiteOrNull = (value: number): number | null => (Number.isFinite(value) ? value : null)
