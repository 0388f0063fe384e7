import type { Mesh } from '@farfield/base'

/** Fills a mesh whose size is known. */
export class MeshWriter {
  readonly mesh: Required<Pick<Mesh, 'positions' | 'normals' | 'colors' | 'indices'>>
  vertices = 0
  private corners = 0

  constructor(vertices: number, corners: number) {
    this.mesh = {
      positions: new Float32Array(3 * vertices),
      normals: new Float32Array(3 * vertices),
      colors: new Float32Array(3 * vertices),
      indices: vertices < 0xffff ? new Uint16Array(corners) : new Uint32Array(corners),
    }
  }

  /** Call it before adding the vertices that `indices` count from. */
  addTriangles(indices: ArrayLike<number>, isMirrored: boolean): void {
    const last = indices.length - 1
    for (let i = 0; i <= last; i++)
      this.mesh.indices[this.corners++] = this.vertices + indices[isMirrored ? last - i : i]
  }

  /** From nine numbers: a position, a normal of any length, and a colour. */
  addVertex(vertex: Float64Array): void {
    const { positions, normals, colors } = this.mesh
    const at = 3 * this.vertices++
    const length = Math.sqrt(vertex[3] * vertex[3] + vertex[4] * vertex[4] + vertex[5] * vertex[5]) || 1
    for (let axis = 0; axis < 3; axis++) {
      positions[at + axis] = vertex[axis]
      normals[at + axis] = vertex[3 + axis] / length
      colors[at + axis] = vertex[6 + axis]
    }
  }
}
