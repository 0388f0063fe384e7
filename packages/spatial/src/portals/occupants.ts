import type { Point } from '@farfield/base'
import type { LiveCells } from './cells'

/** The things that reach into each cell. A link joins one thing to one cell, and is in a list of each. */
export class Occupants {
  /** Each cell's first link, or −1. */
  readonly first: Int32Array
  readonly next: number[] = []
  readonly thingOf: number[] = []
  private readonly previous: number[] = []
  private readonly cellOf: number[] = []
  private readonly firstOfThing: Int32Array
  /** Also chains the free links. */
  private readonly nextOfThing: number[] = []
  private free = -1
  private readonly reached: Int32Array
  private readonly floods: Float64Array
  private flood = 0

  constructor(
    private readonly cells: LiveCells,
    capacity: number,
  ) {
    this.first = new Int32Array(cells.cellCount).fill(-1)
    this.firstOfThing = new Int32Array(capacity).fill(-1)
    this.reached = new Int32Array(cells.cellCount)
    this.floods = new Float64Array(cells.cellCount)
  }

  /** A sphere is in its own cell, and beyond each frame that it touches, open or not. Cell −1 removes it. */
  set(id: number, cell: number, centre: Point, radius: number): void {
    const count = cell < 0 ? 0 : this.spread(cell, centre, radius)
    let same = 0
    let link = this.firstOfThing[id]
    for (; link >= 0 && count > 0 && this.floods[this.cellOf[link]] === this.flood; link = this.nextOfThing[link])
      same++
    if (link < 0 && same === count) return
    while (this.firstOfThing[id] >= 0) this.unlinkFirst(id)
    for (let i = count - 1; i >= 0; i--) this.link(id, this.reached[i])
  }

  cellsOf(id: number, out: Uint32Array): number {
    let count = 0
    for (let link = this.firstOfThing[id]; link >= 0; link = this.nextOfThing[link]) out[count++] = this.cellOf[link]
    return count
  }

  private spread(cell: number, centre: Point, radius: number): number {
    const { reached, floods } = this
    let count = 1
    reached[0] = cell
    floods[cell] = ++this.flood
    for (let head = 0; head < count && radius > 0; head++) {
      const exits = this.cells.exits[reached[head]]
      for (let i = 0; i < exits.length; i++) {
        const { target, frame, transform } = exits[i]
        if (transform || floods[target] === this.flood || !frame.touches(centre, radius)) continue
        floods[target] = this.flood
        reached[count++] = target
      }
    }
    return count
  }

  private link(id: number, cell: number): void {
    const link = this.free >= 0 ? this.free : this.next.length
    const head = this.first[cell]
    if (this.free >= 0) this.free = this.nextOfThing[link]
    this.thingOf[link] = id
    this.cellOf[link] = cell
    this.previous[link] = -1
    this.next[link] = head
    this.nextOfThing[link] = this.firstOfThing[id]
    if (head >= 0) this.previous[head] = link
    this.first[cell] = this.firstOfThing[id] = link
  }

  private unlinkFirst(id: number): void {
    const link = this.firstOfThing[id]
    const before = this.previous[link]
    const after = this.next[link]
    if (before >= 0) this.next[before] = after
    else this.first[this.cellOf[link]] = after
    if (after >= 0) this.previous[after] = before
    this.firstOfThing[id] = this.nextOfThing[link]
    this.nextOfThing[link] = this.free
    this.free = link
  }
}
