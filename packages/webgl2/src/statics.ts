import { checkInteger, FarfieldError, type Instances, type Point } from '@farfield/base'
import { isMirrored, missingColumn, rowsOf, writeScale } from './instances'
import { largestSide } from './limits'
import { UNITS } from './program'
import type { StaticInstances } from './renderer'
import { CELL } from './shaders'
import { createTexture } from './textures'
import { MOST_COLUMNS } from './variants'

const packPair = (low: number, high: number): number =>
  (Math.round(low * 32767) & 0xffff) | (Math.round(high * 32767) << 16)

/**
 * Instances in a texture, which the vertex shader reads by row. Their three texels are the cell and the colour; the
 * place in the cell and half the orientation; and the scale and the other half. Any columns follow.
 */
export class Statics implements StaticInstances {
  readonly texels: number
  /** How many rows lie side by side in the texture, once there is one. */
  perLine = 1
  /** −1 for each mirrored row, if there are any. */
  signs: Int8Array | undefined
  private readonly names: readonly string[]
  private readonly words: Uint32Array
  private readonly floats: Float32Array
  private texture: WebGLTexture | null = null
  private isDisposed = false
  /** By line of the texture, the rows that have changed since it was uploaded. */
  private readonly changed = new Map<number, { first: number; end: number }>()

  constructor(
    private readonly gl: WebGL2RenderingContext,
    readonly source: Instances,
    readonly count: number,
    private readonly beforeDispose: () => void,
  ) {
    const columns = Object.values(source.columns ?? {})
    checkInteger(
      'The count of static instances',
      count,
      0,
      Math.min(rowsOf(source), ...columns.map(({ length }) => length)),
    )
    checkInteger('The number of columns of static instances', columns.length, 0, MOST_COLUMNS)
    this.names = Object.keys(source.columns ?? {})
    this.texels = 3 + Math.ceil(columns.length / 4)
    if (!gl.isContextLost()) this.layOut()
    this.words = new Uint32Array(count * this.texels * 4)
    this.floats = new Float32Array(this.words.buffer)
    this.update(0, count)
  }

  update(first: number, count = 1): void {
    this.checkOpen()
    checkInteger('The first row to update', first, 0, this.count)
    const end = first + checkInteger('The number of rows to update', count, 0, this.count - first)
    for (let row = first; row < end; row++) this.write(row)
    const { perLine } = this
    for (let line = Math.floor(first / perLine); this.texture && count > 0 && line * perLine < end; line++) {
      const range = this.changed.get(line) ?? { first: Number.POSITIVE_INFINITY, end: 0 }
      range.first = Math.min(range.first, Math.max(first, line * perLine))
      range.end = Math.max(range.end, Math.min(end, (line + 1) * perLine))
      this.changed.set(line, range)
    }
  }

  /** Brings the texture up to date, and returns how many bytes that took. */
  bind(): number {
    const { gl, count } = this
    let bytes = 0
    gl.activeTexture(gl.TEXTURE0 + UNITS.uStatics)
    if (!this.texture) {
      const perLine = this.layOut()
      const lines = Math.max(Math.ceil(count / perLine), 1)
      this.texture = createTexture(gl, gl.RGBA32UI, perLine * this.texels, lines, gl.NEAREST)
      const rest = count % perLine
      bytes = this.upload(0, perLine, Math.floor(count / perLine)) + this.upload(count - rest, rest, 1)
    }
    gl.bindTexture(gl.TEXTURE_2D, this.texture)
    if (this.changed.size === 0) return bytes
    for (const { first, end } of this.changed.values()) bytes += this.upload(first, end - first, 1)
    this.changed.clear()
    return bytes
  }

  indexOf(column: string): number {
    if (!this.names.includes(column)) throw missingColumn(column, this.names)
    return this.names.indexOf(column)
  }

  /** How far a row is along a direction from a point. */
  depthOf(row: number, eye: Point, direction: Point): number {
    const { words, floats } = this
    const at = row * this.texels * 4
    return (
      ((words[at] | 0) * CELL + floats[at + 4] - eye.x) * direction.x +
      ((words[at + 1] | 0) * CELL + floats[at + 5] - eye.y) * direction.y +
      ((words[at + 2] | 0) * CELL + floats[at + 6] - eye.z) * direction.z
    )
  }

  /** The texture went with the context. */
  forgetTexture(): void {
    this.texture = null
    this.changed.clear()
  }

  dispose(): void {
    try {
      this.beforeDispose()
    } finally {
      this.gl.deleteTexture(this.texture)
      this.forgetTexture()
      this.isDisposed = true
    }
  }

  /** The texture is narrow, unless the device has too few lines for that. */
  private layOut(): number {
    const side = largestSide(this.gl)
    checkInteger('The count of static instances on this device', this.count, 0, side * Math.floor(side / this.texels))
    this.perLine = Math.max(256, Math.ceil(this.count / side))
    return this.perLine
  }

  /** Sends some lines of `rows` rows each, and returns their bytes. */
  private upload(first: number, rows: number, lines: number): number {
    const { gl, texels, perLine, words } = this
    const [x, y, width] = [(first % perLine) * texels, Math.floor(first / perLine), rows * texels]
    if (rows * lines > 0)
      gl.texSubImage2D(
        gl.TEXTURE_2D,
        0,
        x,
        y,
        width,
        lines,
        gl.RGBA_INTEGER,
        gl.UNSIGNED_INT,
        words,
        first * texels * 4,
      )
    return width * lines * 16
  }

  private checkOpen(): void {
    if (this.isDisposed) throw new FarfieldError('These static instances were disposed. Create new ones.')
  }

  private write(row: number): void {
    const { words, floats, names } = this
    const { position, orientation, scale, color, columns = {} } = this.source
    const at = row * this.texels * 4
    for (let axis = 0; axis < 3; axis++) {
      const value = (axis === 0 ? position.x : axis === 1 ? position.y : position.z)[row]
      const cell = Math.round(value / CELL)
      words[at + axis] = cell
      floats[at + 4 + axis] = value - cell * CELL
    }
    words[at + 3] = color ? color[row] : 0xffffff
    words[at + 7] = orientation ? packPair(orientation.x[row], orientation.y[row]) : 0
    words[at + 11] = orientation ? packPair(orientation.z[row], orientation.w[row]) : packPair(0, 1)
    writeScale(scale, row, floats, at + 8)
    for (let i = 0; i < names.length; i++) floats[at + 12 + i] = columns[names[i]][row]
    const sign = isMirrored(scale, row) ? -1 : 0
    if (sign < 0) this.signs ??= new Int8Array(this.count)
    if (this.signs) this.signs[row] = sign
  }
}
