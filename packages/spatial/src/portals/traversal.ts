import { createView } from '@farfield/base'
import type { Pvs } from '../pvs/pvs'
import type { LiveCells } from './cells'
import { Lens } from './lens'
import type { Opening } from './opening'
import type { OpenPass } from './pass'
import { heightOver } from './polygon'
import { createPoint } from './rigid'

const WHOLE_SCREEN = /* @__PURE__ */ Float64Array.of(-1, -1, 1, 1)

/**
 * Finds one pass's cells. Each has one rectangle, which holds every route into it, and is searched again when that
 * grows. Its sides only ever come from portals' own rectangles, so growth ends, whatever cycles there are.
 * Stamps stand in for clearing, so nothing costs as the level's size does.
 */
export class Traversal {
  readonly lens = new Lens(createView())
  /** What `narrow` left. */
  readonly window = new Float64Array(4)
  /** The openings with transforms that face the view, out of the cells found. */
  readonly warps: Opening[] = []
  warpCount = 0
  private stamp = 0
  private readonly cellStamps: Float64Array
  /** Where each cell is in the pass's lists. */
  private readonly places: Int32Array
  private readonly openingStamps: Float64Array
  private readonly openingRectangles: Float64Array
  /** A ring, in which a cell is at most once. */
  private readonly queue: Int32Array
  private readonly isQueued: Uint8Array
  private head = 0
  private waiting = 0
  /** The PVS, while all sight is known to start in the pass's first cell. */
  private sets: Pvs | undefined
  private readonly low = createPoint()
  private readonly high = createPoint()

  constructor(
    private readonly cells: LiveCells,
    private readonly pvs: Pvs | undefined,
  ) {
    const { cellCount, openings } = cells
    this.cellStamps = new Float64Array(cellCount)
    this.places = new Int32Array(cellCount)
    this.queue = new Int32Array(cellCount)
    this.isQueued = new Uint8Array(cellCount)
    this.openingStamps = new Float64Array(openings.length)
    this.openingRectangles = new Float64Array(openings.length * 4)
  }

  run(pass: OpenPass): void {
    this.stamp++
    this.warpCount = 0
    this.lens.aim(pass.view)
    this.sets = this.pvs
    if (pass.firstCell >= 0) this.merge(pass, pass.firstCell, pass.rectangle)
    if (pass.firstCell < 0) this.startOutside(pass)
    else if (pass.depth === 0 && !this.lens.isPerspective) this.startAcrossScreen(pass)
    while (this.waiting > 0) {
      const cell = this.queue[this.head]
      this.head = this.head + 1 === this.queue.length ? 0 : this.head + 1
      this.waiting--
      this.isQueued[cell] = 0
      const exits = this.cells.exits[cell]
      for (let i = 0; i < exits.length; i++) this.lookThrough(pass, exits[i])
    }
  }

  /** Sets `window` to the part of its cell's rectangle that an opening covers. Returns whether there is any. */
  narrow(pass: OpenPass, { index, source }: Opening): boolean {
    const { window, openingRectangles } = this
    const { cellRectangles } = pass
    const own = index * 4
    const at = this.places[source] * 4
    window[0] = Math.max(openingRectangles[own], cellRectangles[at])
    window[2] = Math.min(openingRectangles[own + 2], cellRectangles[at + 2])
    if (!(window[0] < window[2])) return false
    window[1] = Math.max(openingRectangles[own + 1], cellRectangles[at + 1])
    window[3] = Math.min(openingRectangles[own + 3], cellRectangles[at + 3])
    return window[1] < window[3]
  }

  private lookThrough(pass: OpenPass, opening: Opening): void {
    const { index, target, transform } = opening
    if (!transform && this.sets && !this.sets.canSee(pass.firstCell, target)) return
    if (!opening.isClear || index === pass.wayBack) return
    if (this.openingStamps[index] !== this.stamp) {
      this.openingStamps[index] = this.stamp
      if (!this.frame(pass, opening)) this.openingRectangles[index * 4] = Number.POSITIVE_INFINITY
      else if (transform) this.warps[this.warpCount++] = opening
    }
    if (!transform && this.narrow(pass, opening)) this.merge(pass, target, this.window)
  }

  /** Writes an opening's own rectangle. Returns false if sight can't go through it this way. */
  private frame(pass: OpenPass, { index, source, shape, frame }: Opening): boolean {
    const { lens, openingRectangles } = this
    const { tolerance } = this.cells
    const { view } = pass
    if (lens.isPerspective) {
      const past = heightOver(frame.plane, view)
      // A camera that bobs may be a little past the doorway of the cell that it is said to be in.
      const slack = pass.depth === 0 && source === pass.firstCell ? Math.max(view.near, tolerance) : tolerance
      if (past > slack) return false
      if (past >= -tolerance && shape.insetOf(view, tolerance) >= -tolerance) {
        openingRectangles.set(WHOLE_SCREEN, index * 4)
        this.sets = undefined
        return true
      }
      if (past > tolerance) return false
    } else if (lens.climbThrough(frame.plane) <= 0) return false
    if (pass.depth > 0 && !shape.reachesInside(pass.clip, tolerance)) return false
    lens.project(shape, openingRectangles, index * 4)
    return lens.nearest <= view.far && lens.farthest >= Math.min(0, view.near) - tolerance
  }

  private merge(pass: OpenPass, cell: number, rectangle: Float64Array): void {
    const isNew = this.cellStamps[cell] !== this.stamp
    if (isNew) {
      this.cellStamps[cell] = this.stamp
      this.places[cell] = pass.addCell(cell)
    }
    const own = pass.cellRectangles
    const at = this.places[cell] * 4
    let hasGrown = false
    for (let i = 0; i < 4; i++) {
      if (!isNew && (i < 2 ? rectangle[i] >= own[at + i] : rectangle[i] <= own[at + i])) continue
      own[at + i] = rectangle[i]
      hasGrown = true
    }
    if (!hasGrown || this.isQueued[cell]) return
    this.isQueued[cell] = 1
    this.queue[(this.head + this.waiting++) % this.queue.length] = cell
  }

  /** From outside every cell, no wall is known to hide anything. */
  private startOutside(pass: OpenPass): void {
    const { bare } = this.cells.hulls
    this.startInHulls(pass, this.cells.hulls.withinView(pass.view))
    for (let i = 0; i < bare.length; i++) this.merge(pass, bare[i], WHOLE_SCREEN)
  }

  /** Parallel sight starts all over the screen, so in each cell that the screen cuts, as hulls or frames show. */
  private startAcrossScreen(pass: OpenPass): void {
    const { lens, window } = this
    lens.writeSource(this.low, this.high)
    this.startInHulls(pass, this.cells.hulls.withinBox(this.low, this.high))
    for (let place = 0; place < pass.cellCount; place++) {
      const exits = this.cells.exits[pass.cells[place]]
      for (let i = 0; i < exits.length; i++) {
        lens.project(exits[i].frame, window, 0)
        const isCut = lens.nearest <= 0 && lens.farthest >= Math.min(0, pass.view.near)
        const isOnScreen = window[0] <= 1 && window[1] <= 1 && window[2] >= -1 && window[3] >= -1
        if (isCut && isOnScreen && !exits[i].transform) this.merge(pass, exits[i].target, WHOLE_SCREEN)
      }
    }
    if (pass.cellCount === 1) this.sets = this.pvs
  }

  private startInHulls(pass: OpenPass, count: number): void {
    const { all, found } = this.cells.hulls
    for (let i = 0; i < count; i++) this.merge(pass, all[found[i]].cell, WHOLE_SCREEN)
    this.sets = undefined
  }
}
