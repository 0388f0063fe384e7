import type { EnumField, Field } from '@farfield/soa'

const WHOLE = /* @__PURE__ */ new Intl.NumberFormat('en', { maximumFractionDigits: 0 })

/** Whole numbers in full, and others to about three digits. */
export function formatNumber(value: number): string {
  if (Number.isNaN(value)) return '–'
  if (Number.isInteger(value) || Math.abs(value) >= 100) return WHOLE.format(value + 0)
  return Number.isFinite(value) ? String(Number(value.toPrecision(3))) : WHOLE.format(value)
}

const MOST_ITEMS = 16
const MOST_LETTERS = 400

/** A long list or text is cut short, since a game may keep either at any length. */
export function formatValue(value: unknown, formatItem = (item: unknown): string => formatValue(item)): string {
  if (typeof value === 'number') return formatNumber(value)
  if (!Array.isArray(value)) {
    const text = String(value)
    return text.length > MOST_LETTERS ? `${text.slice(0, MOST_LETTERS)}…` : text
  }
  const rest = value.length > MOST_ITEMS ? [`and ${formatNumber(value.length - MOST_ITEMS)} more`] : []
  return `[${[...value.slice(0, MOST_ITEMS).map(formatItem), ...rest].join(', ')}]`
}

/** A column holds a bool or an option as a number. */
export function formatField(value: unknown, field: Field | undefined): string {
  if (typeof value === 'string') return `"${formatValue(value)}"`
  if (typeof field?.default === 'boolean') return String(Boolean(value))
  return field?.standsFor === 'option' ? (field as EnumField<string>).options[Number(value)] : formatValue(value)
}

export const formatSeconds = (seconds: number): string => `${seconds.toFixed(2)} s`
