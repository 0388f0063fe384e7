import type { View } from '@farfield/base'
import type { Journal } from './journal'

/** What subjects share. */
export interface Context {
  readonly journal: Journal
  /** Each is called when the inspector lets go of the game. */
  readonly stops: (() => void)[]
  /** The simulated time that the picture shows. */
  displayed(): number
  /** What logic sees, as far as can be told. */
  readonly eye: View | undefined
}
