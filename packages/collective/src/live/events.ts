import { Listeners, type Point, type Rotation } from '@farfield/base'
import { isOfKind } from '../definitions/again'
import type { Kept } from '../definitions/kept'
import type { Leaf } from '../definitions/leaf'
import type { Entity, Reference } from '../definitions/reference'
import type { ExitReason } from '../observer/observer'

/** A copy of one living leaf's state. */
export interface Snapshot<K = Kept> {
  /** The leaf that this is a copy of. */
  readonly reference: Reference
  /** Its definition. */
  readonly kind: Leaf
  /** An `implicit` leaf stores nothing, a `live` one is an entity, and a `folded` one has a record. */
  readonly status: 'implicit' | 'live' | 'folded'
  /** 0 unless it is live. */
  readonly entity: Entity
  /** Its kept values. Changing this copy changes nothing, so send an effect. */
  readonly kept: K
  /** The leaf that it is inside, whose motion it has. */
  readonly carrier: Reference | null
  /** The collective that it belongs to. */
  readonly group: Reference | null
  /** In the world, in metres. */
  readonly position: Point
  /** In metres a second. */
  readonly velocity: Point
  /** Which way it faces, as a quaternion. */
  readonly orientation: Rotation
}

/** Each returns a function that stops the listener. With a `kind`, it hears only of that kind. */
export interface PopulationEvents {
  /** Once a leaf's entity has its values. After a load, `isLoaded` says that it has its transient ones too. */
  onUnfold(listener: (entity: Entity, isLoaded: boolean) => void): () => void
  /** While a leaf's entity can still be read. Every unfolding gets one. */
  onExit(listener: (entity: Entity, reason: ExitReason) => void): () => void
  /** After a change to kept values that the leaf survived. `before` is as the change found it. */
  onEffect<K = Kept>(listener: (before: Snapshot<K>, kept: K) => void, kind?: Leaf<K>): () => void
  /** Once for each leaf that dies, with the body that it left. What the listener doesn't let out of it dies next. */
  onDeath<K = Kept>(listener: (leaf: Snapshot<K>, body: Reference | null) => void, kind?: Leaf<K>): () => void
  /** When a leaf or a collective reaches the end of its route. */
  onArrive(listener: (reference: Reference) => void): () => void
  /** When a leaf's record is dropped, so that it is as it was generated, or gone if it was away from home. */
  onForget(listener: (reference: Reference) => void): () => void
  /** After `reset`. It is all that is told of leaves in pages, which are void from then on. */
  onReset(listener: () => void): () => void
}

type Failure = { error: unknown } | undefined

export class Events {
  readonly unfold = new Listeners<number, boolean>()
  readonly exit = new Listeners<number, ExitReason>()
  readonly effect = new Listeners<Snapshot, Kept>()
  readonly death = new Listeners<Snapshot, Reference | null>()
  readonly arrive = new Listeners<Reference>()
  readonly forget = new Listeners<Reference>()
  readonly reset = new Listeners<void>()
  /** How many changes are under way, since a listener may start another. */
  depth = 0
  /** The first thing that the innermost change's listeners threw. */
  private failure: Failure

  /** Keeps what a listener threw until the change is complete. */
  readonly defer = (failure: Failure): void => {
    if (this.depth > 0) this.failure ??= failure
    else if (failure) throw failure.error
  }

  /** Runs a change to its end, and only then throws what a listener threw. */
  change<Result>(run: () => Result): Result {
    const outer = this.failure
    let failure: Failure
    let result: Result
    this.failure = undefined
    this.depth++
    try {
      result = run()
    } finally {
      failure = this.failure as Failure
      this.failure = outer
      this.depth--
    }
    if (failure) throw failure.error
    return result
  }

  readonly subscriptions: PopulationEvents = {
    onUnfold: (listener) => this.unfold.add(listener),
    onExit: (listener) => this.exit.add(listener),
    onEffect: (listener, kind) =>
      this.effect.add((before, kept) => isOfKind(before.kind, kind) && listener(before as never, kept as never)),
    onDeath: (listener, kind) =>
      this.death.add((leaf, body) => isOfKind(leaf.kind, kind) && listener(leaf as never, body)),
    onArrive: (listener) => this.arrive.add(listener),
    onForget: (listener) => this.forget.add(listener),
    onReset: (listener) => this.reset.add(listener),
  }
}
