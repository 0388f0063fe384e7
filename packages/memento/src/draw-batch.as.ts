// The twins are the loops of draw-batch.ts. Every count is a multiple of 4, so nothing past a column is written.

const TWO_TO_20: f64 = 1048576
const BLOCK_ROWS: u32 = 1024

let block: usize = 0

// V8 builds a vector constant or a splat anew on every pass of a loop, but reads a variable in one instruction.
let scrambleFirst = i32x4.splat(0)
let scrambleSecond = i32x4.splat(0)
let stirOffset = i32x4.splat(0)
let finishFirst = i32x4.splat(0)
let finishSecond = i32x4.splat(0)
let drawBytes = i32x4.splat(0)
let highHalves = i32x4.splat(0)
let scrambledKey = i32x4.splat(0)
let offsets = i32x4.splat(0)
let scales = i32x4.splat(0)
let origin = i32x4.splat(0)

/** Batches in one arena share this module, so each names its own scratch before every call. */
export function setUp(scratch: usize): void {
  block = scratch
  scrambleFirst = i32x4.splat(0xcc9e2d51)
  scrambleSecond = i32x4.splat(0x1b873593)
  stirOffset = i32x4.splat(0xe6546b64)
  finishFirst = i32x4.splat(0x85ebca6b)
  finishSecond = i32x4.splat(0xc2b2ae35)
  drawBytes = i32x4.splat(12)
  highHalves = i32x4.splat(0x41300000)
}

function rotate(words: v128, by: i32): v128 {
  return v128.or(i32x4.shl(words, by), i32x4.shr_u(words, 32 - by))
}

function scramble(words: v128): v128 {
  return i32x4.mul(inline.always(rotate(i32x4.mul(words, scrambleFirst), 15)), scrambleSecond)
}

/** The part of a MurmurHash3 round that follows the XOR. Scrambling 0 gives 0, so a zero on either side skips that. */
function stir(states: v128): v128 {
  const rotated = inline.always(rotate(states, 13))
  return i32x4.add(i32x4.shl(rotated, 2), i32x4.add(rotated, stirOffset))
}

function mix(states: v128, words: v128): v128 {
  return inline.always(stir(v128.xor(states, scramble(words))))
}

function finish(states: v128, bytes: v128): v128 {
  let hash = v128.xor(states, bytes)
  hash = i32x4.mul(v128.xor(hash, i32x4.shr_u(hash, 16)), finishFirst)
  hash = i32x4.mul(v128.xor(hash, i32x4.shr_u(hash, 13)), finishSecond)
  return v128.xor(hash, i32x4.shr_u(hash, 16))
}

/** A hash is one long chain, and the processor overlaps more rows when it is cut into short loops over a block. */
function beginWords(seeds: usize, start: u32, count: u32): u32 {
  const bytes = min<u32>(count - start, BLOCK_ROWS) << 2
  const from = seeds + (start << 2)
  const states = block
  for (let at: u32 = 0; at < bytes; at += 16) {
    v128.store(states + at, v128.xor(inline.always(stir(scramble(v128.load(from + at)))), scrambledKey))
  }
  for (let at: u32 = 0; at < bytes; at += 16) v128.store(states + at, inline.always(stir(stir(v128.load(states + at)))))
  return start + (bytes >> 2)
}

/** Word 0 of four rows in the block that was last begun. */
function wordsAt(row: u32): v128 {
  return inline.always(finish(v128.load(block + ((row & (BLOCK_ROWS - 1)) << 2)), drawBytes))
}

/** A word under the high half of 2^20 is the f64 2^20 + word / 2^32. This takes `origin` from that. */
function firstPair(words: v128): v128 {
  return f64x2.sub(i32x4.shuffle(words, highHalves, 0, 4, 1, 5), origin)
}

function secondPair(words: v128): v128 {
  return f64x2.sub(i32x4.shuffle(words, highHalves, 2, 6, 3, 7), origin)
}

function storeFloats(out: usize, row: u32, isSingle: bool, first: v128, second: v128): void {
  if (isSingle) {
    v128.store64_lane(out + (row << 2), f32x4.demote_f64x2_zero(first), 0)
    v128.store64_lane(out + (row << 2), f32x4.demote_f64x2_zero(second), 0, 8)
  } else {
    v128.store(out + (row << 3), first)
    v128.store(out + (row << 3), second, 16)
  }
}

/** Lists the rows of the lanes that are set, and returns the list's new length. */
function leave(list: usize, length: u32, row: u32, lanes: v128): u32 {
  for (let bits = i32x4.bitmask(lanes); bits !== 0; bits &= bits - 1)
    store<u32>(list + (length++ << 2), row + ctz(bits))
  return length
}

/** `state` and `words` are those of the prefix. Every number must fit in an int32. */
export function seedsFrom(out: usize, count: u32, state: i32, words: i32, first: i32): void {
  const tagged = inline.always(mix(i32x4.splat(state), i32x4.splat(1)))
  const bytes = i32x4.splat((words + 2) << 2)
  let numbers = i32x4.add(i32x4.splat(first), i32x4(0, 1, 2, 3))
  for (let row: u32 = 0; row < count; row += 4) {
    v128.store(out + (row << 2), inline.always(finish(mix(tagged, numbers), bytes)))
    numbers = i32x4.add(numbers, i32x4.splat(4))
  }
}

/** Adds a column of f64 parts to hashes under way. Returns false if one is NaN. */
export function mixParts(states: usize, words: usize, count: u32, parts: usize): bool {
  let isNumber = i32x4.splat(-1)
  for (let row: u32 = 0; row < count; row += 4) {
    const at = row << 2
    const first = v128.load(parts + (row << 3))
    const second = v128.load(parts + (row << 3), 16)
    const firstWhole = i32x4.trunc_sat_f64x2_s_zero(first)
    const secondWhole = i32x4.trunc_sat_f64x2_s_zero(second)
    const isFirstWhole = f64x2.eq(f64x2.convert_low_i32x4_s(firstWhole), first)
    const isSecondWhole = f64x2.eq(f64x2.convert_low_i32x4_s(secondWhole), second)
    const isWhole = i32x4.shuffle(isFirstWhole, isSecondWhole, 0, 2, 4, 6)
    const wholes = i32x4.shuffle(firstWhole, secondWhole, 0, 1, 4, 5)
    // A set lane is -1, which takes the tag from 2 to 1 and the length from 3 to 2.
    const tagged = inline.always(mix(v128.load(states + at), i32x4.add(i32x4.splat(2), isWhole)))
    const short = inline.always(mix(tagged, v128.bitselect(wholes, i32x4.shuffle(first, second, 0, 2, 4, 6), isWhole)))
    v128.store(
      states + at,
      v128.bitselect(short, inline.always(mix(short, i32x4.shuffle(first, second, 1, 3, 5, 7))), isWhole),
    )
    v128.store(words + at, i32x4.add(v128.load(words + at), i32x4.add(i32x4.splat(3), isWhole)))
    isNumber = v128.and(isNumber, v128.and(f64x2.eq(first, first), f64x2.eq(second, second)))
  }
  return i32x4.all_true(isNumber)
}

export function finishSeeds(states: usize, words: usize, count: u32): void {
  for (let at: u32 = 0; at < count << 2; at += 16) {
    v128.store(states + at, inline.always(finish(v128.load(states + at), i32x4.shl(v128.load(words + at), 2))))
  }
}

export function between(out: usize, count: u32, seeds: usize, key: i32, min: f64, span: f64, isSingle: bool): void {
  scrambledKey = inline.always(scramble(i32x4.splat(key)))
  offsets = f64x2.splat(min)
  scales = f64x2.splat(span)
  origin = f64x2.splat(TWO_TO_20)
  for (let row: u32 = 0; row < count; ) {
    for (const end = beginWords(seeds, row, count); row < end; row += 4) {
      const words = inline.always(wordsAt(row))
      const first = f64x2.add(offsets, f64x2.mul(scales, inline.always(firstPair(words))))
      const second = f64x2.add(offsets, f64x2.mul(scales, inline.always(secondPair(words))))
      inline.always(storeFloats(out, row, isSingle, first, second))
    }
  }
}

/** Writes 32-bit integers. Rows that must draw again are listed in `left`, and their number is returned. */
export function integer(out: usize, count: u32, seeds: usize, key: i32, min: i32, span: u32, left: usize): u32 {
  scrambledKey = inline.always(scramble(i32x4.splat(key)))
  offsets = i32x4.splat(min)
  scales = i32x4.splat(span)
  const surplus = i32x4.splat(i32((u64(1) << 32) % u64(span)))
  let leftCount: u32 = 0
  for (let row: u32 = 0; row < count; ) {
    for (const end = beginWords(seeds, row, count); row < end; row += 4) {
      const words = inline.always(wordsAt(row))
      const first = i64x2.extmul_low_i32x4_u(words, scales)
      const second = i64x2.extmul_high_i32x4_u(words, scales)
      v128.store(out + (row << 2), i32x4.add(offsets, i32x4.shuffle(first, second, 1, 3, 5, 7)))
      leftCount = inline.always(
        leave(left, leftCount, row, i32x4.lt_u(i32x4.shuffle(first, second, 0, 2, 4, 6), surplus)),
      )
    }
  }
  return leftCount
}

function horner(sum: v128, r: v128, coefficient: f64): v128 {
  return f64x2.add(f64x2.mul(sum, r), f64x2.splat(coefficient))
}

function middle(q: v128): v128 {
  const r = f64x2.mul(q, q)
  let above = inline.always(horner(f64x2.splat(-39.69683028665376), r, 220.9460984245205))
  above = inline.always(horner(horner(above, r, -275.9285104469687), r, 138.357751867269))
  above = inline.always(horner(horner(above, r, -30.66479806614716), r, 2.506628277459239))
  let below = inline.always(horner(f64x2.splat(-54.47609879822406), r, 161.5858368580409))
  below = inline.always(horner(horner(below, r, -155.6989798598866), r, 66.80131188771972))
  below = inline.always(horner(horner(below, r, -13.28068155288572), r, 1))
  return f64x2.div(f64x2.mul(above, q), below)
}

/** How many words fall in each tail: 0.02425 × 2^32, rounded. */
const TAIL_WORDS = 104152957

/** Rows in the tails are listed in `left`, and their number is returned. */
export function normal(
  out: usize,
  count: u32,
  seeds: usize,
  key: i32,
  mean: f64,
  deviation: f64,
  isSingle: bool,
  left: usize,
): u32 {
  scrambledKey = inline.always(scramble(i32x4.splat(key)))
  offsets = f64x2.splat(mean)
  scales = f64x2.splat(deviation)
  origin = f64x2.splat(TWO_TO_20 + 0.5)
  const halfStep = f64x2.splat(0.5 / 4294967296.0)
  let leftCount: u32 = 0
  for (let row: u32 = 0; row < count; ) {
    for (const end = beginWords(seeds, row, count); row < end; row += 4) {
      const words = inline.always(wordsAt(row))
      const first = f64x2.mul(scales, inline.always(middle(f64x2.add(firstPair(words), halfStep))))
      const second = f64x2.mul(scales, inline.always(middle(f64x2.add(secondPair(words), halfStep))))
      inline.always(storeFloats(out, row, isSingle, f64x2.add(offsets, first), f64x2.add(offsets, second)))
      // The upper tail wraps round to sit beside the lower.
      const isInTail = i32x4.lt_u(i32x4.add(words, i32x4.splat(TAIL_WORDS)), i32x4.splat(2 * TAIL_WORDS))
      leftCount = inline.always(leave(left, leftCount, row, isInTail))
    }
  }
  return leftCount
}
