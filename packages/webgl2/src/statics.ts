import { checkInteger, FarfieldError, type Instances, type Point } from '@farfield/base'
import { isMirrored, missingColumn, rowsOf, writeScale } from './instances'
import { UNITS } from './program'
import type { StaticInstances } from './renderer'
import { CELL, STATICS_PER_ROW } from './shaders'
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
    private readonly source: Instances,
    readonly count: number,
    private readonly beforeDispose: () => void,
  ) {
    const columns = Object.values(source.columns ?? {})
    const room = gl.isContextLost() ? count : gl.getParameter(gl.MAX_TEXTURE_SIZE) * STATICS_PER_ROW
    checkInteger(
      'The count of static instances',
      count,
      0,
      Math.min(rowsOf(source), room, ...columns.map(({ length }) => length)),
    )
    checkInteger('The number of columns of static instances', columns.length, 0, MOST_COLUMNS)
    this.names = Object.keys(source.columns ?? {})
    this.texels = 3 + Math.ceil(columns.length / 4)
    this.words = new Uint32Array(this.lines * STATICS_PER_ROW * this.texels * 4)
    this.floats = new Float32Array(this.words.buffer)
    this.update(0, count)
  }

  private get lines(): number {
    return Math.max(Math.ceil(this.count / STATICS_PER_ROW), 1)
  }

  update(first: number, count = 1): void {
    this.checkOpen()
    checkInteger('The first row to update', first, 0, this.count)
    const end = first + checkInteger('The number of rows to update', count, 0, this.count - first)
    for (let row = first; row < end; row++) this.write(row)
    for (
      let line = Math.floor(first / STATICS_PER_ROW);
      this.texture && count > 0 && line * STATICS_PER_ROW < end;
      line++
    ) {
      const range = this.changed.get(line) ?? { first: Number.POSITIVE_INFINITY, end: 0 }
      range.first = Math.min(range.first, Math.max(first, line * STATICS_PER_ROW))
      range.end = Math.max(range.end, Math.min(end, (line + 1) * STATICS_PER_ROW))
      this.changed.set(line, range)
    }
  }

  /** Brings the texture up to date, and returns how many bytes that took. */
  bind(): number {
    const { gl, words, texels } = this
    let bytes = 0
    gl.activeTexture(gl.TEXTURE0 + UNITS.uStatics)
    if (!this.texture) {
      this.texture = createTexture(gl, gl.RGBA32UI, STATICS_PER_ROW * texels, this.lines, gl.NEAREST)
      gl.texSubImage2D(
        gl.TEXTURE_2D,
        0,
        0,
        0,
        STATICS_PER_ROW * texels,
        this.lines,
        gl.RGBA_INTEGER,
        gl.UNSIGNED_INT,
        words,
      )
      bytes = words.byteLength
    }
    gl.bindTexture(gl.TEXTURE_2D, this.texture)
    if (this.changed.size === 0) return bytes
    for (const [line, { first, end }] of this.changed) {
      const [x, width] = [(first % STATICS_PER_ROW) * texels, (end - first) * texels]
      gl.texSubImage2D(gl.TEXTURE_2D, 0, x, line, width, 1, gl.RGBA_INTEGER, gl.UNSIGNED_INT, words, first * texels * 4)
      bytes += width * 16
    }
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
