import type { Lease } from '@farfield/base'
import type { Network } from './network'

/**
 * Finds the shortest drive between two places, by Dijkstra's search over the joints. Comparing shares of a lap
 * would not do: a short branch may bypass most of the ring.
 */
export class Router {
  /** Of the last route: metres driven forward, less those driven backward. */
  gained = 0
  /** Of the last route: crossings of the start line from its first sector's start to its last's, less those back. */
  crossed = 0
  private readonly metres: Float64Array
  private readonly gains: Float64Array
  private readonly crossings: Int32Array
  /** The joints reached. Those before `settled` are final. */
  private readonly reached: Int32Array
  private count = 0

  constructor(
    lease: Lease,
    private readonly network: Network,
  ) {
    this.metres = lease.allocate(Float64Array, network.count).fill(Number.POSITIVE_INFINITY)
    this.gains = lease.allocate(Float64Array, network.count)
    this.crossings = lease.allocate(Int32Array, network.count)
    this.reached = lease.allocate(Int32Array, network.count)
  }

  find(from: number, fromAlong: number, to: number, toAlong: number): void {
    const { starts, ends, lengths, crossings } = this.network
    let shortest = from === to ? Math.abs(toAlong - fromAlong) : Number.POSITIVE_INFINITY
    this.gained = toAlong - fromAlong
    this.crossed = 0
    this.offer(ends.joint[from], lengths[from] - fromAlong, lengths[from] - fromAlong, crossings[from])
    this.offer(starts.joint[from], fromAlong, -fromAlong, 0)
    for (let settled = 0; settled < this.count; settled++) {
      const joint = this.settle(settled)
      const metres = this.metres[joint]
      const gain = this.gains[joint]
      const crossed = this.crossings[joint]
      if (metres >= shortest) break
      const isEnd = joint === ends.joint[to]
      const rest = isEnd ? toAlong - lengths[to] : toAlong
      if ((isEnd || joint === starts.joint[to]) && metres + Math.abs(rest) < shortest) {
        shortest = metres + Math.abs(rest)
        this.gained = gain + rest
        this.crossed = isEnd ? crossed - crossings[to] : crossed
      }
      for (let on = starts.first[joint]; on >= 0; on = starts.sibling[on]) {
        this.offer(ends.joint[on], metres + lengths[on], gain + lengths[on], crossed + crossings[on])
      }
      for (let back = ends.first[joint]; back >= 0; back = ends.sibling[back]) {
        this.offer(starts.joint[back], metres + lengths[back], gain - lengths[back], crossed - crossings[back])
      }
    }
    while (this.count > 0) this.metres[this.reached[--this.count]] = Number.POSITIVE_INFINITY
  }

  private offer(joint: number, metres: number, gain: number, crossed: number): void {
    if (metres >= this.metres[joint]) return
    if (this.metres[joint] === Number.POSITIVE_INFINITY) this.reached[this.count++] = joint
    this.metres[joint] = metres
    this.gains[joint] = gain
    this.crossings[joint] = crossed
  }

  /** Moves the nearest open joint to `place`. At most two are open per road, so a scan beats a heap. */
  private settle(place: number): number {
    const { reached, metres } = this
    let nearest = place
    for (let i = place + 1; i < this.count; i++) if (metres[reached[i]] < metres[reached[nearest]]) nearest = i
    const joint = reached[nearest]
    reached[nearest] = reached[place]
    reached[place] = joint
    return joint
  }
}
