// The twins are in choose.ts. Measuring on the way has none of its own: it equals axes/measure.ts and then a scan.

// Where a scan's values come from. axes/measure.ts describes the block of a measure.
const GIVEN = 0
const DISTANCE = 1
const SCREEN_SIZE = 2

/** Offsets are taken in f64 and then narrowed, so they are exact far from the origin. */
function offsets(column: usize, eye: v128): v128 {
  const low = f32x4.demote_f64x2_zero(f64x2.sub(v128.load(column), eye))
  const high = f32x4.demote_f64x2_zero(f64x2.sub(v128.load(column, 16), eye))
  return i64x2.shuffle(low, high, 0, 2)
}

/** Reads the values of four things, or measures and stores them. `at` is four times the first one's row. */
function fourValues(
  source: i32,
  block: usize,
  values: usize,
  at: usize,
  x: usize,
  y: usize,
  z: usize,
  eyeX: v128,
  eyeY: v128,
  eyeZ: v128,
): v128 {
  if (source === GIVEN) return v128.load(values + at)
  const dx = inline.always(offsets(x + (at << 1), eyeX))
  const dy = inline.always(offsets(y + (at << 1), eyeY))
  const dz = inline.always(offsets(z + (at << 1), eyeZ))
  let value = f32x4.sqrt(f32x4.add(f32x4.add(f32x4.mul(dx, dx), f32x4.mul(dy, dy)), f32x4.mul(dz, dz)))
  if (source === SCREEN_SIZE) {
    const radii = load<u32>(block, 52)
    const radius = radii ? v128.load(radii + at) : f32x4.splat(f32(load<f64>(block, 32)))
    const pixels = f32x4.mul(radius, f32x4.splat(f32(load<f64>(block, 24))))
    value = f32x4.div(pixels, f32x4.pmax(value, f32x4.splat(1e-6)))
  }
  v128.store(values + at, value)
  return value
}

// Nearly every thing keeps its level, and a value's key is enough to show that. A key is the sixteen bits after the
// sign, so keys rise with values, and a negative value or a NaN has a greater key than any number.
const KEY_SHIFT = 15
const TABLES = 64
const TABLE_LEVELS: u32 = 16

function keyOf(value: f32): i32 {
  return i32(reinterpret<u32>(abs(value)) >>> KEY_SHIFT)
}

/** For each level, the low and high bytes of the least key that surely stays, and of the greatest one's complement. */
function writeTables(tables: usize, limits: usize, thresholds: u32, sign: f32): void {
  for (let level: u32 = 0; level <= thresholds; level++) {
    const enter = sign * (level > 0 ? load<f32>(limits + (level << 3) - 8) : f32.NEGATIVE_INFINITY)
    const exit = sign * (level < thresholds ? load<f32>(limits + (level << 3), 4) : f32.POSITIVE_INFINITY)
    const low = sign > 0 ? enter : exit
    const high = sign > 0 ? exit : enter
    const isEmpty = high < 0 || keyOf(high) === 0
    const least = isEmpty ? 0xffff : low < 0 ? 0 : keyOf(low) + 1
    const greatest = isEmpty ? 0 : keyOf(high) - 1
    store<u8>(tables + level, least)
    store<u8>(tables + level, least >> 8, 16)
    store<u8>(tables + level, ~greatest, 32)
    store<u8>(tables + level, ~greatest >> 8, 48)
  }
}

function keysOf(a: v128, b: v128): v128 {
  return i16x8.narrow_i32x4_u(i32x4.shr_u(a, KEY_SHIFT), i32x4.shr_u(b, KEY_SHIFT))
}

function firstPairs(low: v128, high: v128): v128 {
  return i8x16.shuffle(low, high, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23)
}

function lastPairs(low: v128, high: v128): v128 {
  return i8x16.shuffle(low, high, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31)
}

function beyond(keys: v128, least: v128, notGreatest: v128): v128 {
  return v128.or(i16x8.sub_sat_u(least, keys), i16x8.sub_sat_u(notGreatest, v128.not(keys)))
}

/** An absent thing reads zeros from the tables, which let every key stay. */
function mayMove(tables: usize, level: v128, first: v128, last: v128): bool {
  const a = i8x16.swizzle(v128.load(tables), level)
  const b = i8x16.swizzle(v128.load(tables, 16), level)
  const c = i8x16.swizzle(v128.load(tables, 32), level)
  const d = i8x16.swizzle(v128.load(tables, 48), level)
  const early = inline.always(beyond(first, firstPairs(a, b), firstPairs(c, d)))
  return v128.any_true(v128.or(early, inline.always(beyond(last, lastPairs(a, b), lastPairs(c, d)))))
}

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
  source: i32,
  block: usize,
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
  const x = load<u32>(block, 40)
  const y = load<u32>(block, 44)
  const z = load<u32>(block, 48)
  const eyeX = v128.load64_splat(block)
  const eyeY = v128.load64_splat(block, 8)
  const eyeZ = v128.load64_splat(block, 16)
  const hasTables = source !== GIVEN && thresholds < TABLE_LEVELS
  if (hasTables) writeTables(block + TABLES, limits, thresholds, sign)
  let found: u32 = 0
  for (let first: u32 = 0; first < count; first += 16) {
    const at = first << 2
    let a = inline.always(fourValues(source, block, values, at, x, y, z, eyeX, eyeY, eyeZ))
    let b = inline.always(fourValues(source, block, values, at + 16, x, y, z, eyeX, eyeY, eyeZ))
    let c = inline.always(fourValues(source, block, values, at + 32, x, y, z, eyeX, eyeY, eyeZ))
    let d = inline.always(fourValues(source, block, values, at + 48, x, y, z, eyeX, eyeY, eyeZ))
    const level = v128.load(levels + first)
    if (hasTables && !inline.always(mayMove(block + TABLES, level, keysOf(a, b), keysOf(c, d)))) continue

    a = f32x4.mul(a, signs)
    b = f32x4.mul(b, signs)
    c = f32x4.mul(c, signs)
    d = f32x4.mul(d, signs)
    let coarsest = i8x16.splat(0)
    let finest = coarsest
    for (let limit = limits; limit < limitsEnd; limit += 8) {
      coarsest = i8x16.sub(coarsest, inline.always(reaching(a, b, c, d, v128.load32_splat(limit))))
      finest = i8x16.sub(finest, inline.always(reaching(a, b, c, d, v128.load32_splat(limit, 4))))
    }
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
  block: usize,
): i32 {
  if (!isListing)
    return inline.always(scan(GIVEN, 0, values, levels, count, limits, thresholds, sign, ids, wanted, true))
  if (!block) return inline.always(scan(GIVEN, 0, values, levels, count, limits, thresholds, sign, ids, wanted, false))
  return load<i32>(block, 56) === DISTANCE
    ? inline.always(scan(DISTANCE, block, values, levels, count, limits, thresholds, sign, ids, wanted, false))
    : inline.always(scan(SCREEN_SIZE, block, values, levels, count, limits, thresholds, sign, ids, wanted, false))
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
