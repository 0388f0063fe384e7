// The twin is `cullScalar` in cull.ts.

function inside(plane: usize, x: v128, y: v128, z: v128, radius: v128): v128 {
  const across = f64x2.add(f64x2.mul(v128.load64_splat(plane), x), f64x2.mul(v128.load64_splat(plane, 8), y))
  const along = f64x2.add(across, f64x2.mul(v128.load64_splat(plane, 16), z))
  return f64x2.ge(f64x2.add(f64x2.add(along, v128.load64_splat(plane, 24)), radius), f64x2.splat(0))
}

export function cull(
  out: usize,
  xs: usize,
  ys: usize,
  zs: usize,
  radii: usize,
  radius: f32,
  count: u32,
  planes: usize,
  eyeX: f64,
  eyeY: f64,
  eyeZ: f64,
): u32 {
  let end = out
  for (let row: u32 = 0; row < count; row += 2) {
    const x = f64x2.sub(v128.load(xs + (row << 3)), f64x2.splat(eyeX))
    const y = f64x2.sub(v128.load(ys + (row << 3)), f64x2.splat(eyeY))
    const z = f64x2.sub(v128.load(zs + (row << 3)), f64x2.splat(eyeZ))
    const r = f64x2.promote_low_f32x4(radii ? v128.load64_zero(radii + (row << 2)) : f32x4.splat(radius))
    let seen = inline.always(inside(planes, x, y, z, r))
    for (let plane = planes + 32; plane < planes + 192; plane += 32)
      seen = v128.and(seen, inline.always(inside(plane, x, y, z, r)))
    const bits = i64x2.bitmask(seen) & (row + 1 < count ? 3 : 1)
    // Always writing and only sometimes moving on avoids a branch that nothing can predict.
    store<u32>(end, row)
    end += (bits & 1) << 2
    store<u32>(end, row + 1)
    end += (bits & 2) << 1
  }
  return u32(end - out) >> 2
}
