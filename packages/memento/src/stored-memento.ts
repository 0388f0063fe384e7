import type { Place } from './places'

export interface StoredMemento {
  /** The text of an address, or any other name. */
  readonly key: string
  readonly bytes: Uint8Array
  /** A sphere by which `withinRadius` finds it. */
  readonly place?: Place
  /** A key by which `heldBy` finds it, such as that of the car that it rides in. */
  readonly holder?: string
  /** When it is forgotten. Default: never. */
  readonly expiresAt?: number
  /** Declares that it may be forgotten to keep the byte budget. The earliest go first. */
  readonly forgettableSince?: number
}
