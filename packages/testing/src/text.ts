export const short = (value: number, digits = 5): string => String(Number(value.toPrecision(digits)))

/** Data as it would be typed, with numbers cut to five digits. */
export function textOf(value: unknown): string {
  if (typeof value === 'number') return short(value)
  if (typeof value === 'string') return JSON.stringify(value)
  if (typeof value !== 'object' || value === null) return String(value)
  if (Array.isArray(value)) return `[${value.map(textOf).join(', ')}]`
  return `{ ${Object.entries(value)
    .map(([key, part]) => `${key}: ${textOf(part)}`)
    .join(', ')} }`
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error))
