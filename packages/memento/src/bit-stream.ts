import { FarfieldError } from '@farfield/base'

/** Bits fill each byte from its lowest, and each number goes in from its lowest bit. */
export class BitWriter {
  private readonly bytes: number[] = []
  private length = 0

  write(value: number, bits: number): void {
    for (let bit = 0; bit < bits; bit++, this.length++) {
      if ((this.length & 7) === 0) this.bytes.push(0)
      this.bytes[this.length >> 3] |= ((value >>> bit) & 1) << (this.length & 7)
    }
  }

  /** Elias gamma code of `count + 1`: 0 takes one bit, 1 and 2 take three, and so on. */
  writeCount(count: number): void {
    const bits = 31 - Math.clz32(count + 1)
    this.write(0, bits)
    this.write(1, 1)
    this.write(count + 1, bits)
  }

  finish(): Uint8Array {
    return Uint8Array.from(this.bytes)
  }
}

export class BitReader {
  private position = 0

  constructor(private readonly bytes: Uint8Array) {}

  read(bits: number): number {
    if (this.position + bits > this.bytes.length * 8)
      throw new FarfieldError(`A memento ends early, at byte ${this.bytes.length}.`)
    let value = 0
    for (let bit = 0; bit < bits; bit++, this.position++) {
      value |= ((this.bytes[this.position >> 3] >> (this.position & 7)) & 1) << bit
    }
    return value >>> 0
  }

  /** Whether only the padding of the last byte is left. */
  get isAtEnd(): boolean {
    return this.bytes.length * 8 - this.position < 8
  }

  readCount(): number {
    let bits = 0
    while (this.read(1) === 0)
      if (++bits > 30) throw new FarfieldError(`A memento is corrupt at byte ${this.position >> 3}.`)
    return (1 << bits) + this.read(bits) - 1
  }
}
