import { checkInteger, checkNumber, type Point, type View } from '@farfield/base'
import type { Explanation } from '@farfield/lod'
import type { DepthPicture } from '@farfield/spatial/occlusion'
import type { Place } from './inspected'
import type { Drawable, Id } from './scene/pen'

export type { Id }

/** One of a game's objects, as the inspector sees it. It has only the methods that it has something for. */
export interface Subject extends Drawable {
  readonly name: string
  /** Gives its figures to the plots, about ten times a second. */
  measure?(plot: Plot): void
  /** How far from the eye it has something to show. */
  reach?(): number
  describe?(id: Id): Report
  /** Told which of its things is chosen, and when none is any longer. */
  follow?(id: Id | undefined): void
  /** Finds a thing from what is typed, or throws a FarfieldError. Without a `hint` it has only one thing. */
  readonly finder?: { readonly hint?: string; find(text: string): Id }
  ledger?(): Table[]
  /** Tells of its leaves, live or not, that a view may hold. It stops at several thousand. */
  visitLeaves?(view: View, visit: (x: number, y: number, z: number, radius: number) => void): void
  occlusion?(): Occlusion
  /** They may change in play. */
  knobs?(): Knob[]
  /** Says what the knobs can't reach. */
  caveat?(): string
}

/** A reach from the things that are in full detail. It goes by the nearer ones, since a portal may show a far one. */
export function reachOf(eye: Place | undefined, places: readonly Place[]): number {
  const gaps = Float64Array.from(places, ({ x, z }) => (eye ? Math.hypot(x - eye.x, z - eye.z) : 0)).sort()
  return 3 * (gaps[gaps.length >> 2] ?? 0)
}

export interface Thing {
  readonly subject: Subject
  readonly id: Id
}

export interface Chart {
  readonly title: string
  /** The lowest is shown first. */
  readonly rank: number
  readonly unit?: string
  readonly isStacked?: boolean
  /** Its figures are running totals, and the plot shows how fast they grow. */
  readonly per?: 'step' | 'second'
}

export type Plot = (chart: Chart, label: string, value: number, color?: string) => void

export const TRANSITIONS: Chart = { title: 'Transitions', rank: 3, unit: 'per second', per: 'second' }
export const DENIALS: Chart = { title: 'Budget denials', rank: 5 }

/** A cell of a report that chooses another of the same subject's things. */
export class Link {
  constructor(
    readonly id: Id,
    readonly text: string,
    /** Plain text in front of it. */
    readonly before: string,
  ) {}
}

export interface Table {
  readonly title: string
  readonly head?: readonly string[]
  readonly rows: readonly (readonly unknown[])[]
}

interface Box {
  readonly min: Point
  readonly max: Point
}

/** What walls hide from the camera. */
export interface Occlusion {
  readonly depth: DepthPicture | undefined
  readonly plan:
    | {
        readonly bounds: Box
        readonly boxes: readonly (Box & { cell: number; isSeen: boolean })[]
        readonly eye: Point
      }
    | undefined
  readonly tables: readonly Table[]
}

export interface Verdict {
  readonly state: string
  readonly color: string
  readonly why: string
  /** A value, and the hysteresis band that judges it. */
  readonly gauge?: Explanation['threshold']
}

export interface Report {
  readonly title: string
  readonly address: string
  readonly verdicts: readonly Verdict[]
  readonly tables?: readonly Table[]
  /** Newest first. */
  readonly history?: readonly (readonly [time: number, text: string | Link])[]
  /** Whether the tables matter more. */
  readonly isHistoryLast?: boolean
}

/** Numbers that change together, such as the two edges of a band. */
export interface Knob {
  /** What it changes, which outlives the subject. With `label`, it finds the values to go back to. */
  readonly owner: object
  readonly label: string
  readonly names: readonly string[]
  readonly isWhole?: boolean
  /** Why its value doesn't have the effect that it promises. */
  readonly warning?: string
  get(): number[]
  /** Throws a FarfieldError and changes nothing, if they are wrong. */
  set(values: number[]): void
}

/** A knob for one property, which is never negative. */
export function knobOf<Key extends PropertyKey>(
  owner: Record<Key, number>,
  key: Key,
  about: Pick<Knob, 'label' | 'names' | 'isWhole' | 'warning'>,
): Knob {
  const check = about.isWhole ? checkInteger : checkNumber
  return {
    ...about,
    owner,
    get: () => [owner[key]],
    set: ([value]) => (owner[key] = check(`The ${about.names[0]}`, value, 0, Number.MAX_SAFE_INTEGER)),
  }
}
