// The twins are in measure.ts. Both kernels write whole groups of four values.
// `runs` holds pairs of a first row and an end, and their values go end to end in `out`.

/** Offsets are taken in f64 and then narrowed, so they are exact far from the origin. */
function offsets(column: usize, eye: v128): v128 {
  const low = f32x4.demote_f64x2_zero(f64x2.sub(v128.load(column), eye))
  const high = f32x4.demote_f64x2_zero(f64x2.sub(v128.load(column, 16), eye))
  return i64x2.shuffle(low, high, 0, 2)
}

function distances(x: usize, y: usize, z: usize, eyeX: v128, eyeY: v128, eyeZ: v128): v128 {
  const dx = inline.always(offsets(x, eyeX))
  const dy = inline.always(offsets(y, eyeY))
  const dz = inline.always(offsets(z, eyeZ))
  return f32x4.sqrt(f32x4.add(f32x4.add(f32x4.mul(dx, dx), f32x4.mul(dy, dy)), f32x4.mul(dz, dz)))
}

export function distance(
  out: usize,
  x: usize,
  y: usize,
  z: usize,
  runs: usize,
  runCount: u32,
  eyeX: f64,
  eyeY: f64,
  eyeZ: f64,
  merge: bool,
): void {
  const ex = f64x2.splat(eyeX)
  const ey = f64x2.splat(eyeY)
  const ez = f64x2.splat(eyeZ)
  for (let run = runs; run < runs + (runCount << 3); run += 8) {
    const end = load<u32>(run, 4) << 2
    for (let at = load<u32>(run) << 2; at < end; at += 16, out += 16) {
      const wide = at << 1
      const value = inline.always(distances(x + wide, y + wide, z + wide, ex, ey, ez))
      v128.store(out, merge ? f32x4.min(value, v128.load(out)) : value)
    }
  }
}

export function screenSize(
  out: usize,
  x: usize,
  y: usize,
  z: usize,
  runs: usize,
  runCount: u32,
  eyeX: f64,
  eyeY: f64,
  eyeZ: f64,
  merge: bool,
  radii: usize,
  radius: f32,
  pixels: f32,
  isPerspective: bool,
  nearest: f32,
): void {
  const ex = f64x2.splat(eyeX)
  const ey = f64x2.splat(eyeY)
  const ez = f64x2.splat(eyeZ)
  const scale = f32x4.splat(pixels)
  const floor = f32x4.splat(nearest)
  const shared = f32x4.splat(radius)
  for (let run = runs; run < runs + (runCount << 3); run += 8) {
    const end = load<u32>(run, 4) << 2
    for (let at = load<u32>(run) << 2; at < end; at += 16, out += 16) {
      const wide = at << 1
      let value = f32x4.mul(radii ? v128.load(radii + at) : shared, scale)
      if (isPerspective) {
        value = f32x4.div(value, f32x4.pmax(inline.always(distances(x + wide, y + wide, z + wide, ex, ey, ez)), floor))
      }
      v128.store(out, merge ? f32x4.max(value, v128.load(out)) : value)
    }
  }
}
