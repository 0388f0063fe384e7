// Directions are taken in 24 fans: an octant, and the axis along which lines move fastest. Each fan is mirrored and turned so
// that its lines head up z, with slopes from 0 to 1 in x and in y. Lengths are in voxels, from the low corner of the source.
import { BLUR, type Exits } from '../found/exits'

export const FANS = 24

/**
 * The cells and exits that lines of one fan might pass from one cell, the source. Cells get new numbers, from 0 for the source,
 * such that few exits lead to a lower one. Exits are listed by the cell that they leave.
 */
export class Fan {
  cellCount = 0
  exitCount = 0
  /** Each cell's own number in the level. */
  readonly cells: Int32Array
  readonly froms: Int32Array
  readonly tos: Int32Array
  /** For each exit, the low and then the high corner of its portal, grown by the blur. */
  readonly boxes: Float64Array
  /** The size of the box around the source's portals, grown likewise. */
  readonly size = new Float64Array(3)
  /** For x, y and z: which side of a box in `exits` becomes the low one, its sign, and where the source begins. */
  private readonly sides = new Int32Array(3)
  private readonly signs = new Int32Array(3)
  private readonly origin = new Int32Array(3)
  private octant = 0
  /** By cell, the last gathering that came to it, and its new number in that. */
  private readonly foundIn: Int32Array
  private readonly numbers: Int32Array
  private gatherings = 0
  /** The search's path: a cell, and where its untried exits start and end in `kept`. */
  private readonly path: Int32Array
  /** The exits that were kept, and by cell where its own start and end. */
  private readonly kept: Int32Array
  private readonly ranges: Int32Array
  private keptCount = 0

  constructor(
    private readonly exits: Exits,
    cellCount: number,
  ) {
    const { length } = exits.targets
    this.cells = new Int32Array(cellCount)
    this.froms = new Int32Array(length)
    this.tos = new Int32Array(length)
    this.boxes = new Float64Array(length * 6)
    this.foundIn = new Int32Array(cellCount)
    this.numbers = new Int32Array(cellCount)
    this.path = new Int32Array(cellCount * 2)
    this.kept = new Int32Array(length)
    this.ranges = new Int32Array(cellCount * 2)
  }

  /** Lines enter no cell that has a 1 in `isBarred`. */
  gather(source: number, fan: number, isBarred: Uint8Array): void {
    const { cells, foundIn, path, kept, ranges } = this
    const { targets } = this.exits
    const gathering = ++this.gatherings
    this.turn(source, fan)
    this.cellCount = this.keptCount = 0
    foundIn[source] = gathering
    path[0] = source
    path[1] = this.keepExitsOf(source, isBarred)
    for (let top = 0; top >= 0; ) {
      if (path[top + 1] === ranges[path[top] * 2 + 1]) {
        cells[this.cellCount++] = path[top]
        top -= 2
        continue
      }
      const target = targets[kept[path[top + 1]++]]
      if (foundIn[target] === gathering) continue
      foundIn[target] = gathering
      top += 2
      path[top] = target
      path[top + 1] = this.keepExitsOf(target, isBarred)
    }
    // A search finishes with a cell after all that it leads to, unless they lead back to it.
    cells.subarray(0, this.cellCount).reverse()
    this.listExits()
  }

  private turn(source: number, fan: number): void {
    const { starts, boxes } = this.exits
    this.octant = fan & 7
    for (let i = 0; i < 3; i++) {
      const axis = (i + (fan >> 3)) % 3
      const isDown = (this.octant >> axis) & 1
      const [side, sign] = isDown ? [axis + 3, -1] : [axis, 1]
      let [low, high] = [0x3fffffff, -0x3fffffff]
      for (let exit = starts[source * 6]; exit < starts[source * 6 + 6]; exit++) {
        low = Math.min(low, sign * boxes[exit * 6 + side])
        high = Math.max(high, sign * boxes[exit * 6 + ((side + 3) % 6)])
      }
      this.sides[i] = side
      this.signs[i] = sign
      this.origin[i] = low
      this.size[i] = high - low + 2 * BLUR
    }
  }

  private lowOf(exit: number, i: number): number {
    return this.signs[i] * this.exits.boxes[exit * 6 + this.sides[i]] - this.origin[i]
  }

  private highOf(exit: number, i: number): number {
    const side = this.sides[i] + 3 * this.signs[i]
    return this.signs[i] * this.exits.boxes[exit * 6 + side] - this.origin[i] + 2 * BLUR
  }

  /** Keeps those that face the right way and lie in the fan, and returns where they start in `kept`. */
  private keepExitsOf(cell: number, isBarred: Uint8Array): number {
    const { starts, targets } = this.exits
    const { size } = this
    const start = this.keptCount
    for (let axis = 0; axis < 3; axis++) {
      const group = cell * 6 + axis + ((this.octant >> axis) & 1 ? 0 : 3)
      for (let exit = starts[group]; exit < starts[group + 1]; exit++) {
        if (isBarred[targets[exit]]) continue
        const depth = this.highOf(exit, 2)
        if (depth < 0 || this.highOf(exit, 0) < 0 || this.highOf(exit, 1) < 0) continue
        if (this.lowOf(exit, 0) <= size[0] + depth && this.lowOf(exit, 1) <= size[1] + depth)
          this.kept[this.keptCount++] = exit
      }
    }
    this.ranges[cell * 2] = start
    this.ranges[cell * 2 + 1] = this.keptCount
    return start
  }

  private listExits(): void {
    const { cells, numbers, ranges, kept, froms, tos, boxes } = this
    for (let cell = 0; cell < this.cellCount; cell++) numbers[cells[cell]] = cell
    let count = 0
    for (let cell = 0; cell < this.cellCount; cell++) {
      for (let at = ranges[cells[cell] * 2]; at < ranges[cells[cell] * 2 + 1]; at++, count++) {
        froms[count] = cell
        tos[count] = numbers[this.exits.targets[kept[at]]]
        for (let i = 0; i < 3; i++) {
          boxes[count * 6 + i] = this.lowOf(kept[at], i)
          boxes[count * 6 + i + 3] = this.highOf(kept[at], i)
        }
      }
    }
    this.exitCount = count
  }
}
