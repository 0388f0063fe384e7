/** The clocks of a rated system whose buckets are some levels. A clock of 0 counts as never set. */
export class Clocks {
  /** The ids whose clocks were started at `startedAt`, and which a load may yet claim. */
  private readonly started: number[] = []
  private count = 0
  private startedAt = 0

  constructor(
    readonly column: Float64Array,
    private readonly time: { readonly now: number },
  ) {}

  start(id: number): void {
    const { now } = this.time
    if (this.column[id] !== 0 || now === 0) return
    if (now !== this.startedAt) this.count = 0
    this.column[id] = this.startedAt = now
    this.started[this.count++] = id
  }

  /** The things that have come so far are known to be new. */
  confirm(): void {
    this.count = 0
  }

  /** Things may be loaded before their levels are. They look new until then, but their 0 was a saved time. */
  takeBack(isLoaded: (id: number) => boolean): void {
    for (const id of this.started.slice(0, this.count)) {
      if (isLoaded(id) && this.column[id] === this.startedAt) this.column[id] = 0
    }
    this.count = 0
  }
}
