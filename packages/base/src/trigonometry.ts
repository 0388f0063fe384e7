// Engines round Math.sin and its relatives differently. These use only + − × ÷ and sqrt, which IEEE 754 fixes.

// π/2 in three parts. The first two have 33 bits, so their products with a count below 2^20 are exact.
const HALF_PI_HIGH = 1.5707963267341256
const HALF_PI_MIDDLE = 6.077100506303966e-11
const HALF_PI_LOW = 2.0222662487959506e-21
const QUICK_REDUCTION_LIMIT = 1.6e6

const TWO_OVER_PI_BITS = 1152n
const TWO_OVER_PI =
  0xa2f9836e4e441529fc2757d1f534ddc0db6295993c439041fe5163abdebbc561b7246e3a424dd2e006492eea09d1921cfe1deb1cb129a73ee88235f52ebb4484e99c7026b45f7e413991d639835339f49c845f8bbdf9283b1ff897ffde05980fef2f118b5a0a6d1f6d367ecf27cb09b74f463f669e5fea2d7527bac7ebe5f17b3d0739f78a5292ea6bfb5fb11f8d5d08n

const ATAN_OF_QUARTERS = [0, 0.24497866312686414, 0.4636476090008061, 0.6435011087932844, 0.7853981633974483]

/**
 * V8 allocates each fraction that enters or leaves a call which it doesn't inline. So `sin` and `cos` are small enough
 * that it always inlines them, and the work is done in place here, by a function too large to be inlined into them.
 */
const register = { angle: 0.5 }

function takeShiftedSin(quarterTurns: number): void {
  const x = register.angle
  let quadrant = quarterTurns
  let r = Number.NaN
  if (Math.abs(x) < QUICK_REDUCTION_LIMIT) {
    const n = Math.floor(x * (2 / Math.PI) + 0.5)
    quadrant += n | 0
    r = x - n * HALF_PI_HIGH - n * HALF_PI_MIDDLE - n * HALF_PI_LOW
  } else if (Number.isFinite(x)) {
    // Huge angles lose every digit in floating point, so their quarter turns are counted in integers.
    const whole = Math.trunc(x)
    const fixedPoint = (BigInt(whole) << 32n) + BigInt((x - whole) * 4294967296)
    const quarters = (fixedPoint * TWO_OVER_PI) >> (TWO_OVER_PI_BITS + 32n - 120n)
    const nearest = (quarters + (1n << 119n)) >> 120n
    quadrant += Number(nearest & 3n)
    r = (Number(quarters - (nearest << 120n)) / Number(1n << 120n)) * (Math.PI / 2)
  }
  // Taylor series, for |r| ≤ π/4.
  const s = r * r
  let value: number
  if (quadrant & 1) {
    const tail = -1 / 3628800 + s * (1 / 479001600 + s * (-1 / 87178291200 + s / 20922789888000))
    value = 1 + s * (-1 / 2 + s * (1 / 24 + s * (-1 / 720 + s * (1 / 40320 + s * tail))))
  } else {
    const tail = 1 / 362880 + s * (-1 / 39916800 + s * (1 / 6227020800 + s * (-1 / 1307674368000)))
    value = r * (1 + s * (-1 / 6 + s * (1 / 120 + s * (-1 / 5040 + s * tail))))
  }
  register.angle = quadrant & 2 ? -value : value
}

/** As `Math.sin`, with the same bits in every engine. */
export function sin(x: number): number {
  register.angle = x
  takeShiftedSin(0)
  return register.angle
}

/** As `Math.cos`, with the same bits in every engine. */
export function cos(x: number): number {
  register.angle = x
  takeShiftedSin(1)
  return register.angle
}

/** As `Math.tan`, with the same bits in every engine. */
export const tan = (x: number): number => sin(x) / cos(x)

/** atan(x) = atan(c) + atan(t) for the nearest quarter c, which leaves |t| ≤ 1/8 to the series. */
function atanOfUnit(x: number): number {
  const quarter = (x * 4 + 0.5) | 0
  const t = (x - quarter / 4) / (1 + (x * quarter) / 4)
  const s = t * t
  const tail = 1 / 9 + s * (-1 / 11 + s * (1 / 13 + s * (-1 / 15 + s / 17)))
  return ATAN_OF_QUARTERS[quarter] + t * (1 + s * (-1 / 3 + s * (1 / 5 + s * (-1 / 7 + s * tail))))
}

const isNegative = (x: number): boolean => x < 0 || 1 / x < 0

/** As `Math.atan2`, with the same bits in every engine. */
export function atan2(y: number, x: number): number {
  const across = Math.abs(x)
  const up = Math.abs(y)
  let angle: number
  if (up === across) angle = up === 0 ? 0 : Math.PI / 4
  else if (up < across) angle = atanOfUnit(up / across)
  else angle = Math.PI / 2 - atanOfUnit(across / up)
  if (isNegative(x)) angle = Math.PI - angle
  return isNegative(y) ? -angle : angle
}

/** As `Math.asin`, with the same bits in every engine. */
export const asin = (x: number): number => atan2(x, Math.sqrt((1 - x) * (1 + x)))

/** As `Math.acos`, with the same bits in every engine. */
export const acos = (x: number): number => atan2(Math.sqrt((1 - x) * (1 + x)), x)
