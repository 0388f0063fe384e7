import { FarfieldError } from '@farfield/base'
import { distance } from 'fastest-levenshtein'

/** Keys and list positions, from the top of a definition or a file. */
export type Path = readonly (string | number)[]

export const LIMITS = {
  /** Guides within guides, by nesting or extending. */
  depth: 16,
  /** Values in one generated thing, nested ones included, with every count at its most. */
  values: 100_000,
  /** Fields, cases, tests and options, counted again for each region and extension that repeats them. */
  rules: 200_000,
  options: 4096,
  nameLength: 200,
  /** Weights in this range keep every time in a race a normal f32. */
  minWeight: 1e-12,
  maxWeight: 1e12,
}

export const quote = (text: string): string => JSON.stringify(text.length > 60 ? `${text.slice(0, 60)}…` : text)

export function show(value: unknown): string {
  if (typeof value === 'string') return quote(value)
  if (Array.isArray(value)) return `a list of ${value.length}`
  if (value === undefined) return 'missing'
  return Object(value) === value ? 'an object' : String(value)
}

export const showPath = (path: Path): string =>
  path
    .map((key, i) =>
      typeof key === 'number' ? `[${key}]` : /^[\w$-]{1,60}$/.test(key) ? (i ? `.${key}` : key) : `[${quote(key)}]`,
    )
    .join('')

/** It keeps the path, from which a reader of files finds the line. */
export class GuideError extends FarfieldError {
  constructor(
    readonly path: Path,
    cause: string,
    /** Whether the last key is at fault, and not its value. */
    readonly blamesKey = false,
  ) {
    super(`${showPath(path) || 'The top level'}: ${cause}`)
  }
}

/** A sentence that names a near miss, or else lists what there is. */
export function suggest(name: string, known: Iterable<string>): string {
  const names = [...known]
  const typed = name.slice(0, LIMITS.nameLength).toLowerCase()
  const gaps = names.map((other) => distance(typed, other.toLowerCase()))
  const least = gaps.reduce((a, b) => Math.min(a, b), Number.POSITIVE_INFINITY)
  if (least <= Math.min(2, typed.length >> 1)) return `Did you mean ${quote(names[gaps.indexOf(least)])}?`
  if (names.length === 0) return 'There are none.'
  return `Use one of ${names.slice(0, 12).map(quote).join(', ')}${names.length > 12 ? ' and so on' : ''}.`
}

export const unknownName = (path: Path, what: string, name: string, known: Iterable<string>): GuideError =>
  new GuideError(path, `There is no ${what} ${quote(name)}. ${suggest(name, known)}`, path.at(-1) === name)
