import { BatchedMesh, BufferAttribute, BufferGeometry, type Color, type Material, type Matrix4 } from 'three'
import type { ThreeLevel } from './chains'
import { type CreateTarget, prepare, type Sheet, type Sheets } from './target'

/** A run of corners as a geometry of its own. It is indexed and all floats, so that more kinds can share a batch. */
function extract(source: BufferGeometry, first: number, end: number): BufferGeometry {
  const places = new Map<number, number>()
  const indices = new Uint32Array(end - first)
  for (let i = first; i < end; i++) {
    const vertex = source.index ? source.index.getX(i) : i
    const place = places.get(vertex) ?? places.size
    places.set(vertex, place)
    indices[i - first] = place
  }
  const geometry = new BufferGeometry().setIndex(new BufferAttribute(indices, 1))
  for (const [name, from] of Object.entries(source.attributes)) {
    const size = from.itemSize
    const array = new Float32Array(places.size * size)
    for (const [vertex, place] of places) {
      for (let i = 0; i < size; i++) array[place * size + i] = from.getComponent(vertex, i)
    }
    geometry.setAttribute(name, new BufferAttribute(array, size))
  }
  return geometry
}

function piecesOf({ geometry, material }: ThreeLevel): { geometry: BufferGeometry; material: Material }[] {
  const { drawRange, index, attributes } = geometry
  const corners = Math.min((index ?? attributes.position).count, drawRange.start + drawRange.count)
  const groups = Array.isArray(material) ? geometry.groups : [{ start: 0, count: corners, materialIndex: 0 }]
  return groups.flatMap(({ start, count, materialIndex = 0 }) => {
    const own = Array.isArray(material) ? material[materialIndex] : material
    const first = Math.max(start, drawRange.start)
    const end = Math.min(start + count, corners)
    return own && first < end ? [{ geometry: extract(geometry, first, end), material: own }] : []
  })
}

/** All that shares a material, a set of attributes and a handedness, as one `BatchedMesh`. */
class Batch implements Sheet {
  readonly mesh: BatchedMesh
  readonly geometries = new Set<number>()
  private vertexRoom = 0
  private indexRoom = 0
  private hasGaps = false
  private count = 0
  /** Slots from here on are hidden. */
  private shown = 0

  constructor(
    readonly key: string,
    material: Material,
    isMirrored: boolean,
  ) {
    this.mesh = new BatchedMesh(16, 0, 0, material)
    this.mesh.perObjectFrustumCulled = false
    this.mesh.sortObjects = material.transparent
    prepare(this.mesh, isMirrored)
  }

  addGeometry(geometry: BufferGeometry): number {
    const { mesh } = this
    const vertices = geometry.attributes.position.count
    const indices = geometry.index?.count ?? 0
    const fits = (): boolean => vertices <= mesh.unusedVertexCount && indices <= mesh.unusedIndexCount
    if (!fits() && this.hasGaps) {
      mesh.optimize()
      this.hasGaps = false
    }
    if (!fits()) {
      this.vertexRoom = Math.max(this.vertexRoom, 2 * (this.vertexRoom - mesh.unusedVertexCount) + vertices)
      this.indexRoom = Math.max(this.indexRoom, 2 * (this.indexRoom - mesh.unusedIndexCount) + indices)
      mesh.setGeometrySize(this.vertexRoom, this.indexRoom)
    }
    const id = mesh.addGeometry(geometry)
    this.geometries.add(id)
    return id
  }

  deleteGeometry(id: number): void {
    const { mesh, geometries } = this
    geometries.delete(id)
    const [other] = geometries
    if (other === undefined) return
    // three.js would delete the slots that show it, and leave holes among them.
    for (let slot = 0; slot < mesh.instanceCount; slot++) {
      if (mesh.getGeometryIdAt(slot) !== id) continue
      mesh.setGeometryIdAt(slot, other)
      mesh.setVisibleAt(slot, false)
    }
    mesh.deleteGeometry(id)
    this.hasGaps = true
  }

  begin(): void {
    this.count = 0
  }

  add(id: number, matrix: Matrix4, color: Color): void {
    const { mesh } = this
    const slot = this.count++
    if (slot === mesh.maxInstanceCount) mesh.setInstanceCount(2 * slot)
    if (slot === mesh.instanceCount) mesh.addInstance(id)
    else if (mesh.getGeometryIdAt(slot) !== id) mesh.setGeometryIdAt(slot, id)
    mesh.setVisibleAt(slot, true)
    mesh.setMatrixAt(slot, matrix)
    mesh.setColorAt(slot, color)
    if (slot === this.shown) this.shown++
  }

  end(): void {
    while (this.shown > this.count) this.mesh.setVisibleAt(--this.shown, false)
    this.mesh.visible = this.count > 0
  }
}

export function createBatches(sheets: Sheets): CreateTarget {
  const batches = new Map<string, Batch>()

  function batchFor({ attributes }: BufferGeometry, material: Material, isMirrored: boolean): Batch {
    const layout = Object.entries(attributes).map(([name, { itemSize }]) => `${name}:${itemSize}`)
    const key = `${material.uuid} ${isMirrored} ${layout.sort()}`
    let batch = batches.get(key)
    if (!batch) {
      batch = new Batch(key, material, isMirrored)
      batches.set(key, batch)
      sheets.add(batch)
    }
    return batch
  }

  return (level, isMirrored) => {
    const pieces = piecesOf(level).map(({ geometry, material }) => {
      const batch = batchFor(geometry, material, isMirrored)
      return { batch, id: batch.addGeometry(geometry) }
    })
    return {
      add(matrix, color) {
        for (let i = 0; i < pieces.length; i++) pieces[i].batch.add(pieces[i].id, matrix, color)
      },
      dispose() {
        for (const { batch, id } of pieces) {
          batch.deleteGeometry(id)
          if (batch.geometries.size > 0) continue
          batches.delete(batch.key)
          sheets.delete(batch)
          batch.mesh.dispose()
        }
      },
    }
  }
}
