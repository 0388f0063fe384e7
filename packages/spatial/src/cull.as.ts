// The twin is `cullScalar` in cull.ts. f32 settles 64 spheres at a time, and f64 does if one of them is near a plane.
// A frustum's planes come in mirrored pairs, so three products with a sphere's centre give its height above all six.

/** Far more than f32 can lose, as a share of a sphere's coordinates. Near a plane, its offset is no larger than those. */
const SLACK = 4e-6

// Where `wide` has each vector. A pair of sides is an axis across the view, a slope and an offset.
const SIDES = 0
const ENDS = 80
const FORWARD = 160
const NEAR = 208
const FAR = 224
const DOUBT = 240
const LEAST_DOUBT = 256
/** Every bit but the sign. */
const MAGNITUDE = 272

function spread(at: usize, value: f64): void {
  v128.store(at, f32x4.splat(f32(value)))
}

/** Returns how far the pair is from being mirrored about `forward`, as it may be if a rotation was rounded. */
function writePair(pair: usize, forward: usize, out: usize): f64 {
  let slope = 0.0
  for (let at = 0; at < 24; at += 8) {
    spread(out + (at << 1), (load<f64>(pair + at) - load<f64>(pair + at, 32)) / 2)
    slope += ((load<f64>(pair + at) + load<f64>(pair + at, 32)) / 2) * load<f64>(forward + at)
  }
  spread(out + 48, slope)
  spread(out + 64, load<f64>(pair, 24))
  let skew = 0.0
  for (let at = 0; at < 24; at += 8)
    skew += abs((load<f64>(pair + at) + load<f64>(pair + at, 32)) / 2 - slope * load<f64>(forward + at))
  return skew
}

/** V8 builds a vector constant anew at each use, and a load is quicker. */
function writeWide(planes: usize, wide: usize): void {
  const forward = planes + 128
  const skew = writePair(planes, forward, wide + SIDES) + writePair(planes + 64, forward, wide + ENDS)
  for (let at = 0; at < 24; at += 8) spread(wide + FORWARD + (at << 1), load<f64>(forward + at))
  spread(wide + NEAR, load<f64>(forward, 24))
  spread(wide + FAR, load<f64>(forward, 56))
  spread(wide + DOUBT, SLACK + 2 * skew)
  spread(wide + LEAST_DOUBT, 1e-30)
  v128.store(wide, i32x4.splat(0x7fffffff), MAGNITUDE)
}

function offsets(column: usize, eye: v128): v128 {
  const low = f32x4.demote_f64x2_zero(f64x2.sub(v128.load(column), eye))
  const high = f32x4.demote_f64x2_zero(f64x2.sub(v128.load(column, 16), eye))
  return i64x2.shuffle(low, high, 0, 2)
}

function along(axis: usize, x: v128, y: v128, z: v128): v128 {
  const across = f32x4.add(f32x4.mul(v128.load(axis), x), f32x4.mul(v128.load(axis, 16), y))
  return f32x4.add(across, f32x4.mul(v128.load(axis, 32), z))
}

/** The height above the lower plane of a pair. */
function abovePair(pair: usize, depth: v128, x: v128, y: v128, z: v128, magnitude: v128): v128 {
  const middle = f32x4.add(f32x4.mul(v128.load(pair, 48), depth), v128.load(pair, 64))
  return f32x4.sub(middle, v128.and(inline.always(along(pair, x, y, z)), magnitude))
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

/** `wide` is room for 72 f32. */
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
  const ex = f64x2.splat(eyeX)
  const ey = f64x2.splat(eyeY)
  const ez = f64x2.splat(eyeZ)
  const sharedRadii = f32x4.splat(f32(shared))
  const magnitude = v128.load(wide, MAGNITUDE)
  let end = out
  for (let first: u32 = 0; first < count; first += 64) {
    let outside: u64 = 0
    let isSure = i32x4.splat(-1)
    for (let row = first; row < first + 64; row += 4) {
      const x = inline.always(offsets(xs + (row << 3), ex))
      const y = inline.always(offsets(ys + (row << 3), ey))
      const z = inline.always(offsets(zs + (row << 3), ez))
      let r = width ? v128.load(radii + row * width) : sharedRadii
      if (width === 8) r = inline.always(offsets(radii + (row << 3), f64x2.splat(0)))
      const depth = inline.always(along(wide + FORWARD, x, y, z))
      const sides = inline.always(abovePair(wide + SIDES, depth, x, y, z, magnitude))
      const ends = inline.always(abovePair(wide + ENDS, depth, x, y, z, magnitude))
      const caps = f32x4.pmin(f32x4.add(depth, v128.load(wide, NEAR)), f32x4.sub(v128.load(wide, FAR), depth))
      const height = f32x4.add(f32x4.pmin(f32x4.pmin(sides, ends), caps), r)
      const size = f32x4.add(
        f32x4.add(v128.and(x, magnitude), v128.and(y, magnitude)),
        f32x4.add(v128.and(z, magnitude), v128.and(r, magnitude)),
      )
      const doubt = f32x4.add(f32x4.mul(size, v128.load(wide, DOUBT)), v128.load(wide, LEAST_DOUBT))
      isSure = v128.and(isSure, f32x4.lt(doubt, v128.and(height, magnitude)))
      outside = (outside >> 4) | (u64(i32x4.bitmask(height)) << 60)
    }
    // Writing once per 64 rows keeps stores, whose addresses depend on the tests, out of the way of the loads.
    if (first + 64 <= count && i32x4.bitmask(isSure) === 15) {
      for (let inside = ~outside; inside; inside &= inside - 1, end += 4) store<u32>(end, first + u32(ctz(inside)))
      continue
    }
    for (let id = first; id < min(first + 64, count); id++) {
      const radius = width === 8 ? load<f64>(radii + (id << 3)) : width ? f64(load<f32>(radii + (id << 2))) : shared
      const dx = load<f64>(xs + (id << 3)) - eyeX
      const dy = load<f64>(ys + (id << 3)) - eyeY
      if (!touches(planes, dx, dy, load<f64>(zs + (id << 3)) - eyeZ, radius)) continue
      store<u32>(end, id)
      end += 4
    }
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
  writeWide(planes, wide)
  if (width === 4)
    return inline.always(cullAs(out, xs, ys, zs, radii, 4, shared, count, planes, wide, eyeX, eyeY, eyeZ))
  if (width === 8)
    return inline.always(cullAs(out, xs, ys, zs, radii, 8, shared, count, planes, wide, eyeX, eyeY, eyeZ))
  return inline.always(cullAs(out, xs, ys, zs, radii, 0, shared, count, planes, wide, eyeX, eyeY, eyeZ))
}
