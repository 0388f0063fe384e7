import { type GLTF, MathUtils, type mat4, type vec3, type vec4 } from '@gltf-transform/core'
import { MAX_ITEMS, MAX_TRIANGLES, MAX_VERTICES } from './limits'
import { refuse } from './refusal'

/** One node's copy of a primitive. */
export interface Placement {
  readonly path: string
  readonly primitive: GLTF.IMeshPrimitive
  /** To the scene's space, by columns. */
  readonly matrix: readonly number[]
  readonly isPointsOrLines: boolean
  readonly triangles: number
  /** How many it adds to the mesh. Without normals, each corner needs its own. */
  readonly vertices: number
}

export const TRIANGLES = 4
export const STRIP = 5

const IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]

/** glTF-Transform's nodes would decompose a matrix, which loses shear and fails on a scale of zero. */
function worldMatrixOf(node: GLTF.INode, parent: readonly number[]): number[] {
  const { translation = [0, 0, 0], rotation = [0, 0, 0, 1], scale = [1, 1, 1] } = node
  const own =
    node.matrix ?? MathUtils.compose(translation as vec3, rotation as vec4, scale as vec3, [...IDENTITY] as mat4)
  return IDENTITY.map((_, i) => {
    let sum = 0
    for (let k = 0; k < 4; k++) sum += parent[4 * k + (i & 3)] * own[(i & 12) + k]
    return sum
  })
}

function rootsOf({ scenes = [], scene = 0, nodes = [] }: GLTF.IGLTF): Set<number> {
  if (scenes.length > 0) return new Set(scenes[scene].nodes)
  const children = new Set(nodes.flatMap((node) => node.children ?? []))
  return new Set([...nodes.keys()].filter((index) => !children.has(index)))
}

/** Walks the default scene. It needs only the JSON, so too large a scene is refused before any buffer is read. */
export function placementsOf(json: GLTF.IGLTF): Placement[] {
  const { nodes = [], meshes = [], accessors = [] } = json
  const placements: Placement[] = []
  const queue = [...rootsOf(json)].map((index) => ({ index, parent: IDENTITY }))
  const totals = { triangles: 0, vertices: 0, primitives: 0 }
  const count = (what: keyof typeof totals, more: number, limit: number): void => {
    totals[what] += more
    if (totals[what] > limit) refuse(`The scene has at least ${totals[what]} ${what}, and the limit is ${limit}.`)
  }
  for (const { index, parent } of queue) {
    const { children = [], mesh = -1 } = nodes[index]
    const matrix = worldMatrixOf(nodes[index], parent)
    for (const child of children) queue.push({ index: child, parent: matrix })
    for (const [i, primitive] of (meshes[mesh]?.primitives ?? []).entries()) {
      count('primitives', 1, MAX_ITEMS)
      const { attributes, indices, mode = TRIANGLES } = primitive
      if (attributes?.POSITION === undefined) continue
      const stored = accessors[attributes.POSITION].count
      const corners = accessors[indices ?? attributes.POSITION].count
      const isPointsOrLines = mode < TRIANGLES
      const triangles = isPointsOrLines ? 0 : mode === TRIANGLES ? Math.floor(corners / 3) : Math.max(corners - 2, 0)
      const vertices = triangles === 0 || attributes.NORMAL === undefined ? 3 * triangles : Math.min(stored, corners)
      count('triangles', triangles, MAX_TRIANGLES)
      count('vertices', isPointsOrLines ? corners : vertices, MAX_VERTICES)
      placements.push({
        path: `meshes[${mesh}].primitives[${i}]`,
        primitive,
        matrix,
        isPointsOrLines,
        triangles,
        vertices,
      })
    }
  }
  return placements
}
