import type { Mesh, MeshPart } from '@farfield/base'
import type { Accessor } from '@gltf-transform/core'
import { narrow, writeFaceNormal, writeUnit } from '../vertices'
import type { Look } from './materials'
import { refuse } from './refusal'
import { type Placement, STRIP, TRIANGLES } from './scene'

/** The default scene of a glTF file. */
export interface Model {
  /** Every triangle, in the scene's space, with a part for each material. */
  readonly mesh: Mesh
  readonly triangles: number
  /** Of the vertices in use, those of points and lines included. */
  readonly bounds: { readonly min: readonly number[]; readonly max: readonly number[] }
  /** What the file has and the mesh leaves out, as sentences. */
  readonly warnings: readonly string[]
}

type Vector = readonly number[]

const cross = (a: Vector, b: Vector): Vector => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
]

/** The columns of the inverse transpose, up to a positive factor. Cofactors exist even where the inverse doesn't. */
function normalMatrixOf(matrix: Vector): { columns: Vector[]; isMirrored: boolean } {
  const [x, y, z] = [0, 4, 8].map((at) => matrix.slice(at, at + 3))
  const cofactors = [cross(y, z), cross(z, x), cross(x, y)]
  const isMirrored = x[0] * cofactors[0][0] + x[1] * cofactors[0][1] + x[2] * cofactors[0][2] < 0
  return { columns: cofactors.map((column) => column.map((value) => (isMirrored ? -value : value))), isMirrored }
}

/** Where in a primitive's indices a corner of a triangle is. */
function placeOf(mode: number, triangle: number, corner: number): number {
  if (mode === TRIANGLES) return 3 * triangle + corner
  if (mode === STRIP) return triangle + (triangle % 2 === 1 && corner > 0 ? 3 - corner : corner)
  return corner === 2 ? 0 : triangle + corner + 1
}

/** Appends primitives to one mesh. */
class Flattener {
  readonly min = [0, 0, 0].fill(Number.POSITIVE_INFINITY)
  readonly max = [0, 0, 0].fill(Number.NEGATIVE_INFINITY)
  corners = 0
  private vertices = 0
  private readonly positions: Float32Array
  private readonly normals: Float32Array
  private readonly colors?: Float32Array
  private readonly uvs?: Float32Array
  private readonly indices: Uint32Array
  private readonly colorWidth: number
  private readonly element = [0, 0, 0, 0]
  private readonly point = [0, 0, 0]

  constructor(
    private readonly accessors: readonly Accessor[],
    placements: readonly Placement[],
    hasUvs: boolean,
  ) {
    const vertices = placements.reduce((sum, each) => sum + each.vertices, 0)
    const widthOf = ({ primitive, triangles }: Placement): number =>
      triangles && (accessors[primitive.attributes.COLOR_0]?.getElementSize() ?? 0)
    this.colorWidth = placements.reduce((most, each) => Math.max(most, widthOf(each)), 0)
    this.positions = new Float32Array(3 * vertices)
    this.normals = new Float32Array(3 * vertices)
    if (this.colorWidth > 0) this.colors = new Float32Array(this.colorWidth * vertices).fill(1)
    if (hasUvs) this.uvs = new Float32Array(2 * vertices)
    this.indices = new Uint32Array(placements.reduce((sum, each) => sum + 3 * each.triangles, 0))
  }

  /** Grows the bounds by a primitive that isn't drawn. */
  measure(placement: Placement): void {
    const { indices, attributes } = placement.primitive
    const count = this.accessors[indices ?? attributes.POSITION].getCount()
    const vertexAt = this.indexReader(placement)
    for (let i = 0; i < count; i++) this.place(placement, vertexAt(i))
  }

  add(placement: Placement, look: Look): void {
    const { attributes, mode = TRIANGLES } = placement.primitive
    const { columns, isMirrored } = normalMatrixOf(placement.matrix)
    const vertexAt = this.indexReader(placement)
    const copy = this.vertexCopier(placement, look, columns)
    const isFlat = attributes.NORMAL === undefined
    const copies = new Map<number, number>()
    for (let triangle = 0; triangle < placement.triangles; triangle++) {
      for (let corner = 0; corner < 3; corner++) {
        const source = vertexAt(placeOf(mode, triangle, isMirrored ? 2 - corner : corner))
        let vertex = copies.get(source)
        if (vertex === undefined) {
          vertex = copy(source)
          if (!isFlat) copies.set(source, vertex)
        }
        this.indices[this.corners++] = vertex
      }
      if (!isFlat) continue
      const a = this.vertices - 3
      for (let k = 0; k < 3; k++) writeFaceNormal(this.normals, 3 * (a + k), this.positions, a, a + 1, a + 2)
    }
  }

  finish(parts: MeshPart[]): Mesh {
    const { positions, normals, colors, uvs, vertices } = this
    return {
      positions: positions.subarray(0, 3 * vertices),
      normals: normals.subarray(0, 3 * vertices),
      ...(colors && { colors: colors.subarray(0, this.colorWidth * vertices) }),
      ...(uvs && { uvs: uvs.subarray(0, 2 * vertices) }),
      indices: narrow(this.indices, vertices),
      parts,
    }
  }

  private indexReader({ path, primitive }: Placement): (place: number) => number {
    const indices = this.accessors[primitive.indices ?? -1]?.getArray()
    const count = this.accessors[primitive.attributes.POSITION].getCount()
    return (place) => {
      const index = indices ? indices[place] : place
      return index < count ? index : refuse(`${path} uses vertex ${index}, but has only ${count}.`)
    }
  }

  /** Puts a vertex in the scene's space, in `point`, and inside the bounds. */
  private place({ path, primitive, matrix }: Placement, source: number): void {
    const own = this.accessors[primitive.attributes.POSITION].getElement(source, this.element)
    for (let k = 0; k < 3; k++) {
      const value = matrix[k] * own[0] + matrix[4 + k] * own[1] + matrix[8 + k] * own[2] + matrix[12 + k]
      if (!Number.isFinite(Math.fround(value))) refuse(`Vertex ${source} of ${path} has a coordinate of ${value}.`)
      this.point[k] = value
      this.min[k] = Math.min(this.min[k], value)
      this.max[k] = Math.max(this.max[k], value)
    }
  }

  private vertexCopier(placement: Placement, look: Look, [a, b, c]: Vector[]): (source: number) => number {
    const { attributes } = placement.primitive
    const { element: e, colors, uvs, colorWidth } = this
    const { material, uvSet, uvTransform: t } = look
    const normal: Accessor | undefined = this.accessors[attributes.NORMAL]
    const color: Accessor | undefined = this.accessors[attributes.COLOR_0]
    const uv = material.texture && this.accessors[attributes[`TEXCOORD_${uvSet}`]]
    return (source) => {
      const vertex = this.vertices++
      this.place(placement, source)
      for (let k = 0; k < 3; k++) this.positions[3 * vertex + k] = this.point[k]
      if (normal) {
        const [x, y, z] = normal.getElement(source, e)
        writeUnit(
          this.normals,
          3 * vertex,
          a[0] * x + b[0] * y + c[0] * z,
          a[1] * x + b[1] * y + c[1] * z,
          a[2] * x + b[2] * y + c[2] * z,
        )
      }
      if (color && colors) {
        color.getElement(source, e)
        for (let k = color.getElementSize(); k-- > 0; ) colors[colorWidth * vertex + k] = e[k]
      }
      if (uv && uvs) {
        const [u, v] = uv.getElement(source, e)
        uvs[2 * vertex] = t[0] * u + t[1] * v + t[2]
        uvs[2 * vertex + 1] = t[3] * u + t[4] * v + t[5]
      }
      return vertex
    }
  }
}

/** `groups` has the placements with triangles, by material. */
export function flatten(
  accessors: readonly Accessor[],
  placements: readonly Placement[],
  groups: ReadonlyMap<Look, readonly Placement[]>,
): Omit<Model, 'warnings'> {
  const hasUvs = [...groups.keys()].some(({ material }) => material.texture)
  const flattener = new Flattener(accessors, placements, hasUvs)
  for (const placement of placements) if (placement.isPointsOrLines) flattener.measure(placement)
  const parts = [...groups].map(([look, group]) => {
    const first = flattener.corners
    for (const placement of group) flattener.add(placement, look)
    return { first, count: flattener.corners - first, material: look.material }
  })
  const { min, max, corners } = flattener
  if (min[0] > max[0]) refuse('The default scene has no mesh.')
  return { mesh: flattener.finish(parts), triangles: corners / 3, bounds: { min, max } }
}
