import { type Cells, gapTo } from './cells'

/**
 * A direction with nothing in it, beside a slope full of things, takes a search of the whole slope to prove empty.
 * So a search stops after this many nodes, with the nearest so far. No answer depends on these links.
 */
const MOST_NODES = 400

/** Finds a cell's nearest neighbours in −X, −Y, −Z, +X, +Y and +Z. A direction is the pyramid through a cube's face. */
export class NeighbourSearch {
  /** By direction: a cell, or −1. */
  private readonly nearest = new Int32Array(6)
  private readonly distances = new Float64Array(6)
  private readonly origin = new Float64Array(3)
  private readonly gaps = new Float64Array(3)
  private nodesLeft = 0

  constructor(private readonly cells: Cells) {}

  /** The result is valid until the next call. */
  around(cell: number): Int32Array {
    for (let axis = 0; axis < 3; axis++) this.origin[axis] = this.cells.bounds[cell * 6 + axis]
    this.nearest.fill(-1)
    this.distances.fill(Number.POSITIVE_INFINITY)
    this.nodesLeft = MOST_NODES
    this.search(0)
    return this.nearest
  }

  private search(node: number): void {
    if (this.nodesLeft-- <= 0) return
    const { origin, gaps, distances } = this
    const { bounds, uppers } = this.cells
    const at = node * 6
    const upper = uppers[node]
    for (let axis = 0; axis < 3; axis++) {
      gaps[axis] = Math.max(bounds[at + axis] - origin[axis], origin[axis] - bounds[at + 3 + axis], 0)
    }
    const distance = gaps[0] * gaps[0] + gaps[1] * gaps[1] + gaps[2] * gaps[2]
    const widest = Math.max(gaps[0], gaps[1], gaps[2], Number.MIN_VALUE)
    for (let way = 0; way < 6; way++) {
      if (distance >= distances[way]) continue
      if ((way < 3 ? origin[way] - bounds[at + way] : bounds[at + way] - origin[way - 3]) < widest) continue
      if (upper === 0) {
        distances[way] = distance
        this.nearest[way] = node
        continue
      }
      const isLowerNearer =
        gapTo(bounds, node + 1, origin[0], origin[1], origin[2]) <=
        gapTo(bounds, upper, origin[0], origin[1], origin[2])
      this.search(isLowerNearer ? node + 1 : upper)
      this.search(isLowerNearer ? upper : node + 1)
      return
    }
  }
}
