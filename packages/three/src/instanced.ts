import { type Color, DynamicDrawUsage, InstancedBufferAttribute, InstancedMesh, type Matrix4 } from 'three'
import type { ThreeLevel } from './chains'
import { prepare, type Sheet, type Sheets, type Target } from './target'

function grown(old: InstancedBufferAttribute, capacity: number): InstancedBufferAttribute {
  const array = new Float32Array(capacity * old.itemSize)
  array.set(old.array)
  return new InstancedBufferAttribute(array, old.itemSize).setUsage(DynamicDrawUsage)
}

function upload(attribute: InstancedBufferAttribute, range: { start: number; count: number }, count: number): void {
  // `addUpdateRange` would make an object each time, and pile them up while nothing is rendered.
  range.count = count * attribute.itemSize
  attribute.updateRanges[0] = range
  attribute.needsUpdate = true
}

/** One level as one `InstancedMesh`. */
export class InstancedTarget implements Target, Sheet {
  readonly mesh: InstancedMesh
  private colors = new InstancedBufferAttribute(new Float32Array(0), 3)
  private readonly matrixRange = { start: 0, count: 0 }
  private readonly colorRange = { start: 0, count: 0 }

  constructor(
    { geometry, material }: ThreeLevel,
    isMirrored: boolean,
    private readonly sheets: Sheets,
  ) {
    this.mesh = new InstancedMesh(geometry, material, 0)
    prepare(this.mesh, isMirrored)
    sheets.add(this)
  }

  begin(): void {
    this.mesh.count = 0
  }

  add(matrix: Matrix4, color: Color): void {
    const { mesh } = this
    const slot = mesh.count++
    if (slot === this.colors.count) this.grow(Math.max(1, 2 * slot))
    const matrices = mesh.instanceMatrix.array
    const { elements } = matrix
    for (let i = 0; i < 16; i++) matrices[16 * slot + i] = elements[i]
    const colors = this.colors.array
    colors[3 * slot] = color.r
    colors[3 * slot + 1] = color.g
    colors[3 * slot + 2] = color.b
  }

  end(): void {
    const { mesh } = this
    mesh.visible = mesh.count > 0
    if (!mesh.visible) return
    upload(mesh.instanceMatrix, this.matrixRange, mesh.count)
    upload(this.colors, this.colorRange, mesh.count)
  }

  dispose(): void {
    this.sheets.delete(this)
    this.mesh.dispose()
  }

  private grow(capacity: number): void {
    const { mesh } = this
    // This is the only way to have a renderer free the old buffers. The mesh stays usable.
    mesh.dispose()
    mesh.instanceMatrix = grown(mesh.instanceMatrix, capacity)
    mesh.instanceColor = this.colors = grown(this.colors, capacity)
  }
}
