import type { View } from '@farfield/base'
import { BLUR, type Exits } from './exits'
import { Rays, signOf, WINDOW } from './rays'
import type { VoxelTree } from './voxel-tree'

/**
 * Follows a view's sight from cell to cell. A cell has a slot for each octant that reaches it, with one window around every
 * route there, and is searched again when that grows. Stamps stand in for clearing, so nothing costs as the level's size does.
 */
export class Sweep {
  readonly rays: Rays
  /** The cells reached, which may include the outside. */
  readonly cells: Int32Array
  cellCount = 0
  /** Each cell's last slot, or −1. */
  readonly lastSlots: Int32Array
  /** For each slot, the cell's slot before it times 8, plus its octant. */
  slots = new Int32Array(256)
  windows = new Float64Array(256 * WINDOW)
  /** The windows that were added to a slot are kept after it, as a chain that ends in −1. They say more than the one around them. */
  ways = new Int32Array(256)
  /** What `frame` left. */
  readonly window = new Float64Array(WINDOW)
  /** The least depth of the last box framed. */
  private nearest = 0.5
  private windowCount = 0
  private octant = 0
  private readonly outside: number
  /** A ring, in which a cell is at most once. */
  private readonly queue: Int32Array
  private readonly isQueued: Uint8Array
  private head = 0
  private waiting = 0
  private readonly start = new Float64Array(WINDOW)

  constructor(
    private readonly tree: VoxelTree,
    private readonly exits: Exits,
    cellCount: number,
  ) {
    this.rays = new Rays(tree.grid)
    this.outside = cellCount
    this.cells = new Int32Array(cellCount + 1)
    this.lastSlots = new Int32Array(cellCount + 1).fill(-1)
    this.queue = new Int32Array(cellCount + 1)
    this.isQueued = new Uint8Array(cellCount + 1)
  }

  run(view: View): void {
    const { rays, tree } = this
    while (this.cellCount > 0) this.lastSlots[this.cells[--this.cellCount]] = -1
    this.windowCount = 0
    rays.aim(view)
    for (this.octant = 0; this.octant < 8; this.octant++) {
      if (!rays.select(this.octant)) continue
      rays.writeStart(this.octant, this.start, tree.region)
      for (let side = 0; side < 6; side++) tree.region[side] += side < 3 ? -BLUR : BLUR
      tree.search(this.isAtStart, this.enter)
      if (!tree.isRegionInside()) {
        this.window.set(this.start)
        this.enter(this.outside)
        // Sight that leaves the grid never comes back, so the outside is searched from here alone.
        this.lookOutOf(this.outside)
      }
      while (this.waiting > 0) {
        const cell = this.queue[this.head]
        this.head = this.head + 1 === this.queue.length ? 0 : this.head + 1
        this.waiting--
        this.isQueued[cell] = 0
        this.lookOutOf(cell)
      }
    }
  }

  /** Sets `window` to the part of another that a box covers, with a margin. Returns whether there is any. */
  frame(boxes: Float64Array, box: number, margin: number, octant: number, windows: Float64Array, at: number): boolean {
    const { window } = this
    const { eye, heading, isPerspective, basis, near, far } = this.rays
    let x0 = (octant & 1 ? eye[0] - boxes[box + 3] : boxes[box] - eye[0]) - margin
    let y0 = (octant & 2 ? eye[1] - boxes[box + 4] : boxes[box + 1] - eye[1]) - margin
    let z0 = (octant & 4 ? eye[2] - boxes[box + 5] : boxes[box + 2] - eye[2]) - margin
    const x1 = (octant & 1 ? eye[0] - boxes[box] : boxes[box + 3] - eye[0]) + margin
    const y1 = (octant & 2 ? eye[1] - boxes[box + 1] : boxes[box + 4] - eye[1]) + margin
    const z1 = (octant & 4 ? eye[2] - boxes[box + 2] : boxes[box + 5] - eye[2]) + margin
    if (isPerspective) {
      if (x1 <= 0 || y1 <= 0 || z1 <= 0) return false
      if (x0 < 0) x0 = 0
      if (y0 < 0) y0 = 0
      if (z0 < 0) z0 = 0
      window[0] = y0 / (y0 + x1)
      window[1] = y1 / (y1 + x0)
      if (window[0] > windows[at + 1] || window[1] < windows[at]) return false
      window[2] = z0 / (z0 + y1)
      window[3] = z1 / (z1 + y0)
      window[4] = x0 / (x0 + z1)
      window[5] = x1 / (x1 + z0)
    } else {
      window[0] = y0 * heading[0] - x1 * heading[1]
      window[1] = y1 * heading[0] - x0 * heading[1]
      window[2] = z0 * heading[1] - y1 * heading[2]
      window[3] = z1 * heading[1] - y0 * heading[2]
      window[4] = x0 * heading[2] - z1 * heading[0]
      window[5] = x1 * heading[2] - z0 * heading[0]
    }
    for (let i = 0; i < WINDOW; i += 2) {
      if (window[i] < windows[at + i]) window[i] = windows[at + i]
      if (window[i + 1] > windows[at + i + 1]) window[i + 1] = windows[at + i + 1]
      if (window[i] > window[i + 1]) return false
    }
    const aheadX = -signOf(octant, 0) * basis[6]
    const aheadY = -signOf(octant, 1) * basis[7]
    const aheadZ = -signOf(octant, 2) * basis[8]
    const depth = (aheadX * (x0 + x1) + aheadY * (y0 + y1) + aheadZ * (z0 + z1)) / 2
    const spread = (heading[0] * (x1 - x0) + heading[1] * (y1 - y0) + heading[2] * (z1 - z0)) / 2
    this.nearest = depth - spread
    return depth + spread >= near && this.nearest <= far
  }

  /** Sight begins on the near plane, since a wall nearer than that is not drawn. */
  private readonly isAtStart = (): boolean =>
    this.frame(this.tree.box, 0, BLUR, this.octant, this.start, 0) && this.nearest <= this.rays.near

  private lookOutOf(cell: number): void {
    const { starts, targets, boxes, isShut } = this.exits
    const { octant } = this
    const at = this.lastSlots[cell] * WINDOW
    for (let axis = 0; axis < 3; axis++) {
      const group = cell * 6 + axis + ((octant >> axis) & 1 ? 0 : 3)
      for (let exit = starts[group]; exit < starts[group + 1]; exit++) {
        if (isShut[exit]) continue
        if (this.frame(boxes, exit * 6, BLUR, octant, this.windows, at)) this.enter(targets[exit])
      }
    }
  }

  /** Adds `window` to what reaches a cell. */
  private readonly enter = (cell: number): void => {
    const { window } = this
    let slot = this.lastSlots[cell]
    const isNew = slot < 0 || (this.slots[slot] & 7) !== this.octant
    if (isNew) slot = this.addSlot(cell)
    const way = this.addWindow()
    const { windows, ways } = this
    ways[way] = ways[slot]
    ways[slot] = way
    let hasGrown = isNew
    for (let i = 0, at = slot * WINDOW; i < WINDOW; i++, at++) {
      if (i & 1 ? window[i] <= windows[at] : window[i] >= windows[at]) continue
      windows[at] = window[i]
      hasGrown = true
    }
    if (!hasGrown || this.isQueued[cell] || cell === this.outside) return
    this.isQueued[cell] = 1
    this.queue[(this.head + this.waiting++) % this.queue.length] = cell
  }

  private addSlot(cell: number): number {
    const slot = this.addWindow()
    if (this.lastSlots[cell] < 0) this.cells[this.cellCount++] = cell
    this.slots[slot] = this.lastSlots[cell] * 8 + this.octant
    this.ways[slot] = -1
    this.lastSlots[cell] = slot
    return slot
  }

  /** Keeps a copy of `window`, and returns its number. */
  private addWindow(): number {
    if (this.windowCount === this.slots.length) {
      const { slots, ways, windows } = this
      this.slots = new Int32Array(slots.length * 2)
      this.ways = new Int32Array(ways.length * 2)
      this.windows = new Float64Array(windows.length * 2)
      this.slots.set(slots)
      this.ways.set(ways)
      this.windows.set(windows)
    }
    for (let i = 0; i < WINDOW; i++) this.windows[this.windowCount * WINDOW + i] = this.window[i]
    return this.windowCount++
  }
}
