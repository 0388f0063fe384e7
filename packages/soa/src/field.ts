import { type Column, type ColumnType, checkInteger, FarfieldError } from '@farfield/base'

/** An entity together with its generation. Unlike an id, it never comes to mean another entity. 0 is none. */
export type Handle = number

/** One field of a component: how it is stored, and what a new entity or row gets. */
export interface Field<Columns = unknown, Value = unknown> {
  /** The typed array that holds the field. */
  readonly type: ColumnType<Column>
  /** The names of a vector's columns, such as `x` and `y`. */
  readonly coordinates?: readonly string[]
  /** The value that a new entity or row gets. */
  readonly default: Value
  /** Checks a value and returns what its columns hold. A string is interned by whoever stores it. */
  encode(value: Value, name: string): readonly (number | bigint | string)[]
  /** Set if the numbers in its column stand for text, which is what gets saved. */
  readonly standsFor?: 'option' | 'string' | 'address'
  /** Set if its column holds handles. */
  readonly holdsHandles?: true
  /** Never set: it only carries the type. */
  readonly columns?: Columns
}

/** A field that holds one of up to 256 named options, as its index. */
export interface EnumField<Option extends string> extends Field<Uint8Array, Option> {
  /** The options, in the order of their codes. */
  readonly options: readonly Option[]
  /** What the column holds for each option. */
  readonly codes: Readonly<Record<Option, number>>
}

function refuse(name: string, wanted: string, value: unknown): never {
  throw new FarfieldError(`${name} must be ${wanted}, but is ${typeof value === 'string' ? `"${value}"` : value}.`)
}

const integer =
  <T extends Column>(type: ColumnType<T>, min: number, max: number) =>
  (initial = 0): Field<T, number> => ({
    type,
    default: initial,
    encode: (value, name) => [checkInteger(name, value, min, max)],
  })

const bigInteger =
  <T extends Column>(type: ColumnType<T>, min: bigint, max: bigint) =>
  (initial = 0n): Field<T, bigint> => ({
    type,
    default: initial,
    encode: (value, name) =>
      typeof value === 'bigint' && value >= min && value <= max
        ? [value]
        : refuse(name, `a bigint from ${min} to ${max}`, value),
  })

const float =
  <T extends Column>(type: ColumnType<T>) =>
  (initial = 0): Field<T, number> => ({
    type,
    default: initial,
    encode: (value, name) => (typeof value === 'number' ? [value] : refuse(name, 'a number', value)),
  })

const vector =
  <Name extends string, Value extends readonly number[]>(coordinates: readonly Name[]) =>
  <T extends Column>(element: Field<T, number>, initial?: Value): Field<Readonly<Record<Name, T>>, Value> => ({
    type: element.type,
    coordinates,
    default: initial ?? (coordinates.map(() => element.default) as readonly number[] as Value),
    encode: (value, name) =>
      value?.length === coordinates.length
        ? coordinates.map((coordinate, i) => element.encode(value[i], `${name}.${coordinate}`)[0])
        : refuse(name, `an array of ${coordinates.length} numbers`, value),
  })

function enumeration<const Option extends string>(
  options: readonly Option[],
  initial: NoInfer<Option> = options[0],
): EnumField<Option> {
  checkInteger("The number of an enum's options", options.length, 1, 256)
  if (new Set(options).size < options.length) refuse("An enum's options", 'all different', options)
  return {
    type: Uint8Array,
    default: initial,
    standsFor: 'option',
    options,
    codes: Object.fromEntries(options.map((option, code) => [option, code])) as Record<Option, number>,
    encode: (value, name) =>
      options.includes(value) ? [options.indexOf(value)] : refuse(name, `one of ${options.join(', ')}`, value),
  }
}

/**
 * The kinds of field. Each takes its default value, which is otherwise 0, false, empty or the first option. A number's
 * kind says how it is stored: `i` is signed, `u` is unsigned and `f` is a float, with that many bits.
 */
export const field = {
  i8: integer<Int8Array>(Int8Array, -0x80, 0x7f),
  u8: integer<Uint8Array>(Uint8Array, 0, 0xff),
  i16: integer<Int16Array>(Int16Array, -0x8000, 0x7fff),
  u16: integer<Uint16Array>(Uint16Array, 0, 0xffff),
  i32: integer<Int32Array>(Int32Array, -0x80000000, 0x7fffffff),
  u32: integer<Uint32Array>(Uint32Array, 0, 0xffffffff),
  i64: bigInteger<BigInt64Array>(BigInt64Array, -(1n << 63n), (1n << 63n) - 1n),
  u64: bigInteger<BigUint64Array>(BigUint64Array, 0n, (1n << 64n) - 1n),
  f32: float<Float32Array>(Float32Array),
  f64: float<Float64Array>(Float64Array),
  /** Takes a number field, and has a column of that kind for each of `x` and `y`. */
  vec2: vector<'x' | 'y', readonly [number, number]>(['x', 'y']),
  /** Takes a number field, and has a column of that kind for each of `x`, `y` and `z`. */
  vec3: vector<'x' | 'y' | 'z', readonly [number, number, number]>(['x', 'y', 'z']),
  /** Takes a number field, and has a column of that kind for each of `x`, `y`, `z` and `w`. */
  vec4: vector<'x' | 'y' | 'z' | 'w', readonly [number, number, number, number]>(['x', 'y', 'z', 'w']),
  /** Takes up to 256 options. The column holds an option's index, and the field's `codes` and `options` convert. */
  enum: enumeration,
  /** The column holds 0 or 1. */
  bool: (initial = false): Field<Uint8Array, boolean> => ({
    type: Uint8Array,
    default: initial,
    encode: (value, name) => (typeof value === 'boolean' ? [Number(value)] : refuse(name, 'true or false', value)),
  }),
  /** The column holds codes from `intern`, which `stringOf` reads. */
  string: (initial = ''): Field<Uint32Array, string> => ({
    type: Uint32Array,
    default: initial,
    standsFor: 'string',
    encode: (value, name) => (typeof value === 'string' ? [value] : refuse(name, 'a string', value)),
  }),
  /** The column holds references from a population, or −1 for none. A save holds their addresses. */
  reference: (): Field<Float64Array, number> => ({
    type: Float64Array,
    default: -1,
    standsFor: 'address',
    encode: (value, name) => [checkInteger(name, value, -1, Number.MAX_SAFE_INTEGER)],
  }),
  /** The column holds handles from `handleOf`, which `entityOf` reads. */
  entity: (): Field<Float64Array, Handle> => ({
    type: Float64Array,
    default: 0,
    holdsHandles: true,
    encode: (value, name) =>
      value === 0 || (Number.isSafeInteger(value) && value > IDS_PER_GENERATION)
        ? [value]
        : refuse(name, 'a handle from handleOf, or 0', value),
  }),
}

/** A handle is generation × this + id. Generations start at 1, so an id is never mistaken for a handle. */
export const IDS_PER_GENERATION = 0x1000000
