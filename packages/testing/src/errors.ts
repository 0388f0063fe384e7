import { FarfieldError } from '@farfield/base'
import type { Situations, Violation } from './laws'

/** A mistake in how the kit was called, which no story could shrink. */
export class MisuseError extends FarfieldError {}

/** A law was broken, or was never put to the test. The message tells the story. */
export class LawError extends Error {
  override readonly name = 'LawError'

  constructor(
    message: string,
    /** The law's name, that of a rule of the game's own, or `no errors` if the game threw. */
    readonly law: string,
    /** What broke the law, how, and in which step. It is null if the law was never exercised. */
    readonly violation: Pick<Violation, 'thing' | 'problem' | 'step'> | null,
    /** Pass these to `checkLaws` to play the failure again. */
    readonly replay: { readonly seed: number; readonly path?: string },
    /** By law, how often each situation was met before the failure. */
    readonly situations: Situations,
  ) {
    super(message)
  }
}
