import { FarfieldError } from '@farfield/base'

/** Writes unsigned 32-bit numbers as LEB128. */
export class WholeWriter {
  private bytes = new Uint8Array(1024)
  private length = 0

  write(whole: number): void {
    if (this.length + 5 > this.bytes.length) {
      const larger = new Uint8Array(2 * this.bytes.length)
      larger.set(this.bytes)
      this.bytes = larger
    }
    let left = whole
    for (; left >= 128; left >>>= 7) this.bytes[this.length++] = left | 128
    this.bytes[this.length++] = left
  }

  finish(): Uint8Array {
    return this.bytes.subarray(0, this.length)
  }
}

export class WholeReader {
  private at = 0

  /** `name` starts each error, as in "The list of corners". */
  constructor(
    private readonly name: string,
    private readonly bytes: Uint8Array,
  ) {}

  read(): number {
    let whole = 0
    for (let shift = 0; shift < 35 && this.at < this.bytes.length; shift += 7) {
      const byte = this.bytes[this.at++]
      whole |= (byte & 127) << shift
      if (byte < 128) return whole >>> 0
    }
    throw new FarfieldError(`${this.name} is cut off at byte ${this.at}.`)
  }
}
