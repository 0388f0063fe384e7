import { BatchedMesh, BufferAttribute, BufferGeometry, Color, type Material, Matrix4 } from 'three'
import type { Level } from '../chains/convert'
import type { Run } from '../run'
import { type Look, Outfit } from '../shading/outfit'
import type { Source } from '../source'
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

interface Piece {
  readonly geometry: BufferGeometry
  readonly material: Material
  readonly isTinted: boolean
}

function piecesOf({ geometry, material, untinted }: Level): Piece[] {
  const { drawRange, index, attributes } = geometry
  const corners = Math.min((index ?? attributes.position).count, drawRange.start + drawRange.count)
  const groups = Array.isArray(material) ? geometry.groups : [{ start: 0, count: corners, materialIndex: 0 }]
  return groups.flatMap(({ start, count, materialIndex = 0 }) => {
    const own = Array.isArray(material) ? material[materialIndex] : material
    const first = Math.max(start, drawRange.start)
    const end = Math.min(start + count, corners)
    const isTinted = !untinted.includes(materialIndex)
    return own && first < end ? [{ geometry: extract(geometry, first, end), material: own, isTinted }] : []
  })
}

const matrix = /* @__PURE__ */ new Matrix4()
const tint = /* @__PURE__ */ new Color()

/** All that shares a material, a look, a set of attributes and a handedness, as one `BatchedMesh`. */
class Batch implements Sheet {
  readonly mesh: BatchedMesh
  readonly geometries = new Set<number>()
  private readonly outfit: Outfit | undefined
  private vertexRoom = 0
  private indexRoom = 0
  private hasGaps = false
  private count = 0
  /** Slots from here on are hidden. */
  private shown = 0

  constructor(
    readonly key: string,
    { material, isTinted }: Piece,
    look: Look,
    isMirrored: boolean,
  ) {
    this.mesh = new BatchedMesh(16, 0, 0, material)
    this.mesh.perObjectFrustumCulled = false
    this.mesh.sortObjects = material.transparent
    this.outfit = Outfit.of(this.mesh, look, isTinted ? [] : [0])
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

  add(id: number, run: Run, source: Source, matrices: Float32Array, tints: Float32Array): void {
    const { mesh } = this
    this.outfit?.write(this.count, run, source)
    for (let i = 0; i < run.count; i++) {
      const slot = this.count++
      if (slot === mesh.maxInstanceCount) mesh.setInstanceCount(2 * slot)
      if (slot === mesh.instanceCount) mesh.addInstance(id)
      else if (mesh.getGeometryIdAt(slot) !== id) mesh.setGeometryIdAt(slot, id)
      mesh.setVisibleAt(slot, true)
      // `fromArray` sees every kind of array, so V8 would box each number in it.
      for (let at = 0; at < 16; at++) matrix.elements[at] = matrices[16 * i + at]
      tint.r = tints[3 * i]
      tint.g = tints[3 * i + 1]
      tint.b = tints[3 * i + 2]
      mesh.setMatrixAt(slot, matrix)
      mesh.setColorAt(slot, tint)
    }
    this.shown = Math.max(this.shown, this.count)
  }

  end(): void {
    while (this.shown > this.count) this.mesh.setVisibleAt(--this.shown, false)
    this.mesh.visible = this.count > 0
    this.outfit?.upload(this.count)
  }

  dispose(): void {
    this.outfit?.dispose()
    this.mesh.dispose()
  }
}

export function createBatches(sheets: Sheets): CreateTarget {
  const batches = new Map<string, Batch>()
  let matrices = new Float32Array(0)
  let tints = new Float32Array(0)

  function batchFor(piece: Piece, look: Look, isMirrored: boolean): Batch {
    const { geometry, material, isTinted } = piece
    const layout = Object.entries(geometry.attributes).map(([name, { itemSize }]) => `${name}:${itemSize}`)
    const effects = look.effects.map(({ key, owner = '' }) => key + owner)
    const key = `${material.uuid} ${isTinted} ${isMirrored} ${layout.sort()} ${effects}`
    let batch = batches.get(key)
    if (!batch) {
      batch = new Batch(key, piece, look, isMirrored)
      batches.set(key, batch)
      sheets.add(batch)
    }
    return batch
  }

  return (level, look, isMirrored) => {
    const pieces = piecesOf(level).map((piece) => {
      const batch = batchFor(piece, look, isMirrored)
      return { batch, id: batch.addGeometry(piece.geometry) }
    })
    return {
      add(run, source) {
        if (3 * run.count > tints.length) {
          matrices = new Float32Array(32 * run.count)
          tints = new Float32Array(6 * run.count)
        }
        source.writeMatrices(run, matrices, 0)
        source.writeTints(run, tints, 0)
        for (let i = 0; i < pieces.length; i++) pieces[i].batch.add(pieces[i].id, run, source, matrices, tints)
      },
      dispose() {
        for (const { batch, id } of pieces) {
          batch.deleteGeometry(id)
          if (batch.geometries.size > 0) continue
          batches.delete(batch.key)
          sheets.delete(batch)
          batch.dispose()
        }
      },
    }
  }
}
