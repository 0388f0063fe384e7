// The feed of ghosts from one neighbour. Its frames may be lost or out of order, and a gap that lasts has it start again.
import type { Mirror } from '../mirror/mirror'
import { Source } from '../mirror/source'
import type { Basis } from '../wire/basis'
import { readerOf } from '../wire/codes'

const SECONDS_OF_GAP = 0.75
const MOST_EARLY = 256

export class Intake {
  /** The id of the feed that it follows, and of one that must start again, or 0. */
  private id = 0
  broken = 0
  private next = 0
  private readonly early = new Map<number, { step: number; bytes: Uint8Array }>()
  private gap = 0
  /** The latest is last. The others stand in until that is whole. */
  private sources: Source[] = []

  constructor(
    private readonly basis: Basis,
    private readonly mirror: Mirror,
    private readonly region: string,
  ) {}

  take(id: number, number: number, step: number, bytes: Uint8Array): void {
    if (id > this.id) {
      Object.assign(this, { id, next: 0, gap: 0 })
      this.early.clear()
    }
    if (id === this.id && id !== this.broken && number >= this.next && this.early.size < MOST_EARLY)
      this.early.set(number, { step, bytes })
  }

  apply(dt: number): void {
    const { early, mirror } = this
    this.gap = early.size > 0 && !early.has(this.next) ? this.gap + dt : 0
    if (this.gap > SECONDS_OF_GAP) this.giveUp()
    for (let frame = early.get(this.next); frame; frame = early.get(this.next)) {
      if (this.next === 0) this.sources.push(new Source(this.basis, this.region))
      early.delete(this.next++)
      const source = this.sources[this.sources.length - 1]
      try {
        const isWhole = mirror.apply(source, source.read(readerOf(frame.bytes), frame.step), false)
        // If feeds keep breaking, only the oldest and the latest are worth their memory.
        for (const old of isWhole
          ? this.sources.splice(0, this.sources.length - 1)
          : this.sources.splice(1, this.sources.length - 3))
          mirror.close(old)
      } catch (error) {
        this.giveUp()
        throw error
      }
    }
  }

  private giveUp(): void {
    this.broken = this.id
    this.early.clear()
  }
}
