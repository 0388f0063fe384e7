import { checkNumber, FarfieldError } from '@farfield/base'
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

export function checkMemento({
  key,
  bytes,
  place,
  holder = '',
  expiresAt = 0,
  forgettableSince = 0,
}: StoredMemento): void {
  if (typeof key !== 'string' || !(bytes instanceof Uint8Array)) {
    throw new FarfieldError(`A stored memento needs a string key and a Uint8Array of bytes, but has the key ${key}.`)
  }
  if (typeof holder !== 'string') throw new FarfieldError(`The holder of "${key}" must be a key, but is ${holder}.`)
  checkNumber(`The sum of the times of "${key}"`, expiresAt + forgettableSince)
  if (!place) return
  checkNumber(`The sum of the coordinates of "${key}"`, place.x + place.y + place.z)
  checkNumber(`The diameter of "${key}"`, 2 * place.radius, 0)
}
