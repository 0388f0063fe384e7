import { FarfieldError, type Rotation } from '@farfield/base'
import type { LiveCells } from './cells'
import type { Opening } from './opening'
import { heightOver } from './polygon'
import { createPoint, setPoint, transformPoint, turnRotation } from './rigid'

/** More crossings than there are cells, by this many, means going round and round through a transform. */
const MOST_REPEATS = 1024

/** Follows a segment from cell to cell. Set `start` and `end` first: both are carried along. */
export class Walk {
  readonly start = createPoint()
  readonly end = createPoint()
  /** All the turns of the transforms on the way. */
  readonly turn: Rotation = { qx: 0, qy: 0, qz: 0, qw: 1 }
  isCarried = false
  /** The first portal that was met where it is not open, or −1. */
  blocker = -1
  /** The cells entered, in order, up to `length`. */
  readonly path: number[] = []
  length = 0
  private readonly hit = createPoint()
  private readonly crossing = createPoint()

  constructor(private readonly cells: LiveCells) {}

  /** Returns the cell at the end. */
  follow(first: number): number {
    const { start, end, turn, crossing } = this
    const { tolerance, cellCount } = this.cells
    turn.qx = turn.qy = turn.qz = this.length = 0
    turn.qw = 1
    this.isCarried = false
    this.blocker = -1
    let cell = first
    for (let exit = this.exitFrom(cell); exit; exit = this.exitFrom(cell)) {
      const isOpen =
        exit.isClear && (exit.shape === exit.frame || exit.shape.insetOf(crossing, tolerance) >= -tolerance)
      if (!isOpen && this.blocker < 0) this.blocker = exit.index >> 1
      if (!isOpen && exit.transform) break
      if (this.length > cellCount + MOST_REPEATS)
        throw new FarfieldError(`A move crosses more than ${this.length} portals. Use place for a long jump.`)
      setPoint(start, crossing.x, crossing.y, crossing.z)
      if (exit.transform) {
        transformPoint(exit.transform, start)
        transformPoint(exit.transform, end)
        turnRotation(exit.transform, turn)
        this.isCarried = true
      }
      cell = this.path[this.length++] = exit.target
    }
    return cell
  }

  /** The first frame that the segment leaves by. Of two that meet there, it takes the one it is deeper in. */
  private exitFrom(cell: number): Opening | undefined {
    if (cell < 0) return undefined
    const { start, end, hit } = this
    const { tolerance } = this.cells
    const exits = this.cells.exits[cell]
    let best: Opening | undefined
    let soonest = Number.POSITIVE_INFINITY
    let deepest = 0
    for (let i = 0; i < exits.length; i++) {
      const { frame } = exits[i]
      const after = heightOver(frame.plane, end)
      if (after <= 0) continue
      const before = heightOver(frame.plane, start)
      if (before > tolerance || before >= after) continue
      const t = Math.max(0, before / (before - after))
      setPoint(hit, start.x + (end.x - start.x) * t, start.y + (end.y - start.y) * t, start.z + (end.z - start.z) * t)
      const inset = Math.min(0, frame.insetOf(hit, tolerance))
      if (inset < -tolerance) continue
      if (best && (exits[i].transform || best.transform || inset === deepest ? t >= soonest : inset < deepest)) continue
      best = exits[i]
      soonest = t
      deepest = inset
      setPoint(this.crossing, hit.x, hit.y, hit.z)
    }
    return best
  }
}
