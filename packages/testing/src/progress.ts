import { checkNumber } from '@farfield/base'

const SECONDS_BETWEEN_LINES = 5

const now = (): number => performance.now() / 1000

/** Returns a function that passes on a line of text, if some seconds have gone by since the last. */
export function createTeller(onProgress: (text: string) => void = (text) => console.warn(text)) {
  let toldAt = now()
  return (text: string): void => {
    if (now() - toldAt < SECONDS_BETWEEN_LINES) return
    toldAt = now()
    onProgress(text)
  }
}

/** Tells how a long check is going, and says when shrinking has had its time. */
export class Progress {
  private readonly shrinkSeconds: number
  private readonly tell: (text: string) => void
  private shrinksUntil: number | undefined
  private stories = 0

  constructor(
    { shrinkSeconds = 20, onProgress }: { shrinkSeconds?: number; onProgress?: (text: string) => void },
    private readonly runs: number,
  ) {
    this.shrinkSeconds = checkNumber('shrinkSeconds', Math.min(shrinkSeconds, Number.MAX_VALUE), 0)
    this.tell = createTeller(onProgress)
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
}
