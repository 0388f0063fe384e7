import {
  type Arena,
  buildOnLease,
  checkInteger,
  checkNumber,
  checkRows,
  FarfieldError,
  type Lease,
  type Points,
} from '@farfield/base'
import { Cells, gapTo } from './cells'
import { type Links, linkCells } from './links'

export interface WebOptions {
  /** The arena to allocate from. Default: one of its own. */
  arena?: Arena
}

/** Things that never move, linked to their neighbours. Ids are the rows of the points that it was made from. */
export interface Web {
  readonly arena: Arena
  /** A thing beside the last query, and so a good `start` for one nearby. It is 0 before the first. */
  readonly nextStart: number
  /** Walks out from the thing `start`, and writes the ids in range. Returns how many, even if `out` is too short. */
  withinRadius(start: number, x: number, y: number, z: number, radius: number, out: Uint32Array): number
  /** Gives its memory back to the arena. */
  dispose(): void
}

const MAX_THINGS = 4_000_000
/** A start that is more links away than this is no help, and along a row it could cost a step for every thing. */
const MOST_HOPS = 24

/*
 * Why a walk misses nothing. The cells tile space. Call a node touched if its box is within the radius.
 *
 * 1. A thing in range is in a touched cell. This survives rounding: the gap to a box and the distance to a thing in
 *    it are the same sum, and subtracting, squaring and adding all keep order.
 * 2. The touched cells are connected through faces. If the query lies outside a cell, cross a face that it lies
 *    beyond, at the cell's nearest point. The cell there is nearer on that axis and no farther on the others, so it
 *    is touched. Repeating that ends at a cell that holds the query, and all of those meet around it.
 * 3. The walk can cross any face, either way. A cell links to each cell that shares a face, or to a junction that
 *    contains it. Every junction that contains a touched cell is touched too, and links to both its halves.
 *
 * So spreading through touched nodes from any one of them finds everything, and `approach` always returns one.
 *
 * Why it revisits nothing. Each hop of the approach gets nearer, or goes down a junction and gets no farther. It
 * passes only untouched nodes, which the spread never enters. The spread marks each node as it first meets it.
 */
class WebState implements Web {
  readonly arena: Arena
  nextStart = 0
  private readonly boxes: Float64Array
  private readonly places: Float64Array
  private readonly firstLinks: Uint32Array
  private readonly links: Uint32Array
  private readonly firstIds: Uint32Array
  private readonly ids: Uint32Array
  private readonly cellOf: Uint32Array
  /** By node: the last walk that met it. */
  private readonly marks: Uint16Array
  private readonly queue: Uint32Array
  /** The centre and the squared radius. As arguments, fractions would be boxed. */
  private readonly query = new Float64Array(4)
  private walk = 0

  constructor(
    private readonly lease: Lease,
    cells: Cells,
    { firsts, targets }: Links,
  ) {
    const { count, ids } = cells
    this.arena = lease.arena
    this.boxes = lease.allocate(Float64Array, count * 6)
    this.places = lease.allocate(Float64Array, count * 3)
    this.firstLinks = lease.allocate(Uint32Array, count + 1)
    this.links = lease.allocate(Uint32Array, targets.length)
    this.firstIds = lease.allocate(Uint32Array, count + 1)
    this.ids = lease.allocate(Uint32Array, ids.length)
    this.cellOf = lease.allocate(Uint32Array, ids.length)
    this.marks = lease.allocate(Uint16Array, count)
    this.queue = lease.allocate(Uint32Array, count)
    this.boxes.set(cells.boxes.subarray(0, count * 6))
    this.firstLinks.set(firsts)
    this.links.set(targets)
    this.firstIds.set(cells.firsts.subarray(0, count + 1))
    this.ids.set(ids)
    for (let node = 0; node < count; node++) {
      for (let axis = 0; axis < 3; axis++) this.places[node * 3 + axis] = cells.bounds[node * 6 + axis]
      for (let i = cells.firsts[node]; i < cells.firsts[node + 1]; i++) this.cellOf[ids[i]] = node
    }
  }

  withinRadius(start: number, x: number, y: number, z: number, radius: number, out: Uint32Array): number {
    this.lease.checkOpen()
    checkInteger('The start', start, 0, Math.max(0, this.ids.length - 1))
    const { query } = this
    if (!(Number.isFinite(x) && Number.isFinite(y) && Number.isFinite(z))) {
      throw new FarfieldError(`A query is at (${x}, ${y}, ${z}), but must be finite.`)
    }
    if (!(Number.isFinite(radius) && radius >= 0)) checkNumber("A query's radius", radius, 0)
    query[0] = x
    query[1] = y
    query[2] = z
    query[3] = radius * radius
    return this.ids.length === 0 ? 0 : this.spread(this.approach(this.cellOf[start]), out)
  }

  dispose(): void {
    this.lease.dispose()
  }

  private spread(from: number, out: Uint32Array): number {
    const { boxes, places, firstLinks, links, firstIds, ids, marks, queue } = this
    const x = this.query[0]
    const y = this.query[1]
    const z = this.query[2]
    const reach = this.query[3]
    const walk = this.beginWalk()
    let nearest = -1
    let found = 0
    queue[0] = from
    marks[from] = walk
    for (let done = 0, queued = 1; done < queued; done++) {
      const node = queue[done]
      const first = firstIds[node]
      const end = firstIds[node + 1]
      if (first < end) {
        const dx = places[node * 3] - x
        const dy = places[node * 3 + 1] - y
        const dz = places[node * 3 + 2] - z
        const distance = dx * dx + dy * dy + dz * dz
        if (nearest < 0 || distance < nearest) {
          nearest = distance
          this.nextStart = ids[first]
        }
        if (distance <= reach) {
          for (let i = first, at = found; i < end && at < out.length; i++) out[at++] = ids[i]
          found += end - first
        }
      }
      for (let i = firstLinks[node], last = firstLinks[node + 1]; i < last; i++) {
        const other = links[i]
        if (marks[other] === walk) continue
        marks[other] = walk
        if (gapTo(boxes, other, x, y, z) <= reach) queue[queued++] = other
      }
    }
    return found
  }

  private beginWalk(): number {
    if (this.walk === 0xffff) {
      this.marks.fill(0)
      this.walk = 0
    }
    return ++this.walk
  }

  /** Follows links toward the query, and returns a touched node. Failing that it returns node 0, which is all space. */
  private approach(from: number): number {
    const { boxes, firstLinks, links, firstIds } = this
    const x = this.query[0]
    const y = this.query[1]
    const z = this.query[2]
    const reach = this.query[3]
    let node = from
    for (let hops = 0; hops <= MOST_HOPS; hops++) {
      const here = node
      const isJunction = firstIds[here] === firstIds[here + 1]
      let gap = gapTo(boxes, here, x, y, z)
      if (gap <= reach) return here
      for (let i = firstLinks[here]; i < firstLinks[here + 1]; i++) {
        const otherGap = gapTo(boxes, links[i], x, y, z)
        if (isJunction ? otherGap > gap : otherGap >= gap) continue
        gap = otherGap
        node = links[i]
      }
      if (node === here) break
    }
    return 0
  }
}

/** Links the first `count` points. They are copied, so later changes to the columns don't reach the web. */
export function createWeb(points: Points, count: number, { arena }: WebOptions = {}): Web {
  const { x, y, z } = points
  checkRows(points, checkInteger("The number of a web's things", count, 0, MAX_THINGS), MAX_THINGS)
  for (let id = 0; id < count; id++) {
    if (Number.isFinite(x[id]) && Number.isFinite(y[id]) && Number.isFinite(z[id])) continue
    throw new FarfieldError(`Point ${id} is at (${x[id]}, ${y[id]}, ${z[id]}), but must be finite.`)
  }
  const cells = new Cells(points, count)
  const links = linkCells(cells)
  const bytes = cells.count * 86 + links.targets.length * 4 + count * 8
  return buildOnLease('web', arena, bytes, (lease) => new WebState(lease, cells, links))
}
