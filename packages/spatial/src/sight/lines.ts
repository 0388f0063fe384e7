// Most pairs that see each other are joined by nearly any line, which is far cheaper to follow than a beam. So single lines go
// first, and leave fewer cells in doubt. They only ever add pairs: what they miss, the beams find.
import type { Exits } from '../found/exits'
import type { BitMatrix } from '../pvs/pvs'

/** Lines that are aimed at each portal between what a cell is known to see and the rest. */
const TRIES = 3

export class Lines {
  /** The cells that the source is known to see. */
  private readonly seen: Uint32Array
  private seenCount = 0
  /** The cells that the last line passed. */
  private readonly path: Int32Array
  private readonly start = new Float64Array(3)
  private readonly step = new Float64Array(3)
  private state = 1

  /** No line is aimed farther than `reach` voxels. */
  constructor(
    private readonly exits: Exits,
    private readonly matrix: BitMatrix,
    private readonly reach: number,
  ) {
    this.seen = new Uint32Array(matrix.cellCount)
    this.path = new Int32Array(matrix.cellCount)
  }

  /** Lines enter no cell that has a 1 in `isBarred`. */
  castFrom(source: number, isBarred: Uint8Array): void {
    const { seen, matrix, start, step } = this
    const { starts, targets } = this.exits
    const first = starts[source * 6]
    const ownCount = starts[source * 6 + 6] - first
    this.seenCount = matrix.visibleFrom(source, seen)
    for (let i = 0; i < this.seenCount; i++) {
      for (let exit = starts[seen[i] * 6]; exit < starts[seen[i] * 6 + 6]; exit++) {
        const target = targets[exit]
        for (let tries = 0; tries < TRIES && !isBarred[target] && !matrix.canSee(source, target); tries++) {
          this.pickPoint(first + Math.floor(this.random() * ownCount), start)
          this.pickPoint(exit, step)
          for (let axis = 0; axis < 3; axis++) step[axis] -= start[axis]
          if (Math.max(Math.abs(step[0]), Math.abs(step[1]), Math.abs(step[2])) > this.reach) break
          this.follow(source, isBarred)
        }
      }
    }
  }

  private random(): number {
    this.state = (Math.imul(this.state, 1664525) + 1013904223) | 0
    return (this.state >>> 8) / 0x1000000
  }

  private pickPoint(exit: number, out: Float64Array): void {
    const { boxes } = this.exits
    for (let at = exit * 6, axis = 0; axis < 3; at++, axis++)
      out[axis] = boxes[at] + this.random() * (boxes[at + 3] - boxes[at])
  }

  private follow(source: number, isBarred: Uint8Array): void {
    const { start, step, path, matrix } = this
    const { starts, targets, boxes } = this.exits
    let reached = -1e-9
    path[0] = source
    for (let length = 1; length < path.length; length++) {
      let nearest = Number.POSITIVE_INFINITY
      let next = -1
      for (let axis = 0; axis < 3; axis++) {
        const u = axis === 2 ? 0 : axis + 1
        const v = axis === 0 ? 2 : axis - 1
        const group = path[length - 1] * 6 + axis + (step[axis] < 0 ? 0 : 3)
        const perStep = 1 / step[axis]
        for (let exit = starts[group]; exit < starts[group + 1]; exit++) {
          const share = (boxes[exit * 6 + axis] - start[axis]) * perStep
          if (!(share > reached && share < nearest)) continue
          const across = start[u] + share * step[u]
          if (across < boxes[exit * 6 + u] || across > boxes[exit * 6 + u + 3]) continue
          const up = start[v] + share * step[v]
          if (up < boxes[exit * 6 + v] || up > boxes[exit * 6 + v + 3]) continue
          nearest = share
          next = targets[exit]
        }
      }
      if (next < 0 || isBarred[next]) return
      reached = nearest
      path[length] = next
      if (matrix.canSee(source, next)) continue
      this.seen[this.seenCount++] = next
      for (let i = 0; i < length; i++) matrix.add(path[i], next)
    }
  }
}
