import { checkNumber } from '@farfield/base'
import type { RunOptions } from './options'

const SECONDS_BETWEEN_LINES = 5

const now = (): number => performance.now() / 1000

/** Tells how a long check is going, and says when shrinking has had its time. */
export class Progress {
  private readonly shrinkSeconds: number
  private readonly onProgress: (text: string) => void
  private toldAt = now()
  private shrinksUntil: number | undefined
  private stories = 0

  constructor(
    { shrinkSeconds = 20, onProgress = (text) => console.warn(text) }: Pick<RunOptions, 'shrinkSeconds' | 'onProgress'>,
    private readonly runs: number,
  ) {
    this.shrinkSeconds = checkNumber('shrinkSeconds', Math.min(shrinkSeconds, Number.MAX_VALUE), 0)
    this.onProgress = onProgress
  }

  beginStory(): void {
    this.tell(`Playing story ${++this.stories} of ${this.runs}.`)
  }

  /** Call it before each try at a shorter story. */
  mayShrink(): boolean {
    this.shrinksUntil ??= now() + this.shrinkSeconds
    const left = this.shrinksUntil - now()
    if (left > 0) this.tell(`Story ${this.stories} failed. Looking for a shorter one.`)
    return left > 0
  }

  private tell(text: string): void {
    if (now() - this.toldAt < SECONDS_BETWEEN_LINES) return
    this.toldAt = now()
    this.onProgress(text)
  }
}
