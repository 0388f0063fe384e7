// The twins are in choose.ts.

/** Packs four vectors of small counts into one of sixteen bytes. */
function narrow(a: v128, b: v128, c: v128, d: v128): v128 {
  return i8x16.narrow_i16x8_s(i16x8.narrow_i32x4_s(a, b), i16x8.narrow_i32x4_s(c, d))
}

/** -1 in each byte whose value is at least `limit`. */
function reaching(a: v128, b: v128, c: v128, d: v128, limit: v128): v128 {
  return inline.always(narrow(f32x4.le(limit, a), f32x4.le(limit, b), f32x4.le(limit, c), f32x4.le(limit, d)))
}

/** With `isEveryRow`, it writes every thing's next level and lists none. */
function scan(
  values: usize,
  levels: usize,
  count: u32,
  limits: usize,
  thresholds: u32,
  sign: f32,
  ids: usize,
  wanted: usize,
  isEveryRow: bool,
): i32 {
  const signs = f32x4.splat(sign)
  const absent = i8x16.splat(-1)
  const limitsEnd = limits + (thresholds << 3)
  let found: u32 = 0
  for (let first: u32 = 0; first < count; first += 16) {
    const at = values + (first << 2)
    const a = f32x4.mul(v128.load(at), signs)
    const b = f32x4.mul(v128.load(at, 16), signs)
    const c = f32x4.mul(v128.load(at, 32), signs)
    const d = f32x4.mul(v128.load(at, 48), signs)
    let coarsest = i8x16.splat(0)
    let finest = coarsest
    for (let limit = limits; limit < limitsEnd; limit += 8) {
      coarsest = i8x16.sub(coarsest, inline.always(reaching(a, b, c, d, v128.load32_splat(limit))))
      finest = i8x16.sub(finest, inline.always(reaching(a, b, c, d, v128.load32_splat(limit, 4))))
    }
    const level = v128.load(levels + first)
    const next = i8x16.min_u(i8x16.max_u(level, finest), coarsest)
    const isAbsent = i8x16.eq(level, absent)

    // A sum is NaN if any of its terms is, so the exact test hardly ever runs.
    const sum = f32x4.add(f32x4.add(a, b), f32x4.add(c, d))
    if (v128.any_true(f32x4.ne(sum, sum))) {
      const isNumber = inline.always(reaching(a, b, c, d, f32x4.splat(f32.NEGATIVE_INFINITY)))
      const broken = i8x16.bitmask(v128.or(isNumber, isAbsent)) ^ 0xffff
      if (broken) return ~(first + ctz(broken))
    }

    if (isEveryRow) {
      v128.store(wanted + first, next)
      continue
    }
    let moving = i8x16.bitmask(v128.or(i8x16.eq(next, level), isAbsent)) ^ 0xffff
    if (moving) {
      v128.store(wanted + first, next)
      for (; moving; moving &= moving - 1) store<u32>(ids + (found++ << 2), first + ctz(moving))
    }
  }
  return found
}

export function choose(
  values: usize,
  levels: usize,
  count: u32,
  limits: usize,
  thresholds: u32,
  sign: f32,
  ids: usize,
  wanted: usize,
  isListing: bool,
): i32 {
  return isListing
    ? inline.always(scan(values, levels, count, limits, thresholds, sign, ids, wanted, false))
    : inline.always(scan(values, levels, count, limits, thresholds, sign, ids, wanted, true))
}

export function merge(into: usize, other: usize, count: u32, keepsFiner: bool): void {
  for (let at: u32 = 0; at < count; at += 16) {
    const a = v128.load(into + at)
    const b = v128.load(other + at)
    v128.store(into + at, keepsFiner ? i8x16.min_u(a, b) : i8x16.max_u(a, b))
  }
}

export function listMoving(levels: usize, wanted: usize, count: u32, ids: usize): u32 {
  let found: u32 = 0
  for (let first: u32 = 0; first < count; first += 16) {
    const level = v128.load(levels + first)
    const staying = v128.or(i8x16.eq(v128.load(wanted + first), level), i8x16.eq(level, i8x16.splat(-1)))
    for (let moving = i8x16.bitmask(staying) ^ 0xffff; moving; moving &= moving - 1) {
      store<u32>(ids + (found++ << 2), first + ctz(moving))
    }
  }
  return found
}
