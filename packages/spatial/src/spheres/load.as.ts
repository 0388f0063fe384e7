// The twin is `SphereIndex.loadEach`. Both kernels take two rows at a time.

/** `width` is the bytes of each radius, or 0 if all share one. */
function radiiAt(radii: usize, width: u32, shared: f64, row: u32): v128 {
  if (width === 4) return f64x2.promote_low_f32x4(v128.load64_zero(radii + (row << 2)))
  return width ? v128.load(radii + (row << 3)) : f64x2.splat(shared)
}

export function areValid(
  xs: usize,
  ys: usize,
  zs: usize,
  radii: usize,
  width: u32,
  shared: f64,
  count: u32,
  largest: f64,
): bool {
  const limit = f64x2.splat(largest)
  const zero = f64x2.sub(limit, limit)
  for (let row: u32 = 0; row < count; row += 2) {
    const x = f64x2.le(f64x2.abs(v128.load(xs + (row << 3))), limit)
    const y = f64x2.le(f64x2.abs(v128.load(ys + (row << 3))), limit)
    const z = f64x2.le(f64x2.abs(v128.load(zs + (row << 3))), limit)
    const radius = inline.always(radiiAt(radii, width, shared, row))
    const valid = i64x2.bitmask(
      v128.and(v128.and(v128.and(x, y), z), v128.and(f64x2.le(zero, radius), f64x2.le(radius, limit))),
    )
    if (valid !== 3 && (row + 1 < count || !(valid & 1))) return false
  }
  return true
}

export function interleave(
  xs: usize,
  ys: usize,
  zs: usize,
  radii: usize,
  width: u32,
  shared: f64,
  count: u32,
  keepY: f64,
  keepZ: f64,
  out: usize,
): void {
  for (let row: u32 = 0; row < count; row += 2) {
    const x = v128.load(xs + (row << 3))
    const y = f64x2.mul(v128.load(ys + (row << 3)), f64x2.splat(keepY))
    const z = f64x2.mul(v128.load(zs + (row << 3)), f64x2.splat(keepZ))
    const radius = inline.always(radiiAt(radii, width, shared, row))
    const at = out + (row << 5)
    v128.store(at, i64x2.shuffle(x, y, 0, 2))
    v128.store(at, i64x2.shuffle(z, radius, 0, 2), 16)
    v128.store(at, i64x2.shuffle(x, y, 1, 3), 32)
    v128.store(at, i64x2.shuffle(z, radius, 1, 3), 48)
  }
}
