import type { Place } from './places'

/** A memento's bytes, with what a store finds and forgets them by. */
export interface StoredMemento {
  /** The text of an address, or any other name. */
  readonly key: string
  /** What a codec packed, or any other bytes. */
  readonly bytes: Uint8Array
  /** A sphere by which `withinRadius` finds it. */
  readonly place?: Place
  /** A key by which `heldBy` finds it, such as that of the car that it rides in. */
  readonly holder?: string
  /** The time from which `forget` drops the memento. Default: never. */
  readonly expiresAt?: number
  /** Lets `forget` drop the memento while the store is past `maxBytes`. The earliest time goes first. */
  readonly forgettableSince?: number
}
