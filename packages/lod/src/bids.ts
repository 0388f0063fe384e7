const DIGIT_BITS = 11
const DIGITS = 1 << DIGIT_BITS

export const PINNED = 0
export const DWELLING = 1
export const FREE = 2

/** Requests to move one thing up by one level, which can be put in order of precedence in linear time. */
export class Bids {
  count = 0
  ids = new Int32Array(64)
  /** The kind × 32, plus the level that is bid for. */
  targets = new Int32Array(64)
  /** Lower is served first. */
  keys = new Uint32Array(64)
  private order = new Int32Array(64)
  private spare = new Int32Array(64)
  private readonly starts = new Int32Array(DIGITS)
  private readonly float = new Float32Array(1)
  private readonly bits = new Int32Array(this.float.buffer)

  add(id: number, target: number, tier: number, significance: number, isHeld: boolean): void {
    if (this.count === this.ids.length) this.grow()
    // A positive float's bits rise with its value. The last bit lets incumbents win ties.
    this.float[0] = significance
    const weakness = 0x1fffffff - ((this.bits[0] & 0x7fffffff) >> 2)
    this.keys[this.count] = (tier << 30) | (weakness << 1) | (isHeld ? 0 : 1)
    this.ids[this.count] = id
    this.targets[this.count++] = target
  }

  tierOf(bid: number): number {
    return this.keys[bid] >>> 30
  }

  /** Returns the bids' indices by rising key. Equal keys keep the order in which they were added. */
  sort(): Int32Array {
    const { keys, count, starts } = this
    let { order, spare } = this
    for (let i = 0; i < count; i++) order[i] = i
    for (let shift = 0; shift < 32; shift += DIGIT_BITS) {
      starts.fill(0)
      for (let i = 0; i < count; i++) starts[(keys[i] >>> shift) & (DIGITS - 1)]++
      for (let digit = 0, start = 0; digit < DIGITS; digit++) {
        const size = starts[digit]
        starts[digit] = start
        start += size
      }
      for (let i = 0; i < count; i++) spare[starts[(keys[order[i]] >>> shift) & (DIGITS - 1)]++] = order[i]
      const sorted = spare
      spare = order
      order = sorted
    }
    return order
  }

  private grow(): void {
    const { ids, targets, keys } = this
    const size = ids.length * 2
    this.ids = new Int32Array(size)
    this.targets = new Int32Array(size)
    this.keys = new Uint32Array(size)
    this.order = new Int32Array(size)
    this.spare = new Int32Array(size)
    this.ids.set(ids)
    this.targets.set(targets)
    this.keys.set(keys)
  }
}
