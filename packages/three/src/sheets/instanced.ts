import { type BufferGeometry, DynamicDrawUsage, InstancedBufferAttribute, InstancedMesh } from 'three'
import type { Level } from '../chains/convert'
import type { Run } from '../run'
import { type Look, Outfit } from '../shading/outfit'
import type { Source } from '../source'
import { prepare, type Sheet, type Sheets, type Target } from './target'

/** Sends only the part of it that is in use. */
class Stream extends InstancedBufferAttribute {
  declare array: Float32Array

  constructor(old: InstancedBufferAttribute, capacity: number) {
    super(new Float32Array(capacity * old.itemSize), old.itemSize)
    this.array.set(old.array)
    this.setUsage(DynamicDrawUsage).addUpdateRange(0, 0)
  }

  /** The one range is kept, so that no frame makes another. */
  override clearUpdateRanges(): void {}

  upload(count: number): void {
    this.updateRanges[0].count = count * this.itemSize
    this.needsUpdate = true
  }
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
  private matrices = new Stream(new InstancedBufferAttribute(new Float32Array(0), 16), 0)
  private colors = new Stream(new InstancedBufferAttribute(new Float32Array(0), 3), 0)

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

  add(run: Run, source: Source): void {
    const { mesh } = this
    const slot = mesh.count
    mesh.count += run.count
    if (mesh.count > this.colors.count) this.grow(Math.max(mesh.count, 2 * this.colors.count))
    source.writeMatrices(run, this.matrices.array, 16 * slot)
    source.writeTints(run, this.colors.array, 3 * slot)
    this.outfit?.write(slot, run, source)
  }

  end(): void {
    const { mesh } = this
    mesh.visible = mesh.count > 0
    if (!mesh.visible) return
    this.matrices.upload(mesh.count)
    this.colors.upload(mesh.count)
    this.outfit?.upload(mesh.count)
  }

  /** Has rays meet another shape than the one that is drawn. */
  meetRaysAs(shape: BufferGeometry): void {
    const { mesh } = this
    const { geometry } = mesh
    mesh.raycast = (ray, hits) => {
      mesh.geometry = shape
      InstancedMesh.prototype.raycast.call(mesh, ray, hits)
      mesh.geometry = geometry
    }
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
    mesh.instanceMatrix = this.matrices = new Stream(this.matrices, capacity)
    mesh.instanceColor = this.colors = new Stream(this.colors, capacity)
  }
}
