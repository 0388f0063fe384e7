import { textOf } from './text'

export interface Difference {
  /** Such as `aircraft[17].health`. */
  readonly field: string
  readonly first: string
  readonly second: string
}

const isContainer = (value: unknown): value is Record<string, unknown> => typeof value === 'object' && value !== null

const plain = (value: unknown): unknown =>
  value instanceof Map ? Object.fromEntries(value) : value instanceof Set ? [...value] : value

const exactly = (value: unknown): string => (typeof value === 'number' ? String(value) : textOf(value).slice(0, 200))

/** The first place, depth first, at which two pieces of data differ by more than `tolerance`. */
export function firstDifference(one: unknown, other: unknown, tolerance = 0, field = ''): Difference | null {
  const [a, b] = [plain(one), plain(other)]
  if (Object.is(a, b) || (typeof a === 'number' && typeof b === 'number' && Math.abs(a - b) <= tolerance)) return null
  if (!isContainer(a) || !isContainer(b)) return { field: field || 'the value', first: exactly(a), second: exactly(b) }
  const isList = Array.isArray(a) || ArrayBuffer.isView(a)
  for (const key of new Set([...Object.keys(a), ...Object.keys(b)])) {
    if (a[key] === b[key]) continue
    const found = firstDifference(
      a[key],
      b[key],
      tolerance,
      isList ? `${field}[${key}]` : field ? `${field}.${key}` : key,
    )
    if (found) return found
  }
  return null
}
