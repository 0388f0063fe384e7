import { CHILDREN, ENDS, HIGHS, LOWS, NODE_DOUBLES, NODE_WORDS, RADII, STARTS } from './node'
import type { RegionSearch } from './region'
import type { Tree } from './tree'

/** Finds the rows that a segment meets, and adds them to a region search's results. */
export class RaySearch {
  /** The origin, the unit direction and the length. */
  readonly ray = new Float64Array(7)

  constructor(private readonly results: RegionSearch) {}

  searchTree(tree: Tree): void {
    if (tree.nodeCount > 0) this.descend(tree, 0)
    else this.scan(tree, 0, tree.count)
  }

  /** How far along the ray it enters the sphere at `at`: 0 if it starts inside, and -1 if it misses. */
  entryOf(spheres: Float64Array, at: number): number {
    const { ray } = this
    const x = spheres[at] - ray[0]
    const y = spheres[at + 1] - ray[1]
    const z = spheres[at + 2] - ray[2]
    const squaredRadius = spheres[at + 3] * spheres[at + 3]
    const abreast = x * ray[3] + y * ray[4] + z * ray[5]
    if (this.squaredGap(x, y, z, Math.min(Math.max(abreast, 0), ray[6])) > squaredRadius) return -1
    return Math.max(0, abreast - Math.sqrt(Math.max(0, squaredRadius - this.squaredGap(x, y, z, abreast))))
  }

  private squaredGap(x: number, y: number, z: number, along: number): number {
    const gapX = x - along * this.ray[3]
    const gapY = y - along * this.ray[4]
    const gapZ = z - along * this.ray[5]
    return gapX * gapX + gapY * gapY + gapZ * gapZ
  }

  private scan({ rows, ids }: Tree, start: number, end: number): void {
    const { results } = this
    for (let row = start; row < end; row++)
      if (this.entryOf(rows, row * 4) >= 0) results.found[results.count++] = ids[row]
  }

  /** The slab test, on a box that is widened by its largest radius and by more than rounding can lose. */
  private mayMeet(nodes: Float64Array, at: number): boolean {
    const { ray } = this
    let enter = 0
    let leave = ray[6]
    for (let axis = 0; axis < 3; axis++) {
      const low = nodes[at + LOWS + axis * 8] - ray[axis]
      const high = nodes[at + HIGHS + axis * 8] - ray[axis]
      const reach = nodes[at + RADII] + (nodes[at + RADII] + Math.abs(low) + Math.abs(high)) * 1e-12 + 1e-150
      if (ray[3 + axis] === 0) {
        if (low > reach || high < -reach) return false
        continue
      }
      const a = (low - reach) / ray[3 + axis]
      const b = (high + reach) / ray[3 + axis]
      enter = Math.max(enter, Math.min(a, b))
      leave = Math.min(leave, Math.max(a, b))
    }
    return enter <= leave
  }

  private descend(tree: Tree, node: number): void {
    const { words } = tree
    for (let child = 0; child < 8; child++) {
      const word = node * NODE_WORDS + child
      if (words[word + ENDS] === 0 || !this.mayMeet(tree.nodes, node * NODE_DOUBLES + child)) continue
      if (words[word + CHILDREN] !== 0) this.descend(tree, words[word + CHILDREN])
      else this.scan(tree, words[word + STARTS], words[word + ENDS])
    }
  }
}
