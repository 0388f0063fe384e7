// The twin is in batch.ts.

/** Returns one more than the greatest id, or -1 if an id or a level is out of range. */
export function check(ids: usize, levels: usize, count: u32, capacity: u32, coarsest: u32): i32 {
  let mostIds = i32x4.splat(0)
  let mostLevels = mostIds
  const lanes = i32x4(0, 1, 2, 3)
  for (let i: u32 = 0; i < count; i += 4) {
    const isInside = i32x4.lt_s(lanes, i32x4.splat(count - i))
    const wide = i32x4.extend_low_i16x8_u(v128.load8x8_u(levels + i))
    mostIds = i32x4.max_u(mostIds, v128.and(v128.load(ids + (i << 2)), isInside))
    mostLevels = i32x4.max_u(mostLevels, v128.and(wide, isInside))
  }
  const isWrong = v128.or(i32x4.ge_u(mostIds, i32x4.splat(capacity)), i32x4.gt_u(mostLevels, i32x4.splat(coarsest)))
  if (v128.any_true(isWrong)) return -1
  mostIds = i32x4.max_u(mostIds, i64x2.shuffle(mostIds, mostIds, 1, 0))
  return count === 0 ? 0 : max(i32x4.extract_lane(mostIds, 0), i32x4.extract_lane(mostIds, 1)) + 1
}
