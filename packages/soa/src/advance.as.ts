// The twin is `advanceScalar` in advance.ts.

function advanceOne(out: usize, position: usize, velocity: usize, clock: usize, time: f64, at: usize): void {
  const elapsed = clock ? time - load<f64>(clock + at) : time
  store<f64>(out + at, load<f64>(position + at) + load<f64>(velocity + at) * elapsed)
}

/** Eight rows. Constant offsets fold into the loads, where sums of addresses would not. */
function advanceLine(out: usize, position: usize, velocity: usize, a: v128, b: v128, c: v128, d: v128): void {
  const first = f64x2.add(v128.load(position), f64x2.mul(v128.load(velocity), a))
  const second = f64x2.add(v128.load(position, 16), f64x2.mul(v128.load(velocity, 16), b))
  const third = f64x2.add(v128.load(position, 32), f64x2.mul(v128.load(velocity, 32), c))
  const fourth = f64x2.add(v128.load(position, 48), f64x2.mul(v128.load(velocity, 48), d))
  v128.store(out, first)
  v128.store(out, second, 16)
  v128.store(out, third, 32)
  v128.store(out, fourth, 48)
}

export function advance(
  out: usize,
  position: usize,
  velocity: usize,
  clock: usize,
  time: f64,
  mask: usize,
  rows: u32,
): void {
  const times = f64x2.splat(time)
  for (let first: u32 = 0; first < rows; first += 32) {
    let bits: u32 = mask ? load<u32>(mask + (first >> 3)) : 0xffffffff
    if (rows - first < 32) bits &= (1 << (rows - first)) - 1
    const start = first << 3
    if (~bits) {
      for (; bits; bits &= bits - 1)
        inline.always(advanceOne(out, position, velocity, clock, time, start + (ctz(bits) << 3)))
    } else if (clock) {
      for (let at = start; at < start + 256; at += 64) {
        const a = f64x2.sub(times, v128.load(clock + at))
        const b = f64x2.sub(times, v128.load(clock + at, 16))
        const c = f64x2.sub(times, v128.load(clock + at, 32))
        const d = f64x2.sub(times, v128.load(clock + at, 48))
        inline.always(advanceLine(out + at, position + at, velocity + at, a, b, c, d))
      }
    } else {
      for (let at = start; at < start + 256; at += 64) {
        inline.always(advanceLine(out + at, position + at, velocity + at, times, times, times, times))
      }
    }
  }
}
