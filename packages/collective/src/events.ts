import { Listeners } from '@farfield/base'
import type { Reference } from './address'
import type { Snapshot } from './inspect'
import type { Kept, Leaf } from './leaf'

/** `joined` means that it went inside another leaf, and `forgotten` that it was refilled or reset. */
export type ExitReason = 'folded' | 'joined' | 'unloaded' | 'forgotten' | 'retired' | 'died'

/** Each returns a function that stops the listener. With a `kind`, it hears only of that kind. */
export interface PopulationEvents {
  /** Once a leaf's entity has its values. After a load, `isLoaded` says that it has its transient ones too. */
  onUnfold(listener: (entity: number, isLoaded: boolean) => void): () => void
  /** While a leaf's entity can still be read. Every unfolding gets one. */
  onExit(listener: (entity: number, reason: ExitReason) => void): () => void
  /** After a change to kept values that the leaf survived. `before` is as the change found it. */
  onEffect<K = Kept>(listener: (before: Snapshot<K>, kept: K) => void, kind?: Leaf<K>): () => void
  /** Once for each leaf that dies. What the listener doesn't let out of it dies next. */
  onDeath<K = Kept>(listener: (leaf: Snapshot<K>) => void, kind?: Leaf<K>): () => void
  /** When a leaf's memento is dropped, so that it is as it was generated, or gone if it was away from home. */
  onForget(listener: (reference: Reference) => void): () => void
  /** After `reset`. It is all that is told of leaves in pages, which are void from then on. */
  onReset(listener: () => void): () => void
}

type Failure = { error: unknown } | undefined

export class Events {
  readonly unfold = new Listeners<number, boolean>()
  readonly exit = new Listeners<number, ExitReason>()
  readonly effect = new Listeners<Snapshot, Kept>()
  readonly death = new Listeners<Snapshot>()
  readonly forget = new Listeners<Reference>()
  readonly reset = new Listeners<void>()
  /** How many changes are under way, since a listener may start another. */
  depth = 0
  /** The first thing that the innermost change's listeners threw. */
  failure: Failure

  /** Keeps what a listener threw until the change is complete. */
  defer(failure: Failure): void {
    if (this.depth > 0) this.failure ??= failure
    else if (failure) throw failure.error
  }

  readonly subscriptions: PopulationEvents = {
    onUnfold: (listener) => this.unfold.add(listener),
    onExit: (listener) => this.exit.add(listener),
    onEffect: (listener, kind) =>
      this.effect.add(
        (before, kept) => before.kind === (kind ?? before.kind) && listener(before as never, kept as never),
      ),
    onDeath: (listener, kind) => this.death.add((leaf) => leaf.kind === (kind ?? leaf.kind) && listener(leaf as never)),
    onForget: (listener) => this.forget.add(listener),
    onReset: (listener) => this.reset.add(listener),
  }
}
