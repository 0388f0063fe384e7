import type { GLTF } from '@gltf-transform/core'
import { refuse, type Warnings } from './refusal'

/** A file's nodes, as the default scene has them. */
export interface Tree {
  /** Every node, each after its parent. */
  readonly order: readonly number[]
  /** By node, and −1 for a root. */
  readonly parents: Int32Array
  /** The nodes that the scene shows. */
  readonly shown: ReadonlySet<number>
}

function orderOf(parents: Int32Array): number[] {
  const children = Array.from(parents, (): number[] => [])
  const order: number[] = []
  for (const [node, parent] of parents.entries()) (children[parent] ?? order).push(node)
  for (const node of order) for (const child of children[node]) order.push(child)
  if (order.length === parents.length) return order
  const reached = new Set(order)
  let node = parents.findIndex((_, i) => !reached.has(i))
  for (let steps = parents.length; steps > 0; steps--) node = parents[node]
  refuse(`nodes[${node}] is its own ancestor.`)
}

function isVisible({ extensions }: GLTF.INode): boolean {
  const { visible }: { visible?: boolean } = extensions?.KHR_node_visibility ?? {}
  return visible !== false
}

export function treeOf({ nodes = [], scenes = [], scene }: GLTF.IGLTF, warnings: Warnings): Tree {
  const parents = new Int32Array(nodes.length).fill(-1)
  for (const [i, { children = [] }] of nodes.entries()) {
    for (const child of children) {
      if (parents[child] >= 0 && parents[child] !== i) {
        warnings.add(
          `nodes[${child}] is a child of both nodes[${parents[child]}] and nodes[${i}]. It stays with the last.`,
        )
      }
      parents[child] = i
    }
  }
  const order = orderOf(parents)
  const chosen = scenes[scene ?? -1] ?? scenes.find((each) => each.nodes?.length) ?? scenes[0]
  const roots = new Set(chosen ? chosen.nodes : order.filter((node) => parents[node] < 0))
  const inScene = new Set<number>()
  const shown = new Set<number>()
  for (const node of order) {
    if (!inScene.has(parents[node])) {
      if (!roots.has(node)) continue
      // Some exporters leave a root under a node that no scene has.
      parents[node] = -1
    }
    inScene.add(node)
    if (isVisible(nodes[node]) && (parents[node] < 0 || shown.has(parents[node]))) shown.add(node)
  }
  return { order, parents, shown }
}
