import {
  type Arena,
  buildOnLease,
  checkInteger,
  checkRows,
  checkView,
  type Lease,
  type Points,
  type Spheres,
  type View,
} from '@farfield/base'
import type { Ladder } from './ladder'
import { linkDistance, linkScreenSize, type Measure } from './measure'

/** A number per thing, for a ladder to turn into a level. */
export interface Axis<Things> {
  readonly arena: Arena
  readonly finer: Ladder['finer']
  /** Returns the values of the first `count` things, in a column that it reuses. The finest view decides. */
  measure(views: readonly View[], things: Things, count: number): Float32Array
  dispose(): void
}

export interface AxisOptions {
  capacity: number
  arena?: Arena
}

export const MAX_CAPACITY = 0x4000000

/** A value, and copies of a position and a radius from outside the arena. */
const BYTES_PER_THING = 32

function createAxis<Things extends Points>(
  { capacity, arena }: AxisOptions,
  finer: Ladder['finer'],
  link: (lease: Lease, capacity: number) => Measure<Things>,
): Axis<Things> {
  checkInteger("An axis's capacity", capacity, 1, MAX_CAPACITY)
  return buildOnLease('axis', arena, capacity * BYTES_PER_THING, (lease) => {
    const values = lease.allocate(Float32Array, capacity)
    const measure = link(lease, capacity)
    return {
      arena: lease.arena,
      finer,
      measure(views, things, count) {
        lease.checkOpen()
        checkRows(things, count, capacity)
        for (let i = 0; i < views.length; i++) checkView(views[i])
        for (let i = 0; i < views.length; i++) measure(values, views[i], things, count, i > 0)
        if (views.length === 0) values.fill(finer === 'below' ? Number.POSITIVE_INFINITY : 0, 0, count)
        return values
      },
      dispose: lease.dispose,
    }
  })
}

/** Metres from the eye to each thing's centre. */
export const createDistanceAxis = (options: AxisOptions): Axis<Points> => createAxis(options, 'below', linkDistance)

/** Each thing's diameter in pixels, were the view to face it. So turning changes no level. */
export const createScreenSizeAxis = (options: AxisOptions): Axis<Spheres> =>
  createAxis(options, 'above', linkScreenSize)
