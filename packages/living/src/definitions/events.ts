import type { Point } from '@farfield/base'
import type { Reference } from '@farfield/collective'

export interface Stop extends Point {
  readonly time: number
}

interface Happening {
  /** Exact, and so usually between two steps. */
  readonly time: number
  readonly group: Reference
}

/** What a rule gave to `note`, and where its collective was. */
export interface Note extends Happening {
  readonly type: 'note'
  readonly what: string
  readonly amount: number
  /** −1 for none. */
  readonly other: Reference
  readonly position: Point
}

export type LivingEvent =
  | Note
  | (Happening & { readonly type: 'founding' | 'arrival' | 'disbanding'; readonly position: Point })
  /** The first stop is where it sets out. With only that one, it has halted. */
  | (Happening & { readonly type: 'route'; readonly stops: readonly Stop[] })
  /** These are told whatever the encounter's `when` says. */
  | (Happening & { readonly type: 'meeting' | 'parting'; readonly other: Reference; readonly encounter: string })
