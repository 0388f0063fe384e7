import { Listeners } from '@farfield/base'
import type { Snapshot } from './inspect'

export type ExitReason = 'folded' | 'died'

/** Each returns a function that stops the listener. */
export interface PopulationEvents<Name extends string> {
  /** Once a leaf's entity has its values. */
  onUnfold(listener: (entity: number) => void): () => void
  /** While a leaf's entity can still be read. Every unfolding gets one. */
  onExit(listener: (entity: number, reason: ExitReason) => void): () => void
  /** After an effect that the leaf survived. `before` is as the effect found it. */
  onEffect(listener: (before: Snapshot<Name>, kept: Record<Name, number>) => void): () => void
  /** Once for each leaf that dies, whether of an effect or because its entity was removed. */
  onDeath(listener: (leaf: Snapshot<Name>) => void): () => void
}

export class Events {
  readonly unfold = new Listeners<number>()
  readonly exit = new Listeners<number, ExitReason>()
  readonly effect = new Listeners<Snapshot<string>, Record<string, number>>()
  readonly death = new Listeners<Snapshot<string>>()

  readonly subscriptions: PopulationEvents<string> = {
    onUnfold: (listener) => this.unfold.add(listener),
    onExit: (listener) => this.exit.add(listener),
    onEffect: (listener) => this.effect.add(listener),
    onDeath: (listener) => this.death.add(listener),
  }
}
