import { checkInteger } from '@farfield/base'
import { MATRIX_SIZE } from '@farfield/base/rig'
import { largestSide } from './limits'
import { MATRICES_PER_LINE } from './shaders'
import { createTexture } from './textures'

const LINE = MATRICES_PER_LINE * MATRIX_SIZE

/** Bones' matrices in a texture, three texels apiece. Each call works on the active unit. */
export class BoneTexture {
  private readonly texture: WebGLTexture

  constructor(
    private readonly gl: WebGL2RenderingContext,
    numbers: number,
  ) {
    const most = largestSide(gl) * MATRICES_PER_LINE
    checkInteger("The number of bones' matrices on this device", numbers / MATRIX_SIZE, 1, most)
    this.texture = createTexture(gl, gl.RGBA32F, LINE / 4, Math.ceil(numbers / LINE), gl.NEAREST)
  }

  bind(): void {
    this.gl.bindTexture(this.gl.TEXTURE_2D, this.texture)
  }

  /** Sends the numbers from `first` up to `end`, and returns their bytes. Call `bind` first. */
  upload(matrices: Float32Array, first: number, end: number): number {
    const { gl } = this
    for (let at = first; at < end; ) {
      const x = at % LINE
      const width = Math.min(LINE - x, end - at)
      gl.texSubImage2D(gl.TEXTURE_2D, 0, x / 4, (at - x) / LINE, width / 4, 1, gl.RGBA, gl.FLOAT, matrices, at)
      at += width
    }
    return (end - first) * 4
  }

  dispose(): void {
    this.gl.deleteTexture(this.texture)
  }
}

/** The matrices of a view's skeletons. They all stay until the view ends, since blended draws wait for that. */
export class SkeletonBones {
  private matrices = new Float32Array(LINE)
  private texture: BoneTexture | null = null
  private length = 0
  private sent = 0

  constructor(private readonly gl: WebGL2RenderingContext) {}

  clear(): void {
    this.length = this.sent = 0
  }

  /** Returns the place of its first matrix. */
  add(matrices: Float32Array): number {
    const { length } = this
    const end = length + matrices.length
    if (end > this.matrices.length) {
      const most = largestSide(this.gl) * LINE
      checkInteger("The number of bones in a view's skeletons", end / MATRIX_SIZE, 0, most / MATRIX_SIZE)
      const larger = new Float32Array(Math.min(2 * end, most))
      larger.set(this.matrices)
      this.matrices = larger
      this.dispose()
    }
    this.matrices.set(matrices, length)
    this.length = end
    return length / MATRIX_SIZE
  }

  /** Brings the texture up to date on the active unit, and returns how many bytes that took. */
  bind(): number {
    const { sent } = this
    this.texture ??= new BoneTexture(this.gl, this.matrices.length)
    this.texture.bind()
    this.sent = this.length
    return this.texture.upload(this.matrices, sent, this.length)
  }

  dispose(): void {
    this.texture?.dispose()
    this.texture = null
    this.sent = 0
  }
}
