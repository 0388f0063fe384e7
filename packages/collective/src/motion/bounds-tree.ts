// A k-d tree of spheres, in buckets. Its spheres may move: what is known of each grows by the top speed as it ages, and is
// asked for again only when a walk reaches its bucket. So a thing costs less the farther it is from every walk.
import { ScratchSphere } from '@farfield/base/internal'
import type { Sphere } from '../definitions/pose'

/** An entry is an id, a centre and a radius. */
export const STRIDE = 5
const BUCKET = 16
/** A branch is rebuilt when one side has more than this share of it. */
const LOPSIDED = 0.75

export class Branch {
  /** The least x, y and z, and then the most, as of `time`. */
  readonly box = [0.5, 0.5, 0.5, 0.5, 0.5, 0.5]
  /** The length across that box. */
  diagonal = 0.5
  time = 0.5
  size = 0
  axis = 0
  split = 0.5
  low: Branch | null = null
  high: Branch | null = null
  /** Only a bucket has them. */
  entries: number[] | null = null

  constructor(public above: Branch | null) {}
}

export interface Movers {
  /** Infinite if it is not known, and then every sphere is asked for at each new time. */
  readonly topSpeed: number
  bound(id: number, time: number, out: Sphere): void
}

/** Puts the entries from `from` up to `to` on the right sides of the one at `middle`. */
function partition(
  all: Float64Array,
  order: Uint32Array,
  from: number,
  to: number,
  middle: number,
  axis: number,
): void {
  for (let left = from, right = to - 1; left < right; ) {
    const pivot = all[order[(left + right) >> 1] * STRIDE + 1 + axis]
    let i = left
    let j = right
    while (i <= j) {
      while (all[order[i] * STRIDE + 1 + axis] < pivot) i++
      while (all[order[j] * STRIDE + 1 + axis] > pivot) j--
      if (i > j) break
      const swapped = order[i]
      order[i++] = order[j]
      order[j--] = swapped
    }
    if (middle <= j) right = j
    else if (middle >= i) left = i
    else return
  }
}

export class BoundsTree {
  root: Branch | null = null
  private readonly speed: number
  /** Entries that wait for the next walk, so that many can be built in at once. */
  private readonly waiting = new Map<number, number>()
  private pending: number[] = []
  private readonly sphere = new ScratchSphere()
  private readonly growth = new ScratchSphere()
  private refreshed = 0
  private builtSpread = 0

  /** `buckets` is for a tree whose entries come and go. */
  constructor(
    private readonly movers: Movers | null,
    private readonly buckets: Map<number, Branch> | null = new Map(),
  ) {
    this.speed = movers?.topSpeed ?? 0
  }

  /** A tree of the ids from 0 up to `count`, which stay. */
  static of(movers: Movers, count: number, time: number): BoundsTree {
    const tree = new BoundsTree(movers, null)
    const all = new Float64Array(count * STRIDE)
    for (let id = 0; id < count; id++) all[id * STRIDE] = id
    tree.refreshEntries(all, time)
    tree.replace(null, all, time)
    return tree
  }

  get size(): number {
    return (this.root?.size ?? 0) + this.waiting.size
  }

  /** Inserts or moves a sphere. A tree of movers asks for it later. */
  set(id: number, { x, y, z, radius }: Sphere = this.sphere): void {
    const place = this.waiting.get(id)
    if (place === undefined) {
      this.delete(id)
      this.waiting.set(id, this.pending.length)
      this.pending.push(id, x, y, z, radius)
    } else this.pending.splice(place, STRIDE, id, x, y, z, radius)
  }

  delete(id: number): void {
    const place = this.waiting.get(id)
    if (place !== undefined) {
      this.waiting.delete(id)
      const last = this.pending.splice(-STRIDE)
      if (place === this.pending.length) return
      this.pending.splice(place, STRIDE, ...last)
      this.waiting.set(last[0], place)
      return
    }
    const bucket = this.buckets?.get(id)
    if (!bucket) return
    const entries = bucket.entries as number[]
    let at = 0
    while (entries[at] !== id) at += STRIDE
    entries.copyWithin(at, -STRIDE).length -= STRIDE
    this.buckets?.delete(id)
    for (let branch: Branch | null = bucket; branch; branch = branch.above) branch.size--
    if (entries.length > 0) this.refit(bucket, bucket.time)
    else this.prune(bucket)
  }

  /** Call it before a walk. */
  prepare(time: number): Branch | null {
    if (this.pending.length > 0) this.admit(time)
    const { root } = this
    if (!root || this.speed === 0) return root
    if (this.speed === Number.POSITIVE_INFINITY && root.time !== time) this.refreshAll(root, time)
    if (this.refreshed < 16 * root.size) return root
    // Things that have drifted apart make their buckets overlap.
    this.refreshed = 0
    if (this.spreadOf(root) > 2 * this.builtSpread) this.rebuild(root, time)
    return this.root
  }

  /** Sets a radius to how far a branch's entries may have moved since they were last asked for. V8 would box a result. */
  writeGrowth(branch: Branch, time: number, out: Sphere): void {
    out.radius = this.speed === 0 || branch.time === time ? 0 : this.speed * Math.abs(time - branch.time)
  }

  bound(branch: Branch, time: number, out: Sphere): void {
    const { box } = branch
    out.x = (box[0] + box[3]) / 2
    out.y = (box[1] + box[4]) / 2
    out.z = (box[2] + box[5]) / 2
    this.writeGrowth(branch, time, out)
    out.radius = (branch.diagonal / 2 + out.radius) * (1 + 1e-12) + 1e-7
  }

  /** Call it as a walk reaches a bucket. */
  freshen(bucket: Branch, time: number): void {
    if (this.speed === 0) return
    this.writeGrowth(bucket, time, this.growth)
    if (8 * this.growth.radius <= bucket.diagonal) return
    this.refreshEntries(bucket.entries as number[], time)
    this.refit(bucket, time)
  }

  /** The ids in the buckets whose boxes pass a test. */
  select(time: number, test: (box: readonly number[]) => boolean): number[] {
    const ids: number[] = []
    for (const open = [this.prepare(time)]; open.length > 0; ) {
      const branch = open.pop()
      if (!branch || !test(branch.box)) continue
      open.push(branch.low, branch.high)
      for (let at = 0; branch.entries && at < branch.entries.length; at += STRIDE) ids.push(branch.entries[at])
    }
    return ids
  }

  private admit(time: number): void {
    const { pending } = this
    this.pending = []
    this.waiting.clear()
    if (!this.root || pending.length / STRIDE > this.root.size / 4) {
      this.rebuild(this.root, time, pending)
      return
    }
    this.refreshEntries(pending, time)
    for (let at = 0; at < pending.length; at += STRIDE) this.insert(pending.slice(at, at + STRIDE), time)
  }

  private insert(entry: number[], time: number): void {
    let branch = this.root as Branch
    let lopsided: Branch | null = null
    for (branch.size++; !branch.entries; branch.size++) {
      const [low, high] = [branch.low as Branch, branch.high as Branch]
      const side = entry[1 + branch.axis] - branch.split || low.size - high.size
      const next = side < 0 ? low : high
      if (next.size > BUCKET && next.size >= LOPSIDED * branch.size) lopsided ??= branch
      branch = next
    }
    if (this.speed > 0) this.refreshEntries(branch.entries, time)
    branch.entries.push(...entry)
    this.buckets?.set(entry[0], branch)
    if (lopsided || branch.size > BUCKET) this.rebuild(lopsided ?? branch, time)
    else this.refit(branch, time)
  }

  private prune({ above }: Branch): void {
    const other = above && (above.low?.size ? above.low : above.high)
    if (above && other) this.graft(above, other)
    else this.root = null
    if (other?.above) this.refit(other.above, other.above.time)
  }

  private graft(old: Branch | null, branch: Branch): void {
    const above = old?.above ?? null
    branch.above = above
    if (!above) this.root = branch
    else if (above.low === old) above.low = branch
    else above.high = branch
  }

  private rebuild(branch: Branch | null, time: number, more: readonly number[] = []): void {
    const all = new Float64Array((branch?.size ?? 0) * STRIDE + more.length)
    let end = more.length
    all.set(more)
    for (const open = [branch]; open.length > 0; ) {
      const next = open.pop()
      if (next?.entries) {
        all.set(next.entries, end)
        end += next.entries.length
      } else if (next) open.push(next.low, next.high)
    }
    this.refreshEntries(this.speed > 0 ? all : all.subarray(0, more.length), time)
    this.replace(branch, all, time)
  }

  private replace(old: Branch | null, all: Float64Array, time: number): void {
    if (all.length === 0) return
    const order = new Uint32Array(all.length / STRIDE).map((_, i) => i)
    const branch = this.build(all, order, 0, order.length, null, time)
    this.graft(old, branch)
    if (branch.above) this.refit(branch.above, time)
    else if (this.speed > 0) {
      this.builtSpread = this.spreadOf(branch)
      this.refreshed = 0
    }
  }

  private build(
    all: Float64Array,
    order: Uint32Array,
    from: number,
    to: number,
    above: Branch | null,
    time: number,
  ): Branch {
    const branch = new Branch(above)
    branch.size = to - from
    if (branch.size <= BUCKET * LOPSIDED) {
      branch.entries = []
      for (let i = from; i < to; i++) {
        for (let k = 0; k < STRIDE; k++) branch.entries.push(all[order[i] * STRIDE + k])
        this.buckets?.set(all[order[i] * STRIDE], branch)
      }
    } else {
      let widest = -1
      for (let axis = 0; axis < 3; axis++) {
        let least = Number.POSITIVE_INFINITY
        let most = Number.NEGATIVE_INFINITY
        // A sample is enough to choose an axis.
        for (let i = from; i < to; i += 1 + (branch.size >> 6)) {
          least = Math.min(least, all[order[i] * STRIDE + 1 + axis])
          most = Math.max(most, all[order[i] * STRIDE + 1 + axis])
        }
        if (most - least <= widest) continue
        widest = most - least
        branch.axis = axis
      }
      const middle = (from + to) >> 1
      partition(all, order, from, to, middle, branch.axis)
      branch.split = all[order[middle] * STRIDE + 1 + branch.axis]
      branch.low = this.build(all, order, from, middle, branch, time)
      branch.high = this.build(all, order, middle, to, branch, time)
    }
    this.fit(branch, time)
    return branch
  }

  private refreshEntries(entries: number[] | Float64Array, time: number): void {
    const { movers, sphere } = this
    for (let at = 0; movers && at < entries.length; at += STRIDE) {
      movers.bound(entries[at], time, sphere)
      // Whatever is nowhere has been reported, and must not spoil the boxes of the rest.
      const isSomewhere = Number.isFinite(sphere.x + sphere.y + sphere.z + sphere.radius)
      entries[at + 1] = isSomewhere ? sphere.x : 0
      entries[at + 2] = isSomewhere ? sphere.y : 0
      entries[at + 3] = isSomewhere ? sphere.z : 0
      entries[at + 4] = isSomewhere ? sphere.radius : 0
    }
    this.refreshed += entries.length / STRIDE
  }

  private refreshAll(branch: Branch, time: number): void {
    if (branch.entries) this.refreshEntries(branch.entries, time)
    else {
      this.refreshAll(branch.low as Branch, time)
      this.refreshAll(branch.high as Branch, time)
    }
    this.fit(branch, time)
  }

  private spreadOf(branch: Branch): number {
    return branch.entries ? branch.diagonal : this.spreadOf(branch.low as Branch) + this.spreadOf(branch.high as Branch)
  }

  private refit(from: Branch, time: number): void {
    for (let branch: Branch | null = from; branch; branch = branch.above) this.fit(branch, time)
  }

  /** A bucket's entries must be of `time`. */
  private fit(branch: Branch, time: number): void {
    const { box, entries, low, high } = branch
    branch.time = time
    if (low && high) {
      // With no top speed, `prepare` brings all of it up to date before it is read.
      const isKnown = this.speed < Number.POSITIVE_INFINITY
      this.writeGrowth(low, time, this.growth)
      const lowGrowth = isKnown ? this.growth.radius : 0
      this.writeGrowth(high, time, this.growth)
      const highGrowth = isKnown ? this.growth.radius : 0
      if (!isKnown && (low.time !== time || high.time !== time)) branch.time = Number.NaN
      for (let axis = 0; axis < 3; axis++) {
        box[axis] = Math.min(low.box[axis] - lowGrowth, high.box[axis] - highGrowth)
        box[axis + 3] = Math.max(low.box[axis + 3] + lowGrowth, high.box[axis + 3] + highGrowth)
      }
    }
    for (let axis = 0; entries && axis < 3; axis++) {
      let least = Number.POSITIVE_INFINITY
      let most = Number.NEGATIVE_INFINITY
      for (let at = 0; at < entries.length; at += STRIDE) {
        least = Math.min(least, entries[at + 1 + axis] - entries[at + 4])
        most = Math.max(most, entries[at + 1 + axis] + entries[at + 4])
      }
      box[axis] = least
      box[axis + 3] = most
    }
    const x = box[3] - box[0]
    const y = box[4] - box[1]
    const z = box[5] - box[2]
    branch.diagonal = Math.sqrt(x * x + y * y + z * z)
  }
}
