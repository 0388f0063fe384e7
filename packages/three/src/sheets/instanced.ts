import { DynamicDrawUsage, InstancedBufferAttribute, InstancedMesh } from 'three'
import type { Level } from '../chains/convert'
import type { Copy } from '../copy'
import { type Look, Outfit } from '../shading/outfit'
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

/** Which of three.js's passes draw a mesh. */
export type Passes = 'all' | 'shadows' | 'colour'

/** Layers can't do this, since three.js tests the main camera's in its shadow passes too. */
function limitPasses(mesh: InstancedMesh, passes: Passes): void {
  let count = 0
  const hide = (): void => {
    count = mesh.count
    mesh.count = 0
  }
  const show = (): void => {
    mesh.count = count
  }
  if (passes === 'colour') Object.assign(mesh, { onBeforeShadow: hide, onAfterShadow: show })
  if (passes === 'shadows')
    Object.assign(mesh, { onBeforeRender: hide, onAfterRender: show, castShadow: true, raycast() {} })
}

/** One level as one `InstancedMesh`. */
export class InstancedTarget implements Target, Sheet {
  readonly mesh: InstancedMesh
  private readonly outfit: Outfit | undefined
  private colors = new InstancedBufferAttribute(new Float32Array(0), 3)
  private readonly matrixRange = { start: 0, count: 0 }
  private readonly colorRange = { start: 0, count: 0 }

  constructor(
    { geometry, material, untinted }: Level,
    look: Look,
    isMirrored: boolean,
    private readonly sheets: Sheets,
    passes: Passes = 'all',
  ) {
    this.mesh = new InstancedMesh(geometry, material, 0)
    this.outfit = Outfit.of(this.mesh, look, untinted)
    limitPasses(this.mesh, passes)
    prepare(this.mesh, isMirrored)
    sheets.add(this)
  }

  begin(): void {
    this.mesh.count = 0
  }

  add(copy: Copy): void {
    const { matrix, tint } = copy
    const { mesh } = this
    const slot = mesh.count++
    if (slot === this.colors.count) this.grow(Math.max(1, 2 * slot))
    const matrices = mesh.instanceMatrix.array
    const { elements } = matrix
    for (let i = 0; i < 16; i++) matrices[16 * slot + i] = elements[i]
    const colors = this.colors.array
    colors[3 * slot] = tint.r
    colors[3 * slot + 1] = tint.g
    colors[3 * slot + 2] = tint.b
    this.outfit?.write(slot, copy)
  }

  end(): void {
    const { mesh } = this
    mesh.visible = mesh.count > 0
    if (!mesh.visible) return
    upload(mesh.instanceMatrix, this.matrixRange, mesh.count)
    upload(this.colors, this.colorRange, mesh.count)
    this.outfit?.upload()
  }

  dispose(): void {
    this.sheets.delete(this)
    this.outfit?.dispose()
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
