import { encode } from 'fast-png'

/** Red, green and blue, from 0 to 255. */
export type Color = readonly [number, number, number]

/** Each is five rows of three dots, and each digit is a row in binary. */
const GLYPHS: Readonly<Record<string, string>> = {
  0: '75557',
  1: '26227',
  2: '71747',
  3: '71317',
  4: '55711',
  5: '74717',
  6: '74757',
  7: '71122',
  8: '75757',
  9: '75717',
  '.': '00002',
  '-': '00700',
  '=': '07070',
  m: '00775',
  y: '55316',
}
const DOT = 3
export const LETTER_WIDTH = 4 * DOT
export const LETTER_HEIGHT = 5 * DOT

/** Pixels to draw on. Whatever falls outside them is left out. */
export class Canvas {
  private readonly data: Uint8Array

  constructor(
    readonly width: number,
    readonly height: number,
  ) {
    this.data = new Uint8Array(3 * width * height).fill(255)
  }

  set(x: number, y: number, color: Color): void {
    if (x >= 0 && y >= 0 && x < this.width && y < this.height) this.data.set(color, 3 * (y * this.width + x))
  }

  fill(left: number, top: number, width: number, height: number, color: Color): void {
    for (let y = top; y < top + height; y++) for (let x = left; x < left + width; x++) this.set(x, y, color)
  }

  line(x0: number, y0: number, x1: number, y1: number, width: number, color: Color): void {
    let [from, to] = [0, 1]
    // A line may run far outside, so only the part that shows is stepped along.
    for (const [start, run, size] of [
      [x0, x1 - x0, this.width],
      [y0, y1 - y0, this.height],
    ]) {
      const [enters, leaves] = [(-width - start) / run, (size + width - start) / run]
      from = Math.max(from, Math.min(enters, leaves))
      to = Math.min(to, Math.max(enters, leaves))
    }
    const step = 0.5 / Math.max(1, Math.abs(x1 - x0), Math.abs(y1 - y0))
    for (let along = from; along < to + step && from <= to; along += step) {
      const t = Math.min(along, to)
      const [x, y] = [x0 + t * (x1 - x0), y0 + t * (y1 - y0)]
      this.fill(Math.round(x - width / 2), Math.round(y - width / 2), width, width, color)
    }
  }

  /** It has only digits, and what heights and lengths need. */
  write(left: number, top: number, text: string, color: Color): void {
    for (const [place, letter] of [...text].entries()) {
      for (const [row, dots] of [...(GLYPHS[letter] ?? '')].entries()) {
        for (let column = 0; column < 3; column++) {
          if (Number(dots) & (4 >> column))
            this.fill(left + place * LETTER_WIDTH + column * DOT, top + row * DOT, DOT, DOT, color)
        }
      }
    }
  }

  paste({ width, height, data }: Canvas, left: number, top: number): void {
    for (let y = 0; y < height; y++)
      this.data.set(data.subarray(3 * width * y, 3 * width * (y + 1)), 3 * ((top + y) * this.width + left))
  }

  toPng(): Uint8Array {
    return encode({ width: this.width, height: this.height, data: this.data, channels: 3 })
  }
}
