import { type Grid, highChildrenOf, LEAF } from './survey'

/** Finds cells by place. All that it takes is in voxels from the grid's origin. */
export class VoxelTree {
  readonly grid: Grid
  readonly nodes: Int32Array
  readonly highs: Int32Array
  /** The box to search, which the caller writes. */
  readonly region = new Float64Array(6)
  /** The box of the leaf that is being visited. */
  readonly box = new Float64Array(6)

  constructor(tree: Int32Array, grid: Grid) {
    this.grid = grid
    this.nodes = tree
    this.highs = highChildrenOf(tree)
  }

  /** Sets `region` to the cube about a point. This alone takes metres. */
  surround(x: number, y: number, z: number, reach: number): void {
    const { origin, voxelSize } = this.grid
    for (let axis = 0; axis < 3; axis++) {
      const middle = (axis === 0 ? x : axis === 1 ? y : z) - origin[axis]
      this.region[axis] = (middle - reach) / voxelSize
      this.region[axis + 3] = (middle + reach) / voxelSize
    }
  }

  isRegionInside(): boolean {
    const { region } = this
    const { size } = this.grid
    return (
      region[0] >= 0 &&
      region[1] >= 0 &&
      region[2] >= 0 &&
      region[3] <= size[0] &&
      region[4] <= size[1] &&
      region[5] <= size[2]
    )
  }

  /** The cell at the low corner of `region`, or −1. */
  locate(): number {
    const { nodes, highs, region } = this
    if (!this.isRegionInside()) return -1
    let node = 0
    while ((nodes[node] & 3) !== LEAF) node = region[nodes[node] & 3] < nodes[node] >> 2 ? node + 1 : highs[node]
    return nodes[node] >> 2
  }

  /** Visits the leaves that `region` meets, passing over each node whose `box` is not wanted. */
  search(isWanted: () => boolean, visit: (cell: number) => void): void {
    for (let axis = 0; axis < 3; axis++) {
      this.box[axis] = 0
      this.box[axis + 3] = this.grid.size[axis]
      if (this.region[axis] > this.box[axis + 3] || this.region[axis + 3] < 0) return
    }
    this.descend(0, isWanted, visit)
  }

  private descend(node: number, isWanted: () => boolean, visit: (cell: number) => void): void {
    const { box, region } = this
    const axis = this.nodes[node] & 3
    const plane = this.nodes[node] >> 2
    if (axis === LEAF) {
      if (isWanted()) visit(plane)
      return
    }
    const meetsLow = region[axis] < plane
    const meetsHigh = region[axis + 3] >= plane
    if (meetsLow && meetsHigh && !isWanted()) return
    const low = box[axis] | 0
    const high = box[axis + 3] | 0
    box[axis + 3] = plane
    if (meetsLow) this.descend(node + 1, isWanted, visit)
    box[axis] = plane
    box[axis + 3] = high
    if (meetsHigh) this.descend(this.highs[node], isWanted, visit)
    box[axis] = low
  }
}
