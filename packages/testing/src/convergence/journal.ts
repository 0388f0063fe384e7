import type { Saveable } from '@farfield/base'

/** What the kit has seen a region do. It is stored with the region, so a crash undoes it together with what it tells of. */
export class Journal implements Saveable {
  /** The tickets of the actions that it has performed. */
  performed: number[] = []
  /** The counters that it has sent, and to which addresses. */
  counted: [counter: number, address: string][] = []
  died: string[] = []

  save() {
    return { performed: [...this.performed], counted: [...this.counted], died: [...this.died] }
  }

  load(saved: unknown): void {
    Object.assign(this, saved)
  }
}
