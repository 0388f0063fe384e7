// Lines and masks: points of one colour, with no light.
import { checkInteger, FarfieldError, type Point } from '@farfield/base'
import type { Gpu } from './gpu'

/** The top bit of the stencil buffer marks a mask while it is being made. */
const MARK = 0x80
export const MOST_STENCIL = MARK - 1

export class Flat {
  private offsets = new Float32Array(0)

  drawLines(gpu: Gpu, eye: Point, ends: ArrayLike<number>, color: number, count: number): void {
    const { gl } = gpu
    const offsets = this.roomFor(checkInteger('The number of lines', count, 0, Math.floor(ends.length / 6)) * 2)
    if (count === 0) return
    for (let i = 0; i < count * 6; i += 3) {
      offsets[i] = ends[i] - eye.x
      offsets[i + 1] = ends[i + 1] - eye.y
      offsets[i + 2] = ends[i + 2] - eye.z
    }
    this.bind(gpu, count * 2)
    gl.uniform4f(gpu.flat.at('uColor'), ((color >> 16) & 255) / 255, ((color >> 8) & 255) / 255, (color & 255) / 255, 1)
    gl.drawArrays(gl.LINES, 0, count * 2)
    gpu.stats.draws++
  }

  /** A stencil test can't write any number but the one that it compares with, so this takes two draws. */
  mask(gpu: Gpu, eye: Point, polygon: readonly Point[], inside: number, stencil: number): void {
    const { gl } = gpu
    checkInteger("A mask's stencil", stencil, 1, MOST_STENCIL)
    if (!gl.getContextAttributes()?.stencil) throw new FarfieldError('A mask needs a context with a stencil buffer.')
    const offsets = this.roomFor(checkInteger("The number of a mask's corners", polygon.length, 3, 1024))
    for (let i = 0; i < polygon.length; i++) {
      offsets[i * 3] = polygon[i].x - eye.x
      offsets[i * 3 + 1] = polygon[i].y - eye.y
      offsets[i * 3 + 2] = polygon[i].z - eye.z
    }
    this.bind(gpu, polygon.length)
    gl.disable(gl.CULL_FACE)
    gl.enable(gl.STENCIL_TEST)
    gl.colorMask(false, false, false, false)
    gl.depthMask(false)
    gl.stencilMask(MARK)
    gl.stencilFunc(gl.EQUAL, inside | MARK, MOST_STENCIL)
    gl.stencilOp(gl.KEEP, gl.KEEP, gl.REPLACE)
    gl.drawArrays(gl.TRIANGLE_FAN, 0, polygon.length)
    gl.stencilMask(0xff)
    gl.stencilFunc(gl.NOTEQUAL, stencil, MARK)
    gl.drawArrays(gl.TRIANGLE_FAN, 0, polygon.length)
    gl.stencilOp(gl.KEEP, gl.KEEP, gl.KEEP)
    gl.colorMask(true, true, true, true)
    gl.depthMask(true)
    gpu.stats.draws += 2
  }

  private roomFor(points: number): Float32Array {
    if (this.offsets.length < points * 3) this.offsets = new Float32Array(points * 6)
    return this.offsets
  }

  private bind(gpu: Gpu, points: number): void {
    gpu.stream(this.offsets, points * 3)
    gpu.gl.useProgram(gpu.flat.handle)
    gpu.gl.bindVertexArray(gpu.flatArray)
  }
}
