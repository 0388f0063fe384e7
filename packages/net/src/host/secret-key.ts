// A player who learns some secret values must not be able to work out the rest, so their seeds come from a keyed hash.
import { FarfieldError } from '@farfield/base'
import { blake2s } from '@noble/hashes/blake2.js'
import { bytesToHex, randomBytes, utf8ToBytes } from '@noble/hashes/utils.js'

const SHORTEST_KEY = 16

export const randomKey = (): string => bytesToHex(randomBytes(32))

export function seedsFrom(secretKey: string): (address: string) => number {
  if (typeof secretKey !== 'string' || secretKey.length < SHORTEST_KEY)
    throw new FarfieldError(`A secretKey must be text of at least ${SHORTEST_KEY} characters, or it could be guessed.`)
  const key = blake2s(utf8ToBytes(secretKey))
  return (address) => {
    const [a, b, c, d] = blake2s(utf8ToBytes(address), { key, dkLen: 4 })
    return (a | (b << 8) | (c << 16) | (d << 24)) >>> 0
  }
}
