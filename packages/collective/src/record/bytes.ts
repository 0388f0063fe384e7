// Whole numbers and tagged values as bytes. docs/formats.md gives the layout.
import { FarfieldError } from '@farfield/base'

export type Value = number | bigint | string | boolean | readonly number[]

/** Where stored values may lie on a grid, so that a step's number is enough. */
export interface Grid {
  readonly min: number
  readonly max: number
  readonly spacing: number
}

const [WHOLE, NEGATIVE, F32, F64, TEXT, LIST, STEP, OTHER] = [0, 1, 2, 3, 4, 5, 6, 7]
const TAGS = 8

const scratch = /* @__PURE__ */ new DataView(/* @__PURE__ */ new ArrayBuffer(8))

const onGrid = ({ min, max, spacing }: Grid, step: number): number => Math.min(min + step * spacing, max)

export class ByteWriter {
  length = 0
  bytes = new Uint8Array(64)

  reserve(more: number): void {
    if (this.length + more <= this.bytes.length) return
    const larger = new Uint8Array(2 * (this.length + more))
    larger.set(this.bytes)
    this.bytes = larger
  }

  /** Seven bits to a byte, lowest first. */
  whole(value: number): void {
    this.reserve(8)
    let rest = value
    for (; rest > 0x7fffffff; rest = Math.floor(rest / 128)) this.bytes[this.length++] = (rest % 128) | 128
    for (; rest > 127; rest >>>= 7) this.bytes[this.length++] = (rest & 127) | 128
    this.bytes[this.length++] = rest
  }

  /** `key` goes into the tag. With `isNarrow`, a value that is a step of the grid as an f32 counts as on it. */
  value(key: number, value: Value, grid?: Grid, isNarrow = false): void {
    if (typeof value === 'number') this.number(key, value, grid, isNarrow)
    else if (typeof value === 'object') {
      this.whole(key * TAGS + LIST)
      this.whole(value.length)
      for (let i = 0; i < value.length; i++) this.number(0, value[i], undefined, false)
    } else {
      const text = String(value)
      this.whole(key * TAGS + (typeof value === 'string' ? TEXT : OTHER))
      this.whole(text.length)
      for (let i = 0; i < text.length; i++) this.whole(text.charCodeAt(i))
    }
  }

  private number(key: number, value: number, grid: Grid | undefined, isNarrow: boolean): void {
    const step = grid ? Math.round((value - grid.min) / grid.spacing) : -1
    if (grid && step >= 0 && Object.is(isNarrow ? Math.fround(onGrid(grid, step)) : onGrid(grid, step), value)) {
      this.whole(key * TAGS + STEP)
      this.whole(step)
    } else if (Number.isSafeInteger(value)) {
      this.whole(key * TAGS + (value < 0 || Object.is(value, -0) ? NEGATIVE : WHOLE))
      this.whole(Math.abs(value))
    } else {
      const width = Object.is(Math.fround(value), value) ? 4 : 8
      this.whole(key * TAGS + (width === 4 ? F32 : F64))
      this.reserve(8)
      // Engines differ in the bits of a NaN.
      if (Number.isNaN(value)) scratch.setUint32(0, 0x7fc00000, true)
      else if (width === 4) scratch.setFloat32(0, value, true)
      else scratch.setFloat64(0, value, true)
      for (let i = 0; i < width; i++) this.bytes[this.length++] = scratch.getUint8(i)
    }
  }
}

const damaged = (): FarfieldError => new FarfieldError('A stored record is damaged.')

export class ByteReader {
  bytes: Uint8Array = new Uint8Array(0)
  at = 0
  end = 0
  private tag = 0

  open(bytes: Uint8Array, start: number, end: number): this {
    this.bytes = bytes
    this.at = start
    this.end = end
    return this
  }

  whole(): number {
    const { bytes } = this
    if (this.at < this.end && bytes[this.at] < 128) return bytes[this.at++]
    let value = 0
    for (let scale = 1; this.at < this.end && scale <= Number.MAX_SAFE_INTEGER; scale *= 128) {
      const byte = bytes[this.at++]
      value += (byte & 127) * scale
      if (byte < 128 && value <= Number.MAX_SAFE_INTEGER) return value
    }
    throw damaged()
  }

  /** Reads the next value's tag, and returns its key. `value` then reads the value. */
  key(): number {
    const word = this.whole()
    this.tag = word % TAGS
    return (word - this.tag) / TAGS
  }

  value(grid?: Grid, isNarrow = false): Value {
    const { tag } = this
    if (tag === STEP && grid) return isNarrow ? Math.fround(onGrid(grid, this.whole())) : onGrid(grid, this.whole())
    if (tag < TEXT || tag === STEP) return this.number()
    const length = this.whole()
    if (length > this.end - this.at) throw damaged()
    if (tag === LIST) {
      const list: number[] = []
      while (list.length < length) list.push(this.nextNumber())
      return list
    }
    let text = ''
    while (text.length < length) text += String.fromCharCode(this.whole())
    if (tag === TEXT) return text
    if (/^-?\d+$/.test(text)) return BigInt(text)
    if (text === 'true' || text === 'false') return text === 'true'
    throw damaged()
  }

  nextNumber(): number {
    this.key()
    return this.number()
  }

  private number(): number {
    const { tag } = this
    if (tag <= NEGATIVE) return tag === WHOLE ? this.whole() : -this.whole()
    const width = tag === F32 ? 4 : 8
    if (tag > F64 || this.at + width > this.end) throw damaged()
    for (let i = 0; i < width; i++) scratch.setUint8(i, this.bytes[this.at++])
    return tag === F32 ? scratch.getFloat32(0, true) : scratch.getFloat64(0, true)
  }
}
