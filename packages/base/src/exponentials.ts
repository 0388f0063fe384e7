// The same results in every engine, like those of trigonometry.ts.

// ln 2 in two parts. The first has 32 bits, so its product with any exponent is exact.
const LN2_HIGH = 0.6931471803691238
const LN2_LOW = 1.9082149292705877e-10
const SMALLEST_NORMAL = 2.2250738585072014e-308

const bits = /* @__PURE__ */ new DataView(/* @__PURE__ */ new ArrayBuffer(8))

function powerOfTwo(exponent: number): number {
  bits.setUint32(0, (exponent + 1023) << 20)
  bits.setUint32(4, 0)
  return bits.getFloat64(0)
}

/** As `Math.exp`, with the same bits in every engine. */
export function exp(x: number): number {
  if (x > 710) return Number.POSITIVE_INFINITY
  if (x < -746) return 0
  const doublings = Math.floor(x * Math.LOG2E + 0.5) | 0
  const r = x - doublings * LN2_HIGH - doublings * LN2_LOW
  const far = 1 / 3628800 + r * (1 / 39916800 + r * (1 / 479001600 + r / 6227020800))
  const middle = 1 / 120 + r * (1 / 720 + r * (1 / 5040 + r * (1 / 40320 + r * (1 / 362880 + r * far))))
  const series = 1 + (r + r * r * (1 / 2 + r * (1 / 6 + r * (1 / 24 + r * middle))))
  // In two halves, because 2^doublings itself may be out of range when the result is not.
  const half = doublings >> 1
  return series * powerOfTwo(half) * powerOfTwo(doublings - half)
}

/** As `Math.log`, with the same bits in every engine. */
export function log(x: number): number {
  if (x === 0) return Number.NEGATIVE_INFINITY
  if (!(x > 0)) return Number.NaN
  if (x === Number.POSITIVE_INFINITY) return x
  const boost = x < SMALLEST_NORMAL ? 54 : 0
  bits.setFloat64(0, x * powerOfTwo(boost))
  const high = bits.getUint32(0)
  let doublings = (high >>> 20) - 1023 - boost
  bits.setUint32(0, (high & 0xfffff) | 0x3ff00000)
  let mantissa = bits.getFloat64(0)
  if (mantissa > Math.SQRT2) {
    mantissa /= 2
    doublings++
  }
  // log(m) = 2 atanh(t), and |t| < 0.172.
  const t = (mantissa - 1) / (mantissa + 1)
  const s = t * t
  const tail = 1 / 11 + s * (1 / 13 + s * (1 / 15 + s * (1 / 17 + s * (1 / 19 + s / 21))))
  const series = 2 * t + 2 * t * s * (1 / 3 + s * (1 / 5 + s * (1 / 7 + s * (1 / 9 + s * tail))))
  return doublings * LN2_HIGH + (series + doublings * LN2_LOW)
}

function powerBySquaring(base: number, exponent: number): number {
  let result = 1
  for (let rest = exponent, square = base; rest > 0; rest >>= 1, square *= square) if (rest & 1) result *= square
  return result
}

/** Whole exponents up to 1024 multiply, so `pow(2, 53)` and `pow(10, 9)` are exact. */
export function pow(base: number, exponent: number): number {
  const isWhole = Number.isInteger(exponent)
  if (isWhole && Math.abs(exponent) <= 1024) {
    const power = powerBySquaring(base, Math.abs(exponent))
    if (exponent >= 0) return power
    if (Math.abs(power) >= SMALLEST_NORMAL && Number.isFinite(power)) return 1 / power
  }
  if (base < 0 && !isWhole && Number.isFinite(base) && Number.isFinite(exponent)) return Number.NaN
  const magnitude = exp(exponent * log(Math.abs(base)))
  return isWhole && exponent % 2 !== 0 && (base < 0 || 1 / base < 0) ? -magnitude : magnitude
}
