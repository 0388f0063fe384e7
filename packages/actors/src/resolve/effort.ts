import { LIMITS } from '../limits'
import type { FileSpan } from '../problems'

/** Ends resolving at once. Every other problem lets it go on. */
export class OverLimit {
  constructor(
    readonly at: FileSpan,
    readonly cause: string,
  ) {}
}

export function checkWidth(count: number, what: string, at: FileSpan): void {
  if (count > LIMITS.width) throw new OverLimit(at, `This is over the limit of ${LIMITS.width} ${what}.`)
}

/** Small files can multiply into huge results, so the work is counted. */
export class Effort {
  private work = 0
  private actors = 0

  spend(work: number, at: FileSpan): void {
    this.work += work
    if (this.work > LIMITS.work) throw new OverLimit(at, `Resolving is over the limit of ${LIMITS.work} steps here.`)
  }

  addActor(at: FileSpan): void {
    if (++this.actors > LIMITS.actors) {
      throw new OverLimit(at, `With children written out, this is over the limit of ${LIMITS.actors} actors.`)
    }
  }
}
