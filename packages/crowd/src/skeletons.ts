/** Below this many pixels, nobody could tell a skeleton from the bone texture. */
const LEAST_PIXELS = 48
const MARGIN = 1.2

/** Gives skeletons to the largest few. */
export class Skeletons {
  readonly has: Uint8Array
  private readonly chosen: Int32Array
  private readonly scores: Float64Array
  private readonly held: Int32Array
  private count = 0
  private heldCount = 0

  constructor(
    capacity: number,
    most: number,
    private readonly sizes: Float32Array,
  ) {
    this.has = new Uint8Array(capacity)
    this.chosen = new Int32Array(most)
    this.scores = new Float64Array(most)
    this.held = new Int32Array(most)
  }

  /** Joints and matrices blend differently, so nobody changes between them during a cross-fade. */
  offer(id: number, isNeeded: boolean, isCrossFading: boolean): void {
    const { chosen, scores } = this
    const isHeld = this.has[id] > 0
    const size = this.sizes[id] * (isHeld ? MARGIN : 1) + (isNeeded ? 1e9 : 0)
    const score = isCrossFading ? (isHeld ? Number.POSITIVE_INFINITY : 0) : size
    if (score < LEAST_PIXELS || (this.count === chosen.length && !(score > scores[this.count - 1]))) return
    let at = Math.min(this.count, chosen.length - 1)
    for (; at > 0 && scores[at - 1] < score; at--) {
      scores[at] = scores[at - 1]
      chosen[at] = chosen[at - 1]
    }
    scores[at] = score
    chosen[at] = id
    this.count = Math.min(this.count + 1, chosen.length)
  }

  grant(): void {
    const { has, held, chosen } = this
    for (let i = 0; i < this.heldCount; i++) has[held[i]] = 0
    for (let i = 0; i < this.count; i++) has[chosen[i]] = 1
    held.set(chosen)
    this.heldCount = this.count
    this.count = 0
  }
}
