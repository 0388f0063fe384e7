// The twin is `cullScalar` in cull.ts. f32 settles four spheres at a time, and f64 decides those near a plane.

function offsets(column: usize, eye: f64): v128 {
  const low = f32x4.demote_f64x2_zero(f64x2.sub(v128.load(column), f64x2.splat(eye)))
  const high = f32x4.demote_f64x2_zero(f64x2.sub(v128.load(column, 16), f64x2.splat(eye)))
  return i64x2.shuffle(low, high, 0, 2)
}

function height(plane: usize, x: v128, y: v128, z: v128): v128 {
  const across = f32x4.add(f32x4.mul(v128.load(plane), x), f32x4.mul(v128.load(plane, 16), y))
  return f32x4.add(across, f32x4.add(f32x4.mul(v128.load(plane, 32), z), v128.load(plane, 48)))
}

function lowerHeight(planes: usize, x: v128, y: v128, z: v128): v128 {
  return f32x4.pmin(inline.always(height(planes, x, y, z)), inline.always(height(planes + 64, x, y, z)))
}

function touches(planes: usize, x: f64, y: f64, z: f64, radius: f64): bool {
  for (let plane = planes; plane < planes + 192; plane += 32) {
    if (
      !(load<f64>(plane) * x + load<f64>(plane, 8) * y + load<f64>(plane, 16) * z + load<f64>(plane, 24) + radius >= 0)
    )
      return false
  }
  return true
}

/** Far more than f32 can lose, as a share of a sphere's coordinates. Near a plane, its offset is no larger than those. */
const SLACK: f32 = 4e-6

/** `wide` is room for 108 f32. */
function cullAs(
  out: usize,
  xs: usize,
  ys: usize,
  zs: usize,
  radii: usize,
  width: u32,
  shared: f64,
  count: u32,
  planes: usize,
  wide: usize,
  eyeX: f64,
  eyeY: f64,
  eyeZ: f64,
): u32 {
  for (let i = 0; i < 24; i++) v128.store(wide + (i << 4), f32x4.splat(f32(load<f64>(planes + (i << 3)))))
  // V8 builds a vector constant anew at each use, and a load is quicker.
  v128.store(wide, f32x4.splat(SLACK), 384)
  v128.store(wide, f32x4.splat(1e-30), 400)
  v128.store(wide, f32x4.splat(0), 416)
  let end = out
  let possible: u64 = 0
  let certain: u64 = 0
  for (let row: u32 = 0; row < count; row += 4) {
    const x = inline.always(offsets(xs + (row << 3), eyeX))
    const y = inline.always(offsets(ys + (row << 3), eyeY))
    const z = inline.always(offsets(zs + (row << 3), eyeZ))
    let r = width ? v128.load(radii + row * width) : f32x4.splat(f32(shared))
    if (width === 8) r = inline.always(offsets(radii + (row << 3), 0))
    const sides = f32x4.pmin(inline.always(lowerHeight(wide, x, y, z)), inline.always(lowerHeight(wide + 128, x, y, z)))
    const lowest = f32x4.pmin(sides, inline.always(lowerHeight(wide + 256, x, y, z)))
    const size = f32x4.add(f32x4.add(f32x4.abs(x), f32x4.abs(y)), f32x4.add(f32x4.abs(z), f32x4.abs(r)))
    const depth = f32x4.add(lowest, r)
    const doubt = f32x4.add(f32x4.mul(size, v128.load(wide, 384)), v128.load(wide, 400))
    possible |= u64(i32x4.bitmask(f32x4.lt(f32x4.add(depth, doubt), v128.load(wide, 416))) ^ 15) << (row & 63)
    certain |= u64(i32x4.bitmask(f32x4.lt(doubt, depth))) << (row & 63)
    // Writing once per 64 rows keeps stores, whose addresses depend on the tests, out of the way of the loads.
    if ((row & 63) < 60 && row + 4 < count) continue
    for (; possible; possible &= possible - 1) {
      const id = (row & ~63) + u32(ctz(possible))
      if (id >= count) break
      if (!((certain >> (id & 63)) & 1)) {
        const radius = width === 8 ? load<f64>(radii + (id << 3)) : width ? f64(load<f32>(radii + (id << 2))) : shared
        const dx = load<f64>(xs + (id << 3)) - eyeX
        const dy = load<f64>(ys + (id << 3)) - eyeY
        if (!touches(planes, dx, dy, load<f64>(zs + (id << 3)) - eyeZ, radius)) continue
      }
      store<u32>(end, id)
      end += 4
    }
    certain = 0
  }
  return u32(end - out) >> 2
}

/** A copy of the loop for each width of radius keeps that choice out of it. */
export function cull(
  out: usize,
  xs: usize,
  ys: usize,
  zs: usize,
  radii: usize,
  width: u32,
  shared: f64,
  count: u32,
  planes: usize,
  wide: usize,
  eyeX: f64,
  eyeY: f64,
  eyeZ: f64,
): u32 {
  if (width === 4)
    return inline.always(cullAs(out, xs, ys, zs, radii, 4, shared, count, planes, wide, eyeX, eyeY, eyeZ))
  if (width === 8)
    return inline.always(cullAs(out, xs, ys, zs, radii, 8, shared, count, planes, wide, eyeX, eyeY, eyeZ))
  return inline.always(cullAs(out, xs, ys, zs, radii, 0, shared, count, planes, wide, eyeX, eyeY, eyeZ))
}
