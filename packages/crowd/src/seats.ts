/** Gives each thing a steady row for as long as it is listed in every frame. */
export class Seats {
  /** By id. */
  readonly keys: Float64Array
  /** Whether `take` has just given out a new id. */
  isNew = false
  private readonly idOf = new Map<number, number>()
  private readonly seenIn: Uint32Array
  private readonly free: number[] = []
  /** The id that was taken after each in the last frame. Listings keep their order, so this spares most look-ups. */
  private readonly next: Int32Array
  private last = 0
  private top = 0
  private frame = 0

  constructor(capacity: number) {
    this.keys = new Float64Array(capacity).fill(Number.NaN)
    this.seenIn = new Uint32Array(capacity)
    this.next = new Int32Array(capacity)
  }

  /** Gives −1 if it has none. */
  find(key: number): number {
    return this.idOf.get(key) ?? -1
  }

  /** Takes `keys[row]`, which spares boxing it. Gives −1 if it has been taken in this frame already, or if there is no room. */
  take(keys: ArrayLike<number>, row: number): number {
    const guess = this.next[this.last]
    let id = this.keys[guess] === keys[row] ? guess : this.find(keys[row])
    this.isNew = id < 0
    if (id < 0) {
      id = this.free.pop() ?? (this.top < this.keys.length ? this.top++ : -1)
      if (id < 0) return -1
      this.keys[id] = keys[row]
      this.idOf.set(keys[row], id)
    } else if (this.seenIn[id] === this.frame) return -1
    this.seenIn[id] = this.frame
    this.next[this.last] = id
    this.last = id
    return id
  }

  startFrame(): void {
    this.frame++
  }

  /** Frees the ids that this frame hasn't taken. */
  sweep(onLeave?: (id: number) => void): void {
    const { keys, seenIn, frame } = this
    for (let id = 0; id < this.top; id++) {
      if (seenIn[id] === frame || seenIn[id] === 0) continue
      onLeave?.(id)
      this.idOf.delete(keys[id])
      keys[id] = Number.NaN
      seenIn[id] = 0
      this.free.push(id)
    }
  }
}
