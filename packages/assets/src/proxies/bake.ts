import { checkInteger, checkNumber, type Instances, type MeshChain, type ProxyTree } from '@farfield/base'
import { MeshoptSimplifier } from 'meshoptimizer/simplifier'
import { cluster } from './cluster'
import { Kind, type ProxyKind } from './kind'
import { merge } from './merge'

export interface ProxyOptions {
  kinds: readonly ProxyKind[]
  /** The most things in a leaf. Default 512. */
  leafSize?: number
  /** A node's diameter over its error, from 4 to 256. More gives fewer draws of larger proxies. Default 40. */
  detail?: number
  /** Called between slices of the work with the share that is done, and last with 1. */
  onProgress?: (share: number) => void
  /** Stops the bake, which then rejects with the signal's reason. */
  signal?: { throwIfAborted(): void }
}

/** A tree, and the meshes of its nodes. Each is made when it is first asked for. */
export interface Proxies {
  readonly tree: ProxyTree
  /** Row n puts the proxy of node n in its place. */
  readonly instances: Instances
  /** Of the proxies that are kept. */
  readonly bytes: number
  /** The same object each time, until `trim` forgets it. */
  proxyOf(node: number): MeshChain
  /** Forgets the proxies that were asked for longest ago, down to `bytes`, but none asked for since the last trim. */
  trim(bytes: number, onForget?: (proxy: MeshChain) => void): void
}

const MOST_THINGS = 1 << 25
const SLICE_MILLISECONDS = 25

/** Sorts static things into a tree of proxies. It works in slices, so a page stays alive. */
export async function bakeProxies(options: ProxyOptions): Promise<Proxies> {
  const { leafSize = 512, detail = 40, onProgress, signal } = options
  checkInteger("A proxy tree's leafSize", leafSize, 1, MOST_THINGS)
  checkInteger("A proxy tree's detail", detail, 4, 256)
  checkInteger('The number of kinds', options.kinds.length, 0, 1 << 16)
  const kinds = options.kinds.map((kind, index) => new Kind(kind, index))
  checkInteger(
    'The number of things',
    kinds.reduce((sum, { count }) => sum + count, 0),
    0,
    MOST_THINGS,
  )
  await MeshoptSimplifier.ready

  const work = cluster(kinds, leafSize, detail)
  for (let sliceStart = Date.now(); ; ) {
    signal?.throwIfAborted()
    const step = work.next()
    if (step.done) {
      onProgress?.(1)
      return new ProxyCache(step.value, kinds)
    }
    if (Date.now() - sliceStart < SLICE_MILLISECONDS) continue
    onProgress?.(step.value)
    await new Promise((resume) => setTimeout(resume))
    sliceStart = Date.now()
  }
}

class ProxyCache implements Proxies {
  readonly instances: Instances
  bytes = 0
  private readonly kept = new Map<number, { proxy: MeshChain; bytes: number; askedAt: number }>()
  private trims = 0

  constructor(
    readonly tree: ProxyTree,
    private readonly kinds: readonly Kind[],
  ) {
    this.instances = { position: tree.nodes }
  }

  proxyOf(node: number): MeshChain {
    let entry = this.kept.get(node)
    if (!entry) {
      checkInteger('A node', node, 0, this.tree.nodes.error.length - 1)
      const mesh = merge(this.tree, this.kinds, node)
      entry = {
        proxy: { levels: [mesh] },
        bytes: 3 * mesh.positions.byteLength + (mesh.indices?.byteLength ?? 0),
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
