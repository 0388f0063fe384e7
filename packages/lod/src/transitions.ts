import { Listeners } from '@farfield/base'
import { ABSENT, Buckets } from './buckets'

/** Buckets that tell listeners of each change, so that every enter has one exit whatever the listeners do. */
export class Transitions extends Buckets {
  protected readonly enters = new Listeners<number, number, number>()
  protected readonly exits = new Listeners<number, number, number>()
  /** While listeners run, what they ask for waits in `postponed`. */
  protected isTelling = false
  protected readonly postponed: (() => void)[] = []
  private failure: { error: unknown } | undefined

  protected get hasListeners(): boolean {
    return !(this.enters.isEmpty && this.exits.isEmpty)
  }

  onEnter(listener: (id: number, level: number, from: number) => void): () => void {
    return this.enters.add(listener)
  }

  onExit(listener: (id: number, level: number, to: number) => void): () => void {
    return this.exits.add(listener)
  }

  /** Call `finish` once all the changes of a call are made. */
  change(id: number, to: number): void {
    const from = this.level[id]
    if (!this.hasListeners) {
      this.move(id, from, to)
      return
    }
    this.isTelling = true
    const exitFailure = from === ABSENT ? undefined : this.exits.tell(id, from, to)
    this.move(id, from, to)
    const enterFailure = to === ABSENT ? undefined : this.enters.tell(id, to, from)
    this.isTelling = false
    this.failure ??= exitFailure ?? enterFailure
  }

  /** Does what listeners asked for, and then throws what one of them threw. */
  finish(): void {
    if (this.postponed.length === 0 && !this.failure) return
    let { failure } = this
    this.failure = undefined
    for (const request of this.postponed.splice(0)) {
      try {
        request()
      } catch (error) {
        failure ??= { error }
      }
    }
    if (failure) throw failure.error
  }
}
