import type { Arena, Kernels } from '@farfield/base'
import type { Census } from '@farfield/collective'

export interface Settings {
  seed: number
  size?: number
  budget?: number
  kernels: Kernels
}

/** An example with its scripted player. */
export interface Playthrough {
  /** Left out by an example that runs no kernels. */
  readonly arena?: Arena
  /** In use by parts that made arenas of their own. */
  readonly otherArenaBytes?: number
  readonly hertz: number
  readonly budget: number
  /** What only this example counts. It is read at the end. */
  readonly figures?: Readonly<Record<string, number>>
  /** Plays one fixed step. */
  step(): void
  /** Awaited after each step, and not timed, so that loads can arrive. */
  settle?(): Promise<void>
  /** Counts that it leaves out are 0. */
  census(): Pick<Census, 'total' | 'implicit'> & Partial<Census>
  hash(): number
}
