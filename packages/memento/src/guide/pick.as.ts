// The twin is in pick.ts, and the race in race.ts. It writes whole groups of four picks.
// `runners` holds 64 bytes per option: its key, its pace and its index, each four times, and room for `prepare`.

function scramble(word: u32): u32 {
  return rotl<u32>(word * 0xcc9e2d51, 15) * 0x1b873593
}

function rotate(words: v128, by: i32): v128 {
  return v128.or(i32x4.shl(words, by), i32x4.shr_u(words, 32 - by))
}

function timesFive(words: v128): v128 {
  return i32x4.add(i32x4.shl(words, 2), words)
}

/** Murmur's last steps. `mixed` is the rotated state, with the scrambled and rotated word already in it. */
function finish(mixed: v128, offset: v128, length: v128, first: v128, second: v128): v128 {
  let hash = v128.xor(i32x4.add(inline.always(timesFive(mixed)), offset), length)
  hash = i32x4.mul(v128.xor(hash, i32x4.shr_u(hash, 16)), first)
  hash = i32x4.mul(v128.xor(hash, i32x4.shr_u(hash, 13)), second)
  return v128.xor(hash, i32x4.shr_u(hash, 16))
}

/** Rotation distributes over xor, so a key's share of the hash is worked out once. It fills `constants` too. */
export function prepare(runners: usize, end: usize, constants: usize): void {
  for (let at = runners; at < end; at += 64) v128.store(at, i32x4.splat(rotl<u32>(scramble(load<u32>(at)), 13)), 48)
  // V8 would rebuild a literal vector from scalars at every use.
  v128.store(constants, i32x4.splat(0xe6546b64))
  v128.store(constants, i32x4.splat(12), 16)
  v128.store(constants, i32x4.splat(0x85ebca6b), 32)
  v128.store(constants, i32x4.splat(0xc2b2ae35), 48)
  v128.store(constants, i32x4.splat(1), 64)
  v128.store(constants, i32x4.splat(0x3f3504f3), 80)
  v128.store(constants, i32x4.splat(24), 96)
  v128.store(constants, f32x4.splat(1), 112)
  v128.store(constants, f32x4.splat(1.442646), 128)
  v128.store(constants, f32x4.splat(-0.720555), 144)
  v128.store(constants, f32x4.splat(0.485307), 160)
  v128.store(constants, f32x4.splat(-0.390895), 176)
  v128.store(constants, f32x4.splat(0.254754), 192)
}

/** Each pass is short, so that the processor overlaps many rounds of its long chain of multiplications. */
function hashAll(hashes: usize, states: usize, bytes: usize, key: v128, constants: usize): void {
  const offset = v128.load(constants)
  const length = v128.load(constants, 16)
  const first = v128.load(constants, 32)
  const second = v128.load(constants, 48)
  for (let at: usize = 0; at < bytes; at += 32) {
    v128.store(hashes + at, inline.always(finish(v128.xor(v128.load(states + at), key), offset, length, first, second)))
    v128.store(
      hashes + at,
      inline.always(finish(v128.xor(v128.load(states + at, 16), key), offset, length, first, second)),
      16,
    )
  }
}

/** Turns hashes into waits, in place. */
function waitAll(hashes: usize, bytes: usize, constants: usize): void {
  const odd = v128.load(constants, 64)
  const sqrtHalf = v128.load(constants, 80)
  const top = v128.load(constants, 96)
  const one = v128.load(constants, 112)
  const c0 = v128.load(constants, 128)
  const c1 = v128.load(constants, 144)
  const c2 = v128.load(constants, 160)
  const c3 = v128.load(constants, 176)
  const c4 = v128.load(constants, 192)
  for (let at = hashes; at < hashes + bytes; at += 16) {
    const bits = f32x4.convert_i32x4_s(v128.or(i32x4.shr_u(v128.load(at), 8), odd))
    const exponent = i32x4.shr_s(i32x4.sub(bits, sqrtHalf), 23)
    const f = f32x4.sub(i32x4.sub(bits, i32x4.shl(exponent, 23)), one)
    let sum = f32x4.add(f32x4.mul(f, c4), c3)
    sum = f32x4.add(f32x4.mul(f, sum), c2)
    sum = f32x4.add(f32x4.mul(f, sum), c1)
    sum = f32x4.add(f32x4.mul(f, sum), c0)
    v128.store(at, f32x4.sub(f32x4.convert_i32x4_s(i32x4.sub(top, exponent)), f32x4.mul(f, sum)))
  }
}

// `scratch` holds five rows, which stay in the first-level cache. The first has the things' rotated streams.
const ROW: usize = 2048
const WAITS: usize = ROW
const BESTS: usize = 2 * ROW
const WINNERS: usize = 3 * ROW
const FIRST_DRAWS: usize = 4 * ROW

function raceAll(scratch: usize, bytes: usize, runner: usize, hasSurprise: bool, limit: v128, one: v128): void {
  const pace = v128.load(runner, 16)
  const index = v128.load(runner, 32)
  for (let at = scratch; at < scratch + bytes; at += 16) {
    const own = hasSurprise ? v128.bitselect(one, pace, i32x4.le_u(v128.load(at, FIRST_DRAWS), limit)) : pace
    // Positive floats sort as their bits do.
    const time = f32x4.mul(v128.load(at, WAITS), own)
    const best = v128.load(at, BESTS)
    v128.store(at, v128.bitselect(index, v128.load(at, WINNERS), i32x4.lt_s(time, best)), WINNERS)
    v128.store(at, i32x4.min_s(time, best), BESTS)
  }
}

/** A thing is surprised if its first draw is at most `lastSurprise`. */
export function pick(
  out: usize,
  seeds: usize,
  count: u32,
  field: u32,
  runners: usize,
  end: usize,
  constants: usize,
  scratch: usize,
  hasSurprise: bool,
  lastSurprise: u32,
): void {
  const offset = v128.load(constants)
  const one = v128.load(constants, 112)
  const fieldKey = i32x4.splat(scramble(field))
  const limit = i32x4.splat(lastSurprise)
  for (let done: usize = 0; done < count << 2; done += ROW) {
    const bytes = min<usize>(ROW, (count << 2) - done)
    for (let at: usize = 0; at < bytes; at += 16) {
      let state = i32x4.mul(v128.load(seeds + done + at), i32x4.splat(0xcc9e2d51))
      state = i32x4.mul(inline.always(rotate(state, 15)), i32x4.splat(0x1b873593))
      state = i32x4.add(inline.always(timesFive(inline.always(rotate(state, 13)))), offset)
      state = i32x4.add(inline.always(timesFive(inline.always(rotate(v128.xor(state, fieldKey), 13)))), offset)
      v128.store(scratch + at, inline.always(rotate(state, 13)))
      v128.store(scratch + at, i32x4.splat(0x7f800000), BESTS)
    }
    if (hasSurprise) hashAll(scratch + FIRST_DRAWS, scratch, bytes, i32x4.splat(0), constants)
    for (let runner = runners; runner < end; runner += 64) {
      hashAll(scratch + WAITS, scratch, bytes, v128.load(runner, 48), constants)
      waitAll(scratch + WAITS, bytes, constants)
      if (hasSurprise) inline.always(raceAll(scratch, bytes, runner, true, limit, one))
      else inline.always(raceAll(scratch, bytes, runner, false, limit, one))
    }
    for (let at: usize = 0; at < bytes; at += 16) {
      const picks = v128.load(scratch + at, WINNERS)
      v128.store64_lane(out + ((done + at) >> 1), i16x8.narrow_i32x4_u(picks, picks), 0)
    }
  }
}
