import type { Point } from '@farfield/base'
import type { Reference } from '@farfield/collective'

/** A point of a route, with the simulated time at which the party is there. */
export interface Stop extends Point {
  readonly time: number
}

interface Happening {
  /** The exact simulated time, which usually falls between two steps. */
  readonly time: number
  /** The settlement or the party that it happened to. */
  readonly group: Reference
}

/** A line of the history, which a rule added with `note`. */
export interface Note extends Happening {
  readonly type: 'note'
  /** The text that the rule gave. */
  readonly what: string
  /** The amount that the rule gave, or 0. */
  readonly amount: number
  /** The other thing that the rule named, or −1. */
  readonly other: Reference
  /** Where the collective was. */
  readonly position: Point
}

/**
 * What `living.onEvent` tells of. A route's first stop is where the party sets out, so a route of one stop is a halt.
 * Meetings and partings are told of whatever the encounter's `when` says.
 */
export type LivingEvent =
  | Note
  | (Happening & { readonly type: 'founding' | 'arrival' | 'disbanding'; readonly position: Point })
  /** The first stop is where it sets out. With only that one, it has halted. */
  | (Happening & { readonly type: 'route'; readonly stops: readonly Stop[] })
  /** These are told whatever the encounter's `when` says. */
  | (Happening & { readonly type: 'meeting' | 'parting'; readonly other: Reference; readonly encounter: string })
