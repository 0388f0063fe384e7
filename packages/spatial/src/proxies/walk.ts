import {
  brand,
  checkNumber,
  checkView,
  type Fades,
  type Hider,
  type ProxyTree,
  pixelsPerMetre,
  type View,
  writeFrustum,
} from '@farfield/base'
import { Fader, SOLID } from './fader'

/** The first `count` of `ids`. It is a `DrawList` as it stands. */
export interface IdList {
  readonly ids: Uint32Array
  readonly count: number
}

/** On a walk with a fade, it also says which of its entries are coming or going. */
export interface WalkList extends IdList {
  readonly fades?: Fades
  readonly now?: number
}

export interface ProxyWalkOptions {
  /** The seconds in which a proxy and what is below it cross-fade. Default 0. */
  fade?: number
}

/** What one view draws of a proxy tree. Each `select` overwrites the lists. */
export interface ProxyWalk {
  /** The nodes to draw as proxies. */
  readonly proxies: WalkList
  /** For each kind, the rows to draw one by one. */
  readonly things: readonly WalkList[]
  /** How many nodes and things were looked at. */
  readonly considered: number
  /**
   * Lists the coarsest proxies whose error covers at most `pixels` of the view, and the things that are too near for any.
   * It culls with `frustum`, which is the view unless you pass another, such as the sun's, or null to cull nothing.
   * Fades need the time, as `now`. Without it everything changes at once, as it should when the camera cuts.
   * It leaves out what `hider` hides, which must answer for the view that it culls with.
   */
  select(view: View, pixels: number, frustum?: View | null, now?: number, hider?: Hider): void
}

/** Makes a walk, which chooses for each view the clusters to draw as proxies and the things to draw one by one. */
export const createProxyWalk = (tree: ProxyTree, { fade = 0 }: ProxyWalkOptions = {}): ProxyWalk =>
  brand('proxyWalk', new Walk(tree, checkNumber("A proxy walk's fade", fade, 0)))

const ALL_PLANES = 0b111111
const OUTSIDE = -1

const createList = (capacity: number, fader?: Fader) => ({
  ids: new Uint32Array(capacity),
  count: 0,
  ...(fader && { now: 0, fades: fader.createFades(capacity) }),
})

class Walk implements ProxyWalk {
  readonly proxies
  readonly things
  considered = 0
  private readonly planes = new Float64Array(24)
  /** The eye that the planes are relative to. */
  private readonly apex = new Float64Array(3)
  /** Threes of a node, the planes that its parent straddles, and the side of a fade that it is on. */
  private readonly stack: Int32Array
  private readonly fader?: Fader

  constructor(
    private readonly tree: ProxyTree,
    fade: number,
  ) {
    const nodeCount = tree.nodes.error.length
    this.fader = fade > 0 ? new Fader(tree, fade) : undefined
    this.proxies = createList(nodeCount, this.fader)
    this.things = tree.kindCounts.map((count) => createList(count, this.fader))
    this.stack = new Int32Array(3 * nodeCount)
  }

  select(view: View, pixels: number, frustum: View | null = view, now?: number, hider?: Hider): void {
    checkView(view)
    checkNumber('The pixels of error', pixels, 0)
    if (now !== undefined) checkNumber('The time of a walk', now)
    if (frustum) writeFrustum(frustum, this.planes)
    const { proxies, stack, things, fader } = this
    const { x, y, z, radius, error, firstChild, childCount } = this.tree.nodes
    this.apex[0] = (frustum ?? view).x
    this.apex[1] = (frustum ?? view).y
    this.apex[2] = (frustum ?? view).z
    const allowedPerMetre = pixels / pixelsPerMetre(view)
    const isPerspective = view.projection === 'perspective'
    proxies.count = 0
    this.considered = 0
    if (fader) proxies.now = now ?? 0
    for (let kind = 0; kind < things.length; kind++) {
      things[kind].count = 0
      if (fader) things[kind].now = now ?? 0
    }
    fader?.begin(now)
    if (error.length === 0) return

    stack[0] = 0
    stack[1] = frustum ? ALL_PLANES : 0
    stack[2] = SOLID
    for (let top = 3; top > 0; ) {
      top -= 3
      const node = stack[top]
      const straddled = this.straddledBy(node, stack[top + 1])
      this.considered++
      if (straddled === OUTSIDE || hider?.hidesSphere(x[node], y[node], z[node], radius[node])) continue
      const dx = x[node] - view.x
      const dy = y[node] - view.y
      const dz = z[node] - view.z
      const distance = isPerspective ? Math.sqrt(dx * dx + dy * dy + dz * dz) - radius[node] : 1
      const isTooNear = !(error[node] < allowedPerMetre * distance)
      const inherited = stack[top + 2]
      const isOpen = fader ? fader.decide(node, isTooNear, inherited) : isTooNear
      const own = fader ? fader.sideBelow(node) : SOLID
      if (!isOpen || own !== SOLID) {
        proxies.ids[proxies.count++] = node
        if (proxies.fades) proxies.fades.sides[node] = inherited || -own
      }
      if (!isOpen && own === SOLID) continue
      if (childCount[node] === 0) this.listThings(node, straddled, inherited || own, hider)
      for (let child = 0; child < childCount[node]; child++) {
        stack[top++] = firstChild[node] + child
        stack[top++] = straddled
        stack[top++] = inherited || own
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

  private listThings(leaf: number, straddled: number, side: number, hider: Hider | undefined): void {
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
      if (untested !== 0 || hider?.hidesSphere(apex[0] + dx, apex[1] + dy, apex[2] + dz, spheres[at + 3])) continue
      const list = this.things[kind[thing]]
      list.ids[list.count++] = row[thing]
      if (list.fades) list.fades.sides[row[thing]] = side
    }
    this.considered += nodes.thingCount[leaf]
  }
}
