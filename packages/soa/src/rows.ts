import type { Column } from '@farfield/base'

/**
 * Treats many columns as rows of raw bits. Columns are grouped by width, so that each loop meets one kind of
 * array: a loop over mixed typed arrays is several times slower.
 */
export class Rows {
  private readonly bytes: Uint8Array[] = []
  private readonly halves: Uint16Array[] = []
  private readonly words: Uint32Array[] = []
  private readonly pairs: Uint32Array[] = []

  add({ buffer, byteOffset, length, BYTES_PER_ELEMENT: width }: Column): void {
    if (width === 1) this.bytes.push(new Uint8Array(buffer, byteOffset, length))
    else if (width === 2) this.halves.push(new Uint16Array(buffer, byteOffset, length))
    else if (width === 4) this.words.push(new Uint32Array(buffer, byteOffset, length))
    else this.pairs.push(new Uint32Array(buffer, byteOffset, length * 2))
  }

  /** `source` must have the same columns in the same order. */
  copy(row: number, source: Rows, from: number): void {
    const { bytes, halves, words, pairs } = this
    for (let i = 0; i < bytes.length; i++) bytes[i][row] = source.bytes[i][from]
    for (let i = 0; i < halves.length; i++) halves[i][row] = source.halves[i][from]
    for (let i = 0; i < words.length; i++) words[i][row] = source.words[i][from]
    for (let i = 0; i < pairs.length; i++) {
      const target = pairs[i]
      const origin = source.pairs[i]
      target[row * 2] = origin[from * 2]
      target[row * 2 + 1] = origin[from * 2 + 1]
    }
  }

  equals(row: number, other: Rows): boolean {
    const { bytes, halves, words, pairs } = this
    for (let i = 0; i < bytes.length; i++) if (bytes[i][row] !== other.bytes[i][row]) return false
    for (let i = 0; i < halves.length; i++) if (halves[i][row] !== other.halves[i][row]) return false
    for (let i = 0; i < words.length; i++) if (words[i][row] !== other.words[i][row]) return false
    for (let i = 0; i < pairs.length; i++) {
      const theirs = other.pairs[i]
      if (pairs[i][row * 2] !== theirs[row * 2] || pairs[i][row * 2 + 1] !== theirs[row * 2 + 1]) return false
    }
    return true
  }
}
