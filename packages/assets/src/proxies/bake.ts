import { checkInteger } from '@farfield/base'
import { MeshoptSimplifier } from 'meshoptimizer/simplifier'
import { type Proxies, ProxyCache } from './cache'
import { cluster } from './cluster'
import { createDecoder } from './images'
import { checkKind, Kind, type ProxyKind } from './kind'
import { paint } from './paint'

/** What to bake proxies of, and how finely. */
export interface ProxyOptions {
  /** The things, of which there may be 2²⁵ in all. */
  kinds: readonly ProxyKind[]
  /** The most things in a bottom node of the tree, unless they are all at one point. Default 512. */
  leafSize?: number
  /** A node's diameter over its error, from 4 to 256. More gives fewer draws of larger proxies. Default 40. */
  detail?: number
  /** Called between slices of the work with the share that is done, and last with 1. */
  onProgress?: (share: number) => void
  /** Stops the bake, which then rejects with the signal's reason. */
  signal?: { throwIfAborted(): void }
}

const MOST_THINGS = 1 << 25
const SLICE_MILLISECONDS = 25

/** Sorts static things into a tree of proxies. It works in slices, so a page stays alive. */
export async function bakeProxies(options: ProxyOptions): Promise<Proxies> {
  const { leafSize = 512, detail = 40, onProgress, signal } = options
  checkInteger("A proxy tree's leafSize", leafSize, 1, MOST_THINGS)
  checkInteger("A proxy tree's detail", detail, 4, 256)
  checkInteger('The number of kinds', options.kinds.length, 0, 1 << 16)
  options.kinds.forEach(checkKind)
  checkInteger(
    'The number of things',
    options.kinds.reduce((sum, { count }) => sum + count, 0),
    0,
    MOST_THINGS,
  )
  await MeshoptSimplifier.ready

  let sliceStart = Date.now()
  const isDue = (): boolean => Date.now() - sliceStart >= SLICE_MILLISECONDS
  async function pause(share: number): Promise<void> {
    onProgress?.(share)
    await new Promise((resume) => setTimeout(resume))
    sliceStart = Date.now()
  }

  const kinds: Kind[] = []
  const decode = createDecoder()
  for (const [index, kind] of options.kinds.entries()) {
    signal?.throwIfAborted()
    kinds.push(new Kind(kind, index, await paint(kind.chain.levels[0], (image) => decode(image, index))))
    if (isDue()) await pause(0)
  }
  for (const work = cluster(kinds, leafSize, detail); ; ) {
    signal?.throwIfAborted()
    const step = work.next()
    if (step.done) {
      onProgress?.(1)
      return new ProxyCache(step.value, kinds)
    }
    if (isDue()) await pause(step.value)
  }
}
