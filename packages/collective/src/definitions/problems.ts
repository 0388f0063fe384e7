import { FarfieldError } from '@farfield/base'

const MOST_REMEMBERED = 1024

/** One bad thing stops only itself. It is noted here, and the step throws once the rest of its work is done. */
export class Problems {
  private first: FarfieldError | null = null
  private others = 0
  private readonly told = new Set<string>()

  /** `subject` says what was set aside, by address. */
  report(subject: string, cause: unknown): void {
    const reason = cause instanceof Error ? cause.message : String(cause)
    if (this.first) this.others++
    else this.first = new FarfieldError(`${reason} ${subject}`.trim(), { cause })
  }

  /** For a fault that is met again in every step, such as a wrong radius. */
  reportOnce(key: string, subject: string, cause: unknown): void {
    if (this.told.has(key)) return
    if (this.told.size === MOST_REMEMBERED) return
    this.told.add(key)
    this.report(subject, cause)
  }

  throwAny(): void {
    const { first, others } = this
    if (!first) return
    this.first = null
    this.others = 0
    if (others > 0)
      first.message += ` There ${others === 1 ? 'was 1 more problem' : `were ${others} more problems`} in this step.`
    throw first
  }
}
