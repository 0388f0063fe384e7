// MurmurHash3_x86_32, by Austin Appleby. Saves depend on every bit of it.

const rotate = (word: number, by: number): number => (word << by) | (word >>> (32 - by))

const scramble = (word: number): number => Math.imul(rotate(Math.imul(word, 0xcc9e2d51), 15), 0x1b873593)

/** Mixes one 32-bit word into a hash's state, which starts as your seed. End with `finishHash`. */
export function mixHash(state: number, word: number): number {
  return (Math.imul(rotate(state ^ scramble(word), 13), 5) + 0xe6546b64) | 0
}

/** Returns a signed word, which stays unboxed where an unsigned one may not. */
export function finishHash(state: number, words: number): number {
  let hash = state ^ (words * 4)
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b)
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35)
  return hash ^ (hash >>> 16)
}

/** The hash of any bytes, as a uint32. */
export function hashBytes(bytes: Uint8Array, seed = 0): number {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length)
  const whole = bytes.length - (bytes.length % 4)
  let state = seed | 0
  let tail = 0
  for (let at = 0; at < whole; at += 4) state = mixHash(state, view.getInt32(at, true))
  for (let at = bytes.length; at-- > whole; ) tail = (tail << 8) | bytes[at]
  return finishHash(state ^ scramble(tail), bytes.length / 4) >>> 0
}
