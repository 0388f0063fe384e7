// What a population asks when it is only part of a world, as a region or a replica is. `sharing/` answers.
import type { Draw } from '@farfield/memento'
import type { Kind } from '../definitions/collective'
import type { Sphere } from '../definitions/pose'
import type { Origin } from './root'

export interface Borders {
  owns(thing: Origin): boolean
  /** Whether it owns a collective of leaves, or has a ghost of it. Nothing is known of the others. */
  shows(group: Origin): boolean
  /** Told of one that a walk has passed over for that reason. */
  missed(group: Origin): void
  /** Brings in the chunk of something that it owns, which has no page to wait for. */
  fetch(thing: Origin): void
  /** Who is in a ghost's ambient slots. */
  epochsOf(group: Origin): ArrayLike<number> | undefined
  /** The first number from this on that it may give to something that it creates. */
  nextNumber(least: number): number
  /** Beyond this, nothing is known of the leaves of the collectives that it shows. */
  readonly horizon: Readonly<Sphere> | null
}

export interface Secrets {
  /** Tells one key from another, and gives neither away. Null without a key. */
  readonly mark: number | null
  /** Gives the secret cells what `generate` makes of a secret draw. With no `generate` or no key, they are left blank. */
  veil<Values extends readonly unknown[]>(
    thing: Origin,
    kind: Kind,
    values: Values,
    generate?: (draw: Draw) => Values,
  ): Values
}
