import type { Hider } from '@farfield/base'
import { CHILDREN, ENDS, HIGHS, LOWS, NODE_DOUBLES, NODE_WORDS, RADII, STARTS } from './node'
import { MISSES, type RegionSearch } from './region'
import type { Tree } from './tree'

/** Finds the rows that a region's search would, less those that a hider hides. It never opens a hidden node. */
export class UnhiddenSearch {
  hider!: Hider

  constructor(
    private readonly region: RegionSearch,
    /** x, y, z and radius by id. */
    private readonly spheres: Float64Array,
  ) {}

  searchTree(tree: Tree): void {
    if (tree.nodeCount > 0) this.descend(tree, 0)
    else this.scan(tree, 0, tree.count)
  }

  private descend(tree: Tree, node: number): void {
    const { nodes, words } = tree
    for (let child = 0; child < 8; child++) {
      const at = node * NODE_DOUBLES + child
      const word = node * NODE_WORDS + child
      if (this.region.classify(nodes, at) === MISSES) continue
      const radius = nodes[at + RADII]
      const isHidden = this.hider.hidesBox(
        nodes[at + LOWS] - radius,
        nodes[at + LOWS + 8] - radius,
        nodes[at + LOWS + 16] - radius,
        nodes[at + HIGHS] + radius,
        nodes[at + HIGHS + 8] + radius,
        nodes[at + HIGHS + 16] + radius,
      )
      if (isHidden) continue
      if (words[word + CHILDREN] !== 0) this.descend(tree, words[word + CHILDREN])
      else this.scan(tree, words[word + STARTS], words[word + ENDS])
    }
  }

  private scan(tree: Tree, start: number, end: number): void {
    const { region, hider, spheres } = this
    const { found } = region
    let kept = region.count
    region.searchRows(tree, start, end)
    for (let i = kept; i < region.count; i++) {
      const at = 4 * found[i]
      if (!hider.hidesSphere(spheres[at], spheres[at + 1], spheres[at + 2], spheres[at + 3])) found[kept++] = found[i]
    }
    region.count = kept
  }
}
