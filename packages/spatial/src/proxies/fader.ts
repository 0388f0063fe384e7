import { type Fades, FROM_NOTHING, type ProxyTree, TO_NOTHING } from '@farfield/base'

/** A side of a fade is one more than the node that is fading: positive for what is coming, negative for what is going. */
export const SOLID = 0

const NEVER = Number.NEGATIVE_INFINITY

/**
 * Remembers which nodes are open, and since when. A dither has only two sides, so at most one node fades on any path
 * from the root: what is below it holds still, and what is above it waits to close.
 */
export class Fader {
  private readonly isOpen: Uint8Array
  private readonly changedAt: Float64Array
  /** When the latest fade below each node began. */
  private readonly changedBelowAt: Float64Array
  private readonly seenIn: Float64Array
  private readonly parents: Uint32Array
  /** Counts the times, so several selections at one time are one frame. */
  private frame = 0
  private now = Number.NaN

  constructor(
    { nodes: { firstChild, childCount } }: ProxyTree,
    private readonly seconds: number,
  ) {
    const count = childCount.length
    this.isOpen = new Uint8Array(count)
    this.changedAt = new Float64Array(count).fill(NEVER)
    this.changedBelowAt = new Float64Array(count).fill(NEVER)
    this.seenIn = new Float64Array(count)
    this.parents = new Uint32Array(count)
    for (let node = 0; node < count; node++)
      this.parents.fill(node, firstChild[node], firstChild[node] + childCount[node])
  }

  /** The fades of a list, which writes each entry's side as it is listed. */
  createFades(capacity: number): Fades & { readonly sides: Int32Array } {
    const sides = new Int32Array(capacity)
    return {
      sides,
      fadeOf: (id, now) => (sides[id] === SOLID ? 1 : this.shareOf(this.changedAt[Math.abs(sides[id]) - 1], now)),
      previousOf: (id) => (sides[id] < 0 ? TO_NOTHING : FROM_NOTHING),
    }
  }

  /** With no time, or an earlier one, a frame is skipped, so that every node is new. */
  begin(now = Number.NaN): void {
    if (now !== this.now) this.frame += now > this.now ? 1 : 2
    this.now = now
  }

  /** Whether a node is open or opening. `inherited` is the side of an ancestor's fade that it is on. */
  decide(node: number, isTooNear: boolean, inherited: number): boolean {
    const wanted = isTooNear ? 1 : 0
    const isNew = this.seenIn[node] < this.frame - 1
    this.seenIn[node] = this.frame
    if (isNew) {
      // What has just come into view, or out from under a proxy, has nothing to fade from.
      this.isOpen[node] = wanted
      this.changedAt[node] = this.changedBelowAt[node] = NEVER
    } else if (wanted !== this.isOpen[node] && inherited === SOLID && this.isAtRest(node)) {
      this.isOpen[node] = wanted
      this.changedAt[node] = this.now
      for (let above = node; above > 0; ) {
        above = this.parents[above]
        this.changedBelowAt[above] = this.now
      }
    }
    return this.isOpen[node] === 1
  }

  /** The side of the node's own fade that its children or things are on. Its proxy is on the other. */
  sideBelow(node: number): number {
    if (!this.isRecent(this.changedAt[node])) return SOLID
    return this.isOpen[node] ? node + 1 : -node - 1
  }

  private isAtRest(node: number): boolean {
    return !this.isRecent(this.changedAt[node]) && !this.isRecent(this.changedBelowAt[node])
  }

  private isRecent(start: number): boolean {
    return this.shareOf(start, this.now) < 1
  }

  private shareOf(start: number, now: number): number {
    return Math.min(Math.max((now - start) / this.seconds, 0), 1)
  }
}
