// Directions are taken in 24 fans: an octant, and the axis along which lines move fastest. Each fan is mirrored and turned so
// that its lines head up z, with slopes from 0 to 1 in x and in y. Lengths are in voxels, from the low corner of the source.
import { BLUR, type Exits } from '../found/exits'

export const FANS = 24
/** For each axis, a bit for each octant that heads down it. */
const OCTANTS_DOWN = [0b10101010, 0b11001100, 0b11110000]

/** For each cell, the low and then the high corner of the box around its portals. */
function outlinesOf({ starts, boxes }: Exits, cellCount: number): Float64Array {
  const outlines = new Float64Array(cellCount * 6)
  for (let cell = 0; cell < cellCount; cell++) {
    const [first, end] = [starts[cell * 6], starts[cell * 6 + 6]]
    if (first < end) outlines.set(boxes.subarray(first * 6, first * 6 + 6), cell * 6)
    for (let at = first * 6; at < end * 6; at++) {
      const side = cell * 6 + (at % 6)
      outlines[side] = at % 6 < 3 ? Math.min(outlines[side], boxes[at]) : Math.max(outlines[side], boxes[at])
    }
  }
  return outlines
}

/**
 * The cells and exits that lines of one fan might pass from one cell, the source. Cells get new numbers, from 0 for the source,
 * such that few exits lead to a lower one. Exits are listed by the cell that they leave.
 */
export class Fan {
  /** How far past the source lines are followed. Exits that lie farther off all lead to `beyond`. */
  reach = Number.POSITIVE_INFINITY
  readonly outlines: Float64Array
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
  private readonly origin = new Float64Array(3)
  private octant = 0
  /** By cell, the last gathering that came to it, and its new number in that. */
  private readonly foundIn: Int32Array
  private readonly numbers: Int32Array
  private gatherings = 0
  /** The search's path: each cell, and where its untried exits start in `kept`. */
  private readonly path: Int32Array
  /** The exits that were kept, where each leads, and by cell where its own start and end. */
  private readonly kept: Int32Array
  private readonly keptTargets: Int32Array
  private readonly ranges: Int32Array
  private keptCount = 0

  /** `beyond` is the number after the last cell's. */
  constructor(
    private readonly exits: Exits,
    readonly beyond: number,
  ) {
    const { length } = exits.targets
    const cellCount = beyond + 1
    this.outlines = outlinesOf(exits, beyond)
    this.cells = new Int32Array(cellCount)
    this.froms = new Int32Array(length)
    this.tos = new Int32Array(length)
    this.boxes = new Float64Array(length * 6)
    this.foundIn = new Int32Array(cellCount)
    this.numbers = new Int32Array(cellCount)
    this.path = new Int32Array(cellCount * 2)
    this.kept = new Int32Array(length)
    this.keptTargets = new Int32Array(length)
    this.ranges = new Int32Array(cellCount * 2)
  }

  /** Lines enter no cell that has a 1 in `isBarred`. */
  gather(source: number, fan: number, isBarred: Uint8Array): void {
    const { cells, foundIn, path, keptTargets, ranges } = this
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
      const target = keptTargets[path[top + 1]++]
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

  /** A bit for each fan in which a line from one cell might enter another, after going past the reach. */
  fansToward(from: number, to: number): number {
    const { outlines, reach } = this
    let fans = 0
    for (let turns = 0; turns < 3; turns++) {
      const main = (turns + 2) % 3
      for (let isDown = 0; isDown < 2; isDown++) {
        const sign = 1 - 2 * isDown
        const end = outlines[to * 6 + main + 3 - 3 * isDown]
        if (sign * (end - outlines[from * 6 + main + 3 - 3 * isDown]) < reach) continue
        const depth = sign * (end - outlines[from * 6 + main + 3 * isDown]) + 2 * BLUR
        let octants = isDown ? OCTANTS_DOWN[main] : ~OCTANTS_DOWN[main]
        for (let i = 0; i < 2; i++) {
          const axis = (turns + i) % 3
          const least = outlines[to * 6 + axis] - outlines[from * 6 + axis + 3] - 2 * BLUR
          const most = outlines[to * 6 + axis + 3] - outlines[from * 6 + axis] + 2 * BLUR
          if (most < 0 || least > depth) octants &= OCTANTS_DOWN[axis]
          if (least > 0 || most < -depth) octants &= ~OCTANTS_DOWN[axis]
        }
        fans |= (octants & 255) << (8 * turns)
      }
    }
    return fans
  }

  private turn(source: number, fan: number): void {
    const { outlines } = this
    this.octant = fan & 7
    for (let i = 0; i < 3; i++) {
      const axis = (i + (fan >> 3)) % 3
      const isDown = (this.octant >> axis) & 1
      this.sides[i] = axis + 3 * isDown
      this.signs[i] = 1 - 2 * isDown
      this.origin[i] = this.signs[i] * outlines[source * 6 + this.sides[i]]
      this.size[i] = outlines[source * 6 + axis + 3] - outlines[source * 6 + axis] + 2 * BLUR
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
    for (let axis = 0; axis < 3 && cell !== this.beyond; axis++) {
      const group = cell * 6 + axis + ((this.octant >> axis) & 1 ? 0 : 3)
      for (let exit = starts[group]; exit < starts[group + 1]; exit++) {
        if (isBarred[targets[exit]]) continue
        const depth = this.highOf(exit, 2)
        if (depth < 0 || this.highOf(exit, 0) < 0 || this.highOf(exit, 1) < 0) continue
        if (this.lowOf(exit, 0) > size[0] + depth || this.lowOf(exit, 1) > size[1] + depth) continue
        this.keptTargets[this.keptCount] = this.lowOf(exit, 2) > size[2] + this.reach ? this.beyond : targets[exit]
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
        tos[count] = numbers[this.keptTargets[at]]
        for (let i = 0; i < 3; i++) {
          boxes[count * 6 + i] = this.lowOf(kept[at], i)
          boxes[count * 6 + i + 3] = this.highOf(kept[at], i)
        }
      }
    }
    this.exitCount = count
  }
}
