// Sets of entity ids, one bit each.

export const wordsFor = (rows: number): number => (rows + 31) >>> 5

export const hasBit = (bits: Uint32Array, id: number): boolean => (bits[id >>> 5] & (1 << id)) !== 0

export function setBit(bits: Uint32Array, id: number, isSet: boolean): void {
  if (isSet) bits[id >>> 5] |= 1 << id
  else bits[id >>> 5] &= ~(1 << id)
}

/** Writes the ids below `rows` in rising order. */
export function listBits(bits: Uint32Array, rows: number, out: Int32Array): void {
  let count = 0
  for (let word = 0; word * 32 < rows; word++) {
    for (let rest = bits[word] | 0; rest !== 0; rest &= rest - 1)
      out[count++] = word * 32 + 31 - Math.clz32(rest & -rest)
  }
}
