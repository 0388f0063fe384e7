const WHOLE = /* @__PURE__ */ new Intl.NumberFormat('en', { maximumFractionDigits: 0 })

/** Whole numbers in full, and others to about three digits. */
export function formatNumber(value: number): string {
  if (Number.isNaN(value)) return '–'
  if (Number.isInteger(value) || Math.abs(value) >= 100) return WHOLE.format(value + 0)
  return Number.isFinite(value) ? String(Number(value.toPrecision(3))) : WHOLE.format(value)
}

export const formatValue = (value: unknown): string =>
  typeof value === 'number'
    ? formatNumber(value)
    : Array.isArray(value)
      ? `[${value.map(formatValue).join(', ')}]`
      : String(value)

export const formatSeconds = (seconds: number): string => `${seconds.toFixed(2)} s`
