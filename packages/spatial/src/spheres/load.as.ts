// The twin is `SphereIndex.loadEach`. Without ids, the kernels take two rows at a time.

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

function radiusAt(radii: usize, width: u32, shared: f64, id: u32): f64 {
  if (width === 4) return f64(load<f32>(radii + (id << 2)))
  return width ? load<f64>(radii + (id << 3)) : shared
}

/** Returns one more than the highest id, or 0 if any id or sphere is out of range. */
export function endOfValid(
  xs: usize,
  ys: usize,
  zs: usize,
  radii: usize,
  width: u32,
  shared: f64,
  ids: usize,
  count: u32,
  rows: u32,
  largest: f64,
): u32 {
  let end: u32 = 0
  for (let i: u32 = 0; i < count; i++) {
    const id = load<u32>(ids + (i << 2))
    if (id >= rows) return 0
    const radius = inline.always(radiusAt(radii, width, shared, id))
    const sum =
      abs(load<f64>(xs + (id << 3))) + abs(load<f64>(ys + (id << 3))) + abs(load<f64>(zs + (id << 3))) + radius
    // A sum that is too large only leaves it to the twin.
    if (!(sum <= largest && radius >= 0)) return 0
    end = max(end, id + 1)
  }
  return end
}

/** Returns how many different ids there are. Their states must start as 0. */
export function gather(
  xs: usize,
  ys: usize,
  zs: usize,
  radii: usize,
  width: u32,
  shared: f64,
  ids: usize,
  count: u32,
  keepY: f64,
  keepZ: f64,
  out: usize,
  states: usize,
  settled: u8,
): u32 {
  let distinct: u32 = 0
  for (let i: u32 = 0; i < count; i++) {
    const id = load<u32>(ids + (i << 2))
    const at = out + (id << 5)
    store<f64>(at, load<f64>(xs + (id << 3)))
    store<f64>(at, load<f64>(ys + (id << 3)) * keepY, 8)
    store<f64>(at, load<f64>(zs + (id << 3)) * keepZ, 16)
    store<f64>(at, inline.always(radiusAt(radii, width, shared, id)), 24)
    distinct += u32(!load<u8>(states + id))
    store<u8>(states + id, settled)
  }
  return distinct
}
