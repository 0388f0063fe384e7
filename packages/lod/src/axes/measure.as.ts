// The twins are in measure.ts. Both kernels write whole groups of four values.
// `runs` holds pairs of a first row and an end, and their values go end to end in `out`.
// `eye` holds x, y, z, pixels per radius, and the radius of things that share one.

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
  eye: usize,
  merge: bool,
): void {
  const ex = v128.load64_splat(eye)
  const ey = v128.load64_splat(eye, 8)
  const ez = v128.load64_splat(eye, 16)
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
  eye: usize,
  merge: bool,
  radii: usize,
  isPerspective: bool,
  nearest: f32,
): void {
  const ex = v128.load64_splat(eye)
  const ey = v128.load64_splat(eye, 8)
  const ez = v128.load64_splat(eye, 16)
  const scale = f32x4.splat(f32(load<f64>(eye, 24)))
  const floor = f32x4.splat(nearest)
  const shared = f32x4.splat(f32(load<f64>(eye, 32)))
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
