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
  readonly arena: Arena
  readonly hertz: number
  readonly budget: number
  /** Plays one fixed step. */
  step(): void
  census(): Omit<Census, 'denied' | 'pinned' | 'initial' | 'born' | 'retired'> & Partial<Census>
  hash(): number
}
