import type { Mesh, MeshPart, Skin } from '@farfield/base'
import type { Accessor, vec3 } from '@gltf-transform/core'
import { narrow, writeFaceNormal, writeUnit } from '../vertices'
import type { Bones } from './bones'
import type { Coordinates } from './coordinates'
import { Influences } from './influences'
import type { Look } from './materials'
import { refuse } from './refusal'
import type { Resting } from './rest-pose'
import type { Placement } from './scene'
import { type Shape, shapeOf } from './shape'
import { compose, isMirror, type Matrix, multiply, normalMatrixOf, unitQuaternion } from './transforms'
import { floatsOf } from './values'

export interface Bounds {
  readonly min: readonly number[]
  readonly max: readonly number[]
}

export interface Flattened {
  readonly mesh: Mesh
  readonly bounds: Bounds
  /** Only if a skin or a clip moves some of the mesh. */
  readonly ties?: Omit<Skin, 'rig'>
}

export interface Scene {
  readonly accessors: readonly Accessor[]
  readonly pose: readonly Resting[]
  readonly bones: Bones
  readonly placements: readonly Placement[]
  /** The placements with triangles, by material. */
  readonly groups: ReadonlyMap<Look, readonly Placement[]>
}

function instanced(
  { accessors }: Pick<Scene, 'accessors'>,
  { instances, firstCopy = 0 }: Placement,
  name: string,
  copy: number,
): Float32Array | undefined {
  const accessor = accessors[instances?.[name] ?? -1]
  return accessor && floatsOf(accessor, [firstCopy + copy])
}

/** Takes one copy of a primitive to the scene's space. */
export function matrixOf(scene: Pick<Scene, 'accessors' | 'pose'>, placement: Placement, copy: number): Matrix {
  const { matrix } = scene.pose[placement.node]
  if (!placement.instances) return matrix
  const read = (name: string, unset: number[]): number[] => [...(instanced(scene, placement, name, copy) ?? unset)]
  const own = compose({
    position: read('TRANSLATION', [0, 0, 0]) as vec3,
    rotation: unitQuaternion(read('ROTATION', [0, 0, 0, 1])),
    scale: read('SCALE', [1, 1, 1]) as vec3,
  })
  return multiply(matrix, own)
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
  private readonly uvs: Float32Array[]
  private readonly ties?: Omit<Skin, 'rig'>
  private readonly indices: Uint32Array
  private readonly colorWidth: number
  private readonly point = new Float32Array(3)

  constructor(private readonly scene: Scene) {
    const { accessors, pose, groups } = scene
    const drawn = [...groups.values()].flat()
    const vertices = drawn.reduce((sum, each) => sum + each.copies * each.vertices, 0)
    const widthOf = ({ primitive, instances }: Placement): number =>
      Math.max(
        ...[primitive.attributes.COLOR_0, instances?._COLOR_0].map(
          (index = -1) => accessors[index]?.getElementSize() ?? 0,
        ),
      )
    const sets = [...groups.keys()].reduce((most, { coordinates }) => Math.max(most, coordinates.length), 0)
    this.colorWidth = drawn.reduce((most, each) => Math.max(most, widthOf(each)), 0)
    this.positions = new Float32Array(3 * vertices)
    this.normals = new Float32Array(3 * vertices)
    if (this.colorWidth > 0) this.colors = new Float32Array(this.colorWidth * vertices).fill(1)
    this.uvs = Array.from({ length: sets }, () => new Float32Array(2 * vertices))
    this.indices = new Uint32Array(drawn.reduce((sum, each) => sum + 3 * each.copies * each.triangles, 0))
    if (drawn.some((each) => pose[each.node].mover >= 0 || this.skinOf(each))) {
      this.ties = { joints: new Uint16Array(4 * vertices), weights: new Float32Array(4 * vertices) }
    }
  }

  /** Grows the bounds by a primitive that isn't drawn. */
  measure(placement: Placement): void {
    const shape = shapeOf(placement, this.scene.accessors)
    const positions = shape.read('POSITION') as Float32Array
    const skin = this.skinOf(placement)
    const influences = skin && new Influences(shape, skin)
    for (let copy = 0; copy < placement.copies; copy++) {
      const matrix = matrixOf(this.scene, placement, copy)
      for (let i = 0; i < shape.sources.length; i++)
        this.place(placement, shape, positions, i, influences?.weigh(i) ?? matrix)
    }
  }

  add(placement: Placement, { coordinates }: Look): void {
    const { accessors, bones } = this.scene
    const { ties } = this
    const shape = shapeOf(placement, accessors)
    const [positions, normals, colors] = [
      shape.read('POSITION') as Float32Array,
      shape.read('NORMAL'),
      shape.read('COLOR_0'),
    ]
    const uvs = coordinates.map((each) => uvsOf(shape, each))
    const skin = this.skinOf(placement)
    const influences = skin && new Influences(shape, skin)
    const carrier = ties && !skin ? bones.placeOf(bones.carrierOf(placement.node)) : 0
    const count = shape.sources.length
    for (let copy = 0; copy < placement.copies; copy++) {
      const first = this.vertices
      const rigid = matrixOf(this.scene, placement, copy)
      const rigidForNormals = normalMatrixOf(rigid)
      let mirrored = 0
      for (let i = 0; i < count; i++) {
        const vertex = this.vertices++
        const skinned = influences?.weigh(i)
        if (isMirror(skinned ?? rigid)) mirrored++
        this.positions.set(this.place(placement, shape, positions, i, skinned ?? rigid), 3 * vertex)
        // Shaders turn a skin's normals by the very matrix that moves its points.
        if (normals) this.turn(normals, i, skinned ?? rigidForNormals, vertex)
        if (ties && influences) influences.write(bones, ties.joints, ties.weights, 4 * vertex)
        else if (ties) {
          ties.joints[4 * vertex] = carrier
          ties.weights[4 * vertex] = 1
        }
      }
      for (const [set, values] of uvs.entries()) this.uvs[set].set(values, 2 * first)
      if (this.colors) this.paint(first, count, colors, instanced(this.scene, placement, '_COLOR_0', copy))
      this.connect(shape.corners, first, 2 * mirrored > count, !normals)
    }
  }

  finish(parts: MeshPart[]): Omit<Flattened, 'bounds'> {
    const { positions, normals, colors, ties, vertices } = this
    const [uvs, uvs2] = this.uvs.map((values) => values.subarray(0, 2 * vertices))
    const mesh = {
      positions: positions.subarray(0, 3 * vertices),
      normals: normals.subarray(0, 3 * vertices),
      ...(colors && { colors: colors.subarray(0, this.colorWidth * vertices) }),
      ...(uvs && { uvs }),
      ...(uvs2 && { uvs2 }),
      indices: narrow(this.indices, vertices),
      parts,
    }
    return {
      mesh,
      ties: ties && { joints: ties.joints.subarray(0, 4 * vertices), weights: ties.weights.subarray(0, 4 * vertices) },
    }
  }

  private skinOf({ node, primitive: { attributes }, instances }: Placement) {
    const isWeighted = attributes.JOINTS_0 !== undefined && attributes.WEIGHTS_0 !== undefined
    return isWeighted && !instances ? this.scene.bones.skinOf(node) : undefined
  }

  /** Puts a vertex in the scene's space, and inside the bounds. */
  private place({ path }: Placement, { sources }: Shape, own: Float32Array, i: number, m: Matrix): Float32Array {
    for (let k = 0; k < 3; k++) {
      const value = m[k] * own[3 * i] + m[4 + k] * own[3 * i + 1] + m[8 + k] * own[3 * i + 2] + m[12 + k]
      this.point[k] = value
      if (!Number.isFinite(this.point[k])) refuse(`Vertex ${sources[i]} of ${path} has a coordinate of ${value}.`)
      this.min[k] = Math.min(this.min[k], value)
      this.max[k] = Math.max(this.max[k], value)
    }
    return this.point
  }

  private turn(own: Float32Array, i: number, m: Matrix, vertex: number): void {
    const x = own[3 * i]
    const y = own[3 * i + 1]
    const z = own[3 * i + 2]
    writeUnit(
      this.normals,
      3 * vertex,
      m[0] * x + m[4] * y + m[8] * z,
      m[1] * x + m[5] * y + m[9] * z,
      m[2] * x + m[6] * y + m[10] * z,
    )
  }

  private paint(first: number, count: number, own?: Float32Array, tint: ArrayLike<number> = []): void {
    const { colors = [], colorWidth } = this
    const width = own ? own.length / count : 0
    for (let i = 0; i < count; i++) {
      for (let k = 0; k < colorWidth; k++) {
        colors[colorWidth * (first + i) + k] = (own && k < width ? own[width * i + k] : 1) * (tint[k] ?? 1)
      }
    }
  }

  private connect(corners: Uint32Array, first: number, isMirrored: boolean, isFlat: boolean): void {
    for (let i = 0; i < corners.length; i += 3) {
      const a = first + corners[isMirrored ? i + 2 : i]
      const b = first + corners[i + 1]
      const c = first + corners[isMirrored ? i : i + 2]
      this.indices[this.corners++] = a
      this.indices[this.corners++] = b
      this.indices[this.corners++] = c
      if (isFlat)
        for (let k = 0; k < 3; k++) writeFaceNormal(this.normals, 3 * (first + i + k), this.positions, a, b, c)
    }
  }
}

function uvsOf(shape: Shape, { set, transform: [a, b, c, d, e, f] }: Coordinates): Float32Array {
  const uvs = shape.read(`TEXCOORD_${set}`) ?? new Float32Array(2 * shape.sources.length)
  for (let i = 0; i < uvs.length; i += 2) {
    // Exporters write NaN for faces that were never unwrapped.
    const u = Number.isFinite(uvs[i]) ? uvs[i] : 0
    const v = Number.isFinite(uvs[i + 1]) ? uvs[i + 1] : 0
    uvs[i] = a * u + c * v + e
    uvs[i + 1] = b * u + d * v + f
  }
  return uvs
}

export function flatten(scene: Scene): Flattened {
  const flattener = new Flattener(scene)
  for (const placement of scene.placements) if (placement.isPointsOrLines) flattener.measure(placement)
  const parts = [...scene.groups].map(([look, group]) => {
    const first = flattener.corners
    for (const placement of group) flattener.add(placement, look)
    return { first, count: flattener.corners - first, material: look.material }
  })
  const { min, max } = flattener
  return { ...flattener.finish(parts), bounds: { min, max } }
}
