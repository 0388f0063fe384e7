import { FarfieldError, finishHash, mixHash } from '@farfield/base'

// Each part is a tag word and then its payload, so different lists never give the hash the same input.
const INTEGER = 1
const FLOAT = 2
const STRING = 3

const float = /* @__PURE__ */ new DataView(/* @__PURE__ */ new ArrayBuffer(8))

export type SeedPart = number | string

export function wordsIn(part: SeedPart): number {
  if (typeof part === 'string') return 1 + ((part.length + 1) >> 1)
  return (part | 0) === part ? 2 : 3
}

export function mixPart(state: number, part: SeedPart): number {
  if (typeof part === 'string') {
    let next = mixHash(state, (part.length << 2) | STRING)
    for (let i = 0; i < part.length; i += 2) {
      next = mixHash(next, part.charCodeAt(i) | (i + 1 < part.length ? part.charCodeAt(i + 1) << 16 : 0))
    }
    return next
  }
  if (typeof part !== 'number' || Number.isNaN(part)) {
    throw new FarfieldError(`A seed is made of numbers and strings, but was given ${String(part)}.`)
  }
  if ((part | 0) === part) return mixHash(mixHash(state, INTEGER), part)
  float.setFloat64(0, part)
  return mixHash(mixHash(mixHash(state, FLOAT), float.getInt32(4)), float.getInt32(0))
}

/** Hashes numbers and strings to a uint32. Seeds may collide, so they feed generation and never identify. */
export function seedOf(...parts: readonly (number | string)[]): number {
  let state = 0
  let words = 0
  for (let i = 0; i < parts.length; i++) {
    state = mixPart(state, parts[i])
    words += wordsIn(parts[i])
  }
  return finishHash(state, words) >>> 0
}

/** A game draws with the same few names over and over, and looking one up is quicker than hashing it. */
const keyHashes = /* @__PURE__ */ new Map<string, number>()
const MOST_KEYS = 1024

/** A key goes into a draw as its own seed, so a batch hashes it once. */
export function hashKey(key: SeedPart): number {
  const known = typeof key === 'string' ? keyHashes.get(key) : undefined
  if (known !== undefined) return known
  const hash = finishHash(mixPart(0, key), wordsIn(key))
  if (typeof key === 'string' && keyHashes.size < MOST_KEYS) keyHashes.set(key, hash)
  return hash
}

export const joinStream = (seed: number, keyHash: number): number => mixHash(mixHash(0, seed), keyHash)

/** The state from which `nthUniform` draws. */
export function streamOf(seed: number, key: string | number): number {
  if (!Number.isInteger(seed) || seed > 0xffffffff || seed < -0x80000000) {
    throw new FarfieldError(`A seed must be a 32-bit whole number, but is ${seed}. Get one from seedOf.`)
  }
  return joinStream(seed, hashKey(key))
}

export const nthWord = (stream: number, n: number): number => finishHash(mixHash(stream, n), 3) >>> 0

export const nthUniform = (stream: number, n: number): number => nthWord(stream, n) / 0x100000000

/** A number in [0, 1) that depends only on the seed and the key. */
export const uniform = (seed: number, key: string | number): number => nthUniform(streamOf(seed, key), 0)
