import { Listeners } from '@farfield/base'
import type { LivingEvent, Note } from '../definitions/events'

/** Tells of what happens, and keeps the latest notes. */
export class History {
  readonly listeners = new Listeners<LivingEvent>()
  /** Oldest first. There are up to twice as many as are wanted, so that dropping them is rare. */
  notes: Note[] = []
  /** True during ticks that are long past, since when those run depends on who looks. */
  isMute = false

  constructor(
    private readonly most: number,
    private readonly onFailure: (error: unknown) => void,
  ) {}

  /** Whether an event is worth making. */
  get isHeard(): boolean {
    return !this.listeners.isEmpty && !this.isMute
  }

  get latest(): Note[] {
    return this.notes.slice(Math.max(this.notes.length - this.most, 0))
  }

  tell(event: LivingEvent): void {
    if (this.isMute) return
    if (event.type === 'note' && this.notes.push(event) > 2 * this.most) this.notes = this.latest
    const failure = this.listeners.tell(event)
    if (failure) this.onFailure(failure.error)
  }
}
