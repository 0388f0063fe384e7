// The twin is `advanceScalar` in advance.ts.

function advanceOne(out: usize, position: usize, velocity: usize, clock: usize, time: f64, at: usize): void {
  const elapsed = clock ? time - load<f64>(clock + at) : time
  store<f64>(out + at, load<f64>(position + at) + load<f64>(velocity + at) * elapsed)
}

function advancePair(out: usize, position: usize, velocity: usize, elapsed: v128, at: usize): void {
  v128.store(out + at, f64x2.add(v128.load(position + at), f64x2.mul(v128.load(velocity + at), elapsed)))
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
      for (let at = start; at < start + 256; at += 16) {
        inline.always(advancePair(out, position, velocity, f64x2.sub(times, v128.load(clock + at)), at))
      }
    } else {
      for (let at = start; at < start + 256; at += 64) {
        inline.always(advancePair(out, position, velocity, times, at))
        inline.always(advancePair(out, position, velocity, times, at + 16))
        inline.always(advancePair(out, position, velocity, times, at + 32))
        inline.always(advancePair(out, position, velocity, times, at + 48))
      }
    }
  }
}
