import { FarfieldError, type Mesh } from '@farfield/base'
import { WORDS_PER_INSTANCE } from './instance-buffer'

const STRIDE = WORDS_PER_INSTANCE * 4

export function checkMesh({ positions, normals, colors = positions, indices }: Mesh, level: number): void {
  const vertices = positions.length / 3
  const refuse = (problem: string): never => {
    throw new FarfieldError(`Level ${level} of a mesh chain ${problem}.`)
  }
  if (normals.length !== positions.length || colors.length !== positions.length) {
    refuse(
      `has ${positions.length} numbers for positions, ${normals.length} for normals and ${colors.length} for colors`,
    )
  }
  if ((indices?.length ?? vertices) % 3 !== 0)
    refuse(`has ${indices?.length ?? vertices} corners, which are not whole triangles`)
  const stray = indices?.find((index) => index >= vertices)
  if (stray !== undefined) refuse(`has the index ${stray}, but only ${vertices} vertices`)
}

/** One mesh on the GPU. */
export class Geometry {
  readonly corners: number
  private readonly vertexArray: WebGLVertexArrayObject
  private readonly buffers: WebGLBuffer[] = []
  private readonly indexType: number | null

  constructor(
    private readonly gl: WebGL2RenderingContext,
    { positions, normals, colors = new Float32Array(positions.length).fill(1), indices }: Mesh,
  ) {
    this.corners = indices?.length ?? positions.length / 3
    this.indexType = !indices ? null : indices instanceof Uint16Array ? gl.UNSIGNED_SHORT : gl.UNSIGNED_INT
    this.vertexArray = gl.createVertexArray()
    gl.bindVertexArray(this.vertexArray)
    for (const [location, values] of [positions, normals, colors].entries()) {
      this.upload(gl.ARRAY_BUFFER, values)
      gl.enableVertexAttribArray(location)
      gl.vertexAttribPointer(location, 3, gl.FLOAT, false, 0, 0)
      gl.enableVertexAttribArray(location + 3)
      gl.vertexAttribDivisor(location + 3, 1)
    }
    if (indices) this.upload(gl.ELEMENT_ARRAY_BUFFER, indices)
    gl.bindVertexArray(null)
  }

  /** Draws a run of the bound instance buffer. WebGL2 has no base instance, so the pointers move instead. */
  draw(first: number, count: number): void {
    const { gl } = this
    gl.bindVertexArray(this.vertexArray)
    gl.vertexAttribPointer(3, 4, gl.FLOAT, false, STRIDE, first * STRIDE)
    gl.vertexAttribPointer(4, 4, gl.FLOAT, false, STRIDE, first * STRIDE + 16)
    gl.vertexAttribPointer(5, 4, gl.UNSIGNED_BYTE, true, STRIDE, first * STRIDE + 32)
    if (this.indexType === null) gl.drawArraysInstanced(gl.TRIANGLES, 0, this.corners, count)
    else gl.drawElementsInstanced(gl.TRIANGLES, this.corners, this.indexType, 0, count)
  }

  dispose(): void {
    this.gl.deleteVertexArray(this.vertexArray)
    for (const buffer of this.buffers) this.gl.deleteBuffer(buffer)
  }

  private upload(target: number, values: ArrayBufferView): void {
    const buffer = this.gl.createBuffer()
    this.gl.bindBuffer(target, buffer)
    this.gl.bufferData(target, values, this.gl.STATIC_DRAW)
    this.buffers.push(buffer)
  }
}
