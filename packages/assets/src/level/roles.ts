import type { GLTF } from '@gltf-transform/core'
import type { OpenScene } from '../gltf/open-scene'
import { quote, refuse, type Warnings } from '../gltf/refusal'
import type { Placement } from '../gltf/scene'
import type { Track } from '../gltf/tracks'
import { makeUnique, namesDoor } from './door-names'

export const MOST_DOORS = 10_000

/** The primitives of one door. */
export interface DoorParts {
  readonly name: string
  readonly node: number
  readonly placements: readonly Placement[]
}

/** What each primitive with triangles does in a level. */
export interface Roles {
  /** Those that are in no door. */
  readonly fixed: readonly Placement[]
  readonly doors: readonly DoorParts[]
  hides(placement: Placement): boolean
}

type Stated = Pick<OpenScene, 'json' | 'tree' | 'warnings'>

const extraOf = (owner: GLTF.IProperty | undefined, key: string): unknown => Object(owner?.extras)[key]

/** Blender's custom properties are numbers or text, unless their type is changed. */
function flagOf(value: unknown): boolean | undefined {
  const text = typeof value === 'object' ? '' : String(value).trim()
  return /^(true|yes|1)$/i.test(text) ? true : /^(false|no|0)$/i.test(text) ? false : undefined
}

function markOf(path: string, owner: GLTF.IProperty | undefined, key: string, warnings: Warnings): boolean | undefined {
  const value = extraOf(owner, key)
  const flag = flagOf(value)
  if (flag === undefined && value !== undefined)
    warnings.add(`${path}.extras.${key} must be true or false, but is ${quote(value)}. It is ignored.`)
  return flag
}

/** Says whether a primitive can be seen through, by the nearest `extras.hides`. Undefined leaves it to the rules. */
function overridesOf({ json, tree, warnings }: Stated): (placement: Placement) => boolean | undefined {
  const { nodes = [], meshes = [], materials = [] } = json
  const byNode: (boolean | undefined)[] = new Array(nodes.length)
  for (const node of tree.shown)
    byNode[node] = markOf(`nodes[${node}]`, nodes[node], 'hides', warnings) ?? byNode[tree.parents[node]]
  return ({ node, primitive: { material = -1 } }) => {
    const { mesh = -1 } = nodes[node]
    return (
      byNode[node] ??
      markOf(`meshes[${mesh}]`, meshes[mesh], 'hides', warnings) ??
      markOf(`materials[${material}]`, materials[material], 'hides', warnings)
    )
  }
}

function isOpaque({ json, warnings }: Stated, { primitive: { material = -1 } }: Placement): boolean {
  const { alphaMode = 'OPAQUE', extensions } = json.materials?.[material] ?? {}
  if (!['OPAQUE', 'BLEND', 'MASK'].includes(alphaMode))
    warnings.add(`materials[${material}].alphaMode is ${quote(alphaMode)}, which glTF doesn't have. It hides nothing.`)
  const { transmissionFactor = 0 }: { transmissionFactor?: number } = extensions?.KHR_materials_transmission ?? {}
  return alphaMode === 'OPAQUE' && !(transmissionFactor > 0)
}

/** How many triangles may hide things, by the JSON alone. */
export function countOpaque(stated: Stated, placements: readonly Placement[]): number {
  const overrideOf = overridesOf(stated)
  const opaque = placements.filter((each) => overrideOf(each) ?? isOpaque(stated, each))
  return opaque.reduce((sum, { copies, triangles }) => sum + copies * triangles, 0)
}

/** Exporters that bake every object's animation write keys for things that stand still. */
function leavesRest({ path, values, interpolation }: Track, { given }: OpenScene['pose'][number]): boolean {
  const rest = path === 'translation' ? given.position : given[path]
  const width = rest.length
  return values.some((value, i) => {
    const isTangent = interpolation === 'CUBICSPLINE' && Math.floor(i / width) % 3 !== 1
    const still = isTangent ? 0 : rest[i % width]
    return Math.abs(value - still) > 1e-6 * Math.max(1, Math.abs(still))
  })
}

/** The nodes that a clip moves, or that hang under one. */
function movingNodes({ tree, motions, pose }: OpenScene): Set<number> {
  const moving = new Set<number>()
  for (const track of motions.flatMap(({ tracks }) => tracks))
    if (!moving.has(track.node) && leavesRest(track, pose[track.node])) moving.add(track.node)
  for (const node of tree.order) if (moving.has(tree.parents[node])) moving.add(node)
  return moving
}

/** For each node in a door, the node that marks that door and the name that it gives. */
function ownersOf({ json, tree, warnings }: Stated): Map<number, { node: number; name: string }> {
  const { nodes = [], meshes = [] } = json
  const owners = new Map<number, { node: number; name: string }>()
  for (const node of tree.shown) {
    const names = [nodes[node].name, meshes[nodes[node].mesh ?? -1]?.name]
    const name = names.find((each) => typeof each === 'string' && each) ?? `node_${node}`
    const extra = extraOf(nodes[node], 'door')
    const given = typeof extra === 'string' && flagOf(extra) === undefined ? extra.trim() : ''
    const mark = given ? true : markOf(`nodes[${node}]`, nodes[node], 'door', warnings)
    const own = { node, name: given || name }
    const owner = mark ? own : (owners.get(tree.parents[node]) ?? (namesDoor(name) ? own : undefined))
    if (owner && mark !== false) owners.set(node, owner)
  }
  return owners
}

export function rolesOf(scene: OpenScene): Roles {
  const { json } = scene
  const owners = ownersOf(scene)
  const fixed: Placement[] = []
  const byNode = new Map<number, Placement[][]>()
  let count = 0
  for (const placement of scene.placements.filter(({ triangles }) => triangles > 0)) {
    const owner = owners.get(placement.node)
    if (!owner) {
      fixed.push(placement)
      continue
    }
    const leaves = byNode.get(owner.node) ?? []
    byNode.set(owner.node, leaves)
    // Each instance of a door's own mesh is a door by itself.
    const copies = owner.node === placement.node ? placement.copies : 1
    count += Math.max(0, copies - leaves.length)
    if (count > MOST_DOORS) refuse(`The level has at least ${count} doors, and the limit is ${MOST_DOORS}.`)
    while (leaves.length < copies) leaves.push([])
    for (let copy = 0; copy < copies; copy++)
      leaves[copy].push(copies > 1 ? { ...placement, copies: 1, firstCopy: copy } : placement)
  }
  const doors = [...byNode]
    .sort(([a], [b]) => a - b)
    .flatMap(([node, leaves]) => leaves.map((placements) => ({ node, placements })))
  const names = makeUnique(doors.map(({ node }) => owners.get(node)?.name ?? ''))
  const overrideOf = overridesOf(scene)
  const moving = movingNodes(scene)
  const canMove = ({ node, primitive }: Placement): boolean =>
    moving.has(node) || json.nodes?.[node].skin !== undefined || Boolean(primitive.targets?.length)
  return {
    fixed,
    doors: doors.map((door, i) => ({ ...door, name: names[i] })),
    hides: (each) => overrideOf(each) ?? (isOpaque(scene, each) && (owners.has(each.node) || !canMove(each))),
  }
}
