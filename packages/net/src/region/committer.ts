// Decides when a region commits, and holds its play back if the store falls behind.
import { checkNumber, checkPositive, type Json } from '@farfield/base'
import type { Parts } from './parts'
import type { RegionOptions } from './region'

const SECONDS_BETWEEN_TRIES = 0.25

export class Committer {
  /** The simulated time that the store holds. */
  savedAt: number
  private readonly every: number
  private readonly maxLoss: number
  private running: Promise<void> | null = null
  private pause = 0
  private isFailing = false

  constructor(
    private readonly parts: Parts,
    { commitEvery = 1, maxLoss = 3 }: RegionOptions,
    /** Finds all that has changed, which may write letters. Then `gather` puts it on the shelf. */
    private readonly digest: () => void,
    private readonly gather: (mail: Json) => void,
    private readonly onCommit: () => void,
  ) {
    const { now, dt } = parts.basis.scheduler.time
    this.savedAt = now
    this.maxLoss = checkNumber('The maxLoss', maxLoss, dt)
    this.every = Math.min(checkPositive('The commitEvery', commitEvery), maxLoss / 2)
  }

  get unsaved(): number {
    return this.parts.basis.scheduler.time.now - this.savedAt
  }

  mayStep(): boolean {
    return this.unsaved + this.parts.basis.scheduler.time.dt <= this.maxLoss + 1e-9
  }

  /** Starts a commit if one is due. */
  poll(dt: number): void {
    this.pause -= dt
    const isDue = this.parts.mail.isUrgent || this.isFailing || this.unsaved >= this.every - 1e-9 || !this.mayStep()
    if (!isDue || this.running || this.pause > 0) return
    this.start().catch((error) => {
      this.pause = SECONDS_BETWEEN_TRIES
      if (this.isFailing || this.parts.server.isDisposed) return
      this.isFailing = true
      this.parts.server.attempt(() => {
        throw error
      })
    })
  }

  async commit(): Promise<void> {
    // One that is under way may be of an earlier moment. It also takes this out of any step that it was called in.
    do await this.running?.catch(() => {})
    while (this.running)
    await this.start()
  }

  private start(): Promise<void> {
    this.running = this.run().finally(() => {
      this.running = null
    })
    return this.running
  }

  private async run(): Promise<void> {
    const { shelf, basis, server } = this.parts
    const { now } = basis.scheduler.time
    const committed = this.seal()
    await shelf.commit()
    committed()
    this.savedAt = now
    this.isFailing = false
    server.metrics.commits++
    if (!server.isDisposed) this.onCommit()
  }

  private seal(): () => void {
    this.digest()
    const { saved, committed } = this.parts.mail.seal()
    this.gather(saved)
    return committed
  }
}
