import { checkInteger, checkNumber, type Instances, type Mesh, type MeshChain, type ProxyTree } from '@farfield/base'
import type { Kind } from './kind'
import { merge } from './merge'

/** A baked tree, and the meshes of its nodes, which are made when they are first asked for. */
export interface Proxies {
  /** The tree, for `createProxyWalk`. */
  readonly tree: ProxyTree
  /** Row n puts the proxy of node n in its place. */
  readonly instances: Instances
  /** The size of the proxies that are kept. */
  readonly bytes: number
  /**
   * Gives a node's proxy: a chain of one level with vertex colours, around the node's centre. It is the same object
   * each time, until `trim` forgets it.
   */
  proxyOf(node: number): MeshChain
  /** Forgets the proxies that were asked for longest ago, down to `bytes`, but none asked for since the last trim. */
  trim(bytes: number, onForget?: (proxy: MeshChain) => void): void
}

const BOTH_SIDES = { isDoubleSided: true }

/** A proxy has a position, a normal and a colour for each vertex. */
export const bytesOf = (mesh: Mesh): number => 3 * mesh.positions.byteLength + (mesh.indices?.byteLength ?? 0)

export class ProxyCache implements Proxies {
  readonly instances: Instances
  bytes = 0
  private readonly kept = new Map<number, { proxy: MeshChain; bytes: number; askedAt: number }>()
  /** A copy of a leaf's card would vanish from behind. */
  private readonly isDoubleSided: boolean
  private trims = 0

  constructor(
    readonly tree: ProxyTree,
    readonly kinds: readonly Kind[],
    /** Those that came from a file. */
    private readonly stored: ReadonlyMap<number, Mesh> = new Map(),
  ) {
    this.instances = { position: tree.nodes }
    this.isDoubleSided = kinds.some(({ source }) =>
      source.chain.levels[0].parts?.some(({ material }) => material.isDoubleSided),
    )
  }

  /** Keeps nothing. */
  meshOf(node: number): Mesh {
    return this.stored.get(node) ?? merge(this.tree, this.kinds, node)
  }

  proxyOf(node: number): MeshChain {
    let entry = this.kept.get(node)
    if (!entry) {
      checkInteger('A node', node, 0, this.tree.nodes.error.length - 1)
      const mesh = this.meshOf(node)
      const parts = [{ first: 0, count: mesh.indices?.length ?? 0, material: BOTH_SIDES }]
      entry = {
        proxy: { levels: [this.isDoubleSided ? { ...mesh, parts } : mesh] },
        bytes: bytesOf(mesh),
        askedAt: 0,
      }
      this.kept.set(node, entry)
      this.bytes += entry.bytes
    }
    entry.askedAt = this.trims
    return entry.proxy
  }

  trim(bytes: number, onForget?: (proxy: MeshChain) => void): void {
    checkNumber('The bytes to keep', bytes, 0)
    const now = this.trims++
    if (this.bytes <= bytes) return
    for (const [node, entry] of [...this.kept].sort(([, a], [, b]) => a.askedAt - b.askedAt)) {
      if (this.bytes <= bytes || entry.askedAt === now) return
      this.kept.delete(node)
      this.bytes -= entry.bytes
      onForget?.(entry.proxy)
    }
  }
}
