// MurmurHash3_x86_32, by Austin Appleby, fed whole little-endian words. Saves depend on every bit of it.

const rotate = (word: number, by: number): number => (word << by) | (word >>> (32 - by))

export function mixHash(state: number, word: number): number {
  const scrambled = Math.imul(rotate(Math.imul(word, 0xcc9e2d51), 15), 0x1b873593)
  return (Math.imul(rotate(state ^ scrambled, 13), 5) + 0xe6546b64) | 0
}

/** Returns a signed word, which stays unboxed where an unsigned one may not. */
export function finishHash(state: number, words: number): number {
  let hash = state ^ (words * 4)
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b)
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35)
  return hash ^ (hash >>> 16)
}
