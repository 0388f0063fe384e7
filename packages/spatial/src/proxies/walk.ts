import { brand, checkNumber, checkView, type ProxyTree, pixelsPerMetre, type View, writeFrustum } from '@farfield/base'

/** The first `count` of `ids`. It is a `DrawList` as it stands. */
export interface IdList {
  readonly ids: Uint32Array
  readonly count: number
}

/** What one view draws of a proxy tree. Each `select` overwrites the lists. */
export interface ProxyWalk {
  /** The nodes to draw as proxies. */
  readonly proxies: IdList
  /** For each kind, the rows to draw one by one. */
  readonly things: readonly IdList[]
  /** How many nodes and things were looked at. */
  readonly considered: number
  /**
   * Lists the coarsest proxies whose error covers at most `pixels` of the view, and the things that are too near for any.
   * It culls with `frustum`, which is the view unless you pass another, such as the sun's, or null to cull nothing.
   */
  select(view: View, pixels: number, frustum?: View | null): void
}

export const createProxyWalk = (tree: ProxyTree): ProxyWalk => brand('proxyWalk', new Walk(tree))

const ALL_PLANES = 0b111111
const OUTSIDE = -1

const createList = (capacity: number) => ({ ids: new Uint32Array(capacity), count: 0 })

class Walk implements ProxyWalk {
  readonly proxies
  readonly things
  considered = 0
  private readonly planes = new Float64Array(24)
  /** The eye that the planes are relative to. */
  private readonly apex = new Float64Array(3)
  /** Pairs of a node and the planes that its parent straddles. */
  private readonly stack: Uint32Array

  constructor(private readonly tree: ProxyTree) {
    const nodeCount = tree.nodes.error.length
    this.proxies = createList(nodeCount)
    this.things = tree.kindCounts.map(createList)
    this.stack = new Uint32Array(2 * nodeCount)
  }

  select(view: View, pixels: number, frustum: View | null = view): void {
    checkView(view)
    checkNumber('The pixels of error', pixels, 0)
    if (frustum) writeFrustum(frustum, this.planes)
    const { proxies, stack, things } = this
    const { x, y, z, radius, error, firstChild, childCount } = this.tree.nodes
    this.apex[0] = (frustum ?? view).x
    this.apex[1] = (frustum ?? view).y
    this.apex[2] = (frustum ?? view).z
    const allowedPerMetre = pixels / pixelsPerMetre(view)
    const isPerspective = view.projection === 'perspective'
    proxies.count = 0
    this.considered = 0
    for (let kind = 0; kind < things.length; kind++) things[kind].count = 0
    if (error.length === 0) return

    stack[0] = 0
    stack[1] = frustum ? ALL_PLANES : 0
    for (let top = 2; top > 0; ) {
      top -= 2
      const node = stack[top]
      const straddled = this.straddledBy(node, stack[top + 1])
      this.considered++
      if (straddled === OUTSIDE) continue
      const dx = x[node] - view.x
      const dy = y[node] - view.y
      const dz = z[node] - view.z
      const distance = isPerspective ? Math.sqrt(dx * dx + dy * dy + dz * dz) - radius[node] : 1
      if (error[node] < allowedPerMetre * distance) proxies.ids[proxies.count++] = node
      else if (childCount[node] === 0) this.listThings(node, straddled)
      else {
        for (let child = 0; child < childCount[node]; child++) {
          stack[top++] = firstChild[node] + child
          stack[top++] = straddled
        }
      }
    }
  }

  /** Which of the planes in `mask` cut a node's sphere. Nothing below it need be tested against the others. */
  private straddledBy(node: number, mask: number): number {
    const { planes, apex } = this
    const { nodes } = this.tree
    const x = nodes.x[node] - apex[0]
    const y = nodes.y[node] - apex[1]
    const z = nodes.z[node] - apex[2]
    let straddled = 0
    for (let at = 0, bit = 1; bit <= mask; at += 4, bit <<= 1) {
      if (!(mask & bit)) continue
      const inside = planes[at] * x + planes[at + 1] * y + planes[at + 2] * z + planes[at + 3]
      if (inside < -nodes.radius[node]) return OUTSIDE
      if (inside < nodes.radius[node]) straddled |= bit
    }
    return straddled
  }

  private listThings(leaf: number, straddled: number): void {
    const { planes, apex } = this
    const { nodes } = this.tree
    const { kind, row, spheres } = this.tree.things
    const x = nodes.x[leaf] - apex[0]
    const y = nodes.y[leaf] - apex[1]
    const z = nodes.z[leaf] - apex[2]
    const end = nodes.firstThing[leaf] + nodes.thingCount[leaf]
    for (let thing = nodes.firstThing[leaf]; thing < end; thing++) {
      const at = 4 * thing
      const dx = x + spheres[at]
      const dy = y + spheres[at + 1]
      const dz = z + spheres[at + 2]
      let untested = straddled
      for (; untested !== 0; untested &= untested - 1) {
        const plane = 4 * (31 - Math.clz32(untested & -untested))
        if (planes[plane] * dx + planes[plane + 1] * dy + planes[plane + 2] * dz + planes[plane + 3] < -spheres[at + 3])
          break
      }
      if (untested !== 0) continue
      const list = this.things[kind[thing]]
      list.ids[list.count++] = row[thing]
    }
    this.considered += nodes.thingCount[leaf]
  }
}
