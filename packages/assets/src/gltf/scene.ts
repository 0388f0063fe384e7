import type { GLTF } from '@gltf-transform/core'
import { checkAttribute, checkNumbers } from './check'
import { MAX_COPIES, MAX_ITEMS, MAX_NUMBERS, MAX_TRIANGLES, MAX_VERTICES } from './limits'
import { refuse } from './refusal'
import type { Tree } from './tree'

/** One node's use of a primitive. */
export interface Placement {
  readonly path: string
  readonly node: number
  readonly primitive: GLTF.IMeshPrimitive
  /** Of its morph targets. */
  readonly weights: readonly number[]
  /** The accessors of EXT_mesh_gpu_instancing, by name. */
  readonly instances?: Readonly<Record<string, number>>
  readonly copies: number
  /** The instance that its copies start from. Default 0. */
  readonly firstCopy?: number
  readonly isPointsOrLines: boolean
  /** Of one copy. */
  readonly triangles: number
  /** The most that one copy adds to the mesh. Without normals, each corner needs its own. */
  readonly vertices: number
}

export const TRIANGLES = 4
export const STRIP = 5

function instancesOf(json: GLTF.IGLTF, index: number): Pick<Placement, 'instances' | 'copies'> {
  const { attributes }: { attributes?: Record<string, number> } =
    json.nodes?.[index].extensions?.EXT_mesh_gpu_instancing ?? {}
  const path = `nodes[${index}].extensions.EXT_mesh_gpu_instancing.attributes`
  const entries = Object.entries(attributes ?? {})
  const counts = entries.map(([name, accessor]) => checkAttribute(path, name, accessor, json).count)
  const misfit = counts.findIndex((count) => count !== counts[0])
  if (misfit >= 0) refuse(`${path}.${entries[misfit][0]} has ${counts[misfit]} values for ${counts[0]} instances.`)
  return counts.length > 0 ? { instances: attributes, copies: counts[0] } : { copies: 1 }
}

/** It needs only the JSON, so too large a scene is refused before any buffer is read. */
export function placementsOf(json: GLTF.IGLTF, { shown }: Tree): Placement[] {
  const { nodes = [], meshes = [], accessors = [] } = json
  const placements: Placement[] = []
  const totals = new Map<string, number>()
  const count = (what: string, more: number, limit: number): void => {
    const total = (totals.get(what) ?? 0) + more
    if (total > limit) refuse(`The scene has at least ${total} ${what}, and the limit is ${limit}.`)
    totals.set(what, total)
  }
  for (const node of shown) {
    const { mesh } = nodes[node]
    if (mesh === undefined) continue
    const { instances, copies } = instancesOf(json, node)
    const weights = nodes[node].weights ?? meshes[mesh].weights ?? []
    count('numbers to morph', Array.isArray(weights) ? weights.length : 0, MAX_NUMBERS)
    checkNumbers(`The morph weights of nodes[${node}]`, weights, weights.length ?? 1)
    const morphs = weights.filter((weight) => weight !== 0).length
    for (const [i, primitive] of (meshes[mesh].primitives ?? []).entries()) {
      count('primitives', 1, MAX_ITEMS)
      const { attributes, indices, mode = TRIANGLES } = primitive
      if (attributes?.POSITION === undefined) continue
      const stored = accessors[attributes.POSITION].count
      const corners = accessors[indices ?? attributes.POSITION].count
      const isPointsOrLines = mode < TRIANGLES
      const triangles = isPointsOrLines ? 0 : mode === TRIANGLES ? Math.floor(corners / 3) : Math.max(corners - 2, 0)
      const vertices = triangles === 0 || attributes.NORMAL === undefined ? 3 * triangles : Math.min(stored, corners)
      count('triangles', copies * triangles, MAX_TRIANGLES)
      count('vertices', copies * (isPointsOrLines ? corners : vertices), MAX_VERTICES)
      count('instances', copies, MAX_COPIES)
      count('numbers to morph', 3 * morphs * (isPointsOrLines ? corners : vertices), MAX_NUMBERS)
      const path = `meshes[${mesh}].primitives[${i}]`
      if (copies === 0 || (triangles === 0 && !isPointsOrLines)) continue
      placements.push({ path, node, primitive, weights, instances, copies, isPointsOrLines, triangles, vertices })
    }
  }
  return placements
}
