import { Listeners } from '@farfield/base'

/** Tells changes of cell in the order that they happened, even those that a listener makes. */
export class CellEvents {
  readonly enters = new Listeners<number, number, number>()
  readonly exits = new Listeners<number, number, number>()
  /** An id, the cell that it left and the cell that it entered, in turn. */
  private readonly waiting: number[] = []
  private end = 0
  private isTelling = false

  add(id: number, from: number, to: number): void {
    this.waiting[this.end++] = id
    this.waiting[this.end++] = from
    this.waiting[this.end++] = to
  }

  /** Tells them all, and then throws what the first listener to fail threw. */
  tell(): void {
    if (this.isTelling || this.end === 0) return
    let failure: { error: unknown } | undefined
    this.isTelling = true
    for (let at = 0; at < this.end; at += 3) {
      const id = this.waiting[at]
      const from = this.waiting[at + 1]
      const to = this.waiting[at + 2]
      const exitFailure = from >= 0 ? this.exits.tell(id, from, to) : undefined
      const enterFailure = to >= 0 ? this.enters.tell(id, to, from) : undefined
      failure ??= exitFailure ?? enterFailure
    }
    this.end = 0
    this.isTelling = false
    if (failure) throw failure.error
  }
}
