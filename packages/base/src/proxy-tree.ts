import type { Spheres } from './shapes'

/**
 * Clusters of static things, as plain columns. `@farfield/assets/proxies` bakes it and `@farfield/spatial` walks it.
 * Node 0 is the root. A tree of nothing has no nodes.
 */
export interface ProxyTree {
  /** How many things there are of each kind. */
  readonly kindCounts: readonly number[]
  /** The sphere holds a node's things and every proxy of them. Its centre is the origin of the node's own proxy. */
  readonly nodes: Spheres & {
    readonly radius: Float64Array
    /** The farthest, in metres, that a point of a thing is from the node's proxy. */
    readonly error: Float64Array
    /** Children are side by side, and a leaf has none. */
    readonly firstChild: Uint32Array
    readonly childCount: Uint8Array
    /** The run of `things` that is below the node. */
    readonly firstThing: Uint32Array
    readonly thingCount: Uint32Array
  }
  readonly things: {
    readonly kind: Uint16Array
    /** In the instances of its kind. */
    readonly row: Uint32Array
    /** Four numbers each: a centre, from that of the thing's leaf, and a radius. */
    readonly spheres: Float32Array
  }
}
