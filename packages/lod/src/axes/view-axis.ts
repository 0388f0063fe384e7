import { type Arena, buildOnLease, checkRows, checkView, type Lease, type Points, type View } from '@farfield/base'
import type { ColumnLevels } from '../column-levels'
import type { Levels } from '../levels'
import type { Measure } from './measure'
import { type AxisOptions, checkCapacity } from './options'

/** A number per thing that depends on the views. */
export interface ViewAxis<Things> {
  /** The arena that holds the values. Columns on the same arena are read in place. */
  readonly arena: Arena
  /** Returns the values of the first `count` things, in a column that it reuses. The finest view decides. */
  measure(views: readonly View[], things: Things, count: number): Float32Array
  /**
   * Does `levels.choose(axis.measure(views, things, count), now)`, with the same results. With one view, and the levels
   * on this arena, it takes one pass in place of two.
   */
  choose(levels: Levels, views: readonly View[], things: Things, count: number, now?: number): number
  /** Gives the columns back to their arena. */
  dispose(): void
}

/** A value, and copies of a position and a radius from outside the arena. */
const BYTES_PER_THING = 32

/** `unseen` is every thing's value when there is no view. */
export function createViewAxis<Things extends Points>(
  { capacity, arena }: AxisOptions,
  unseen: number,
  link: (lease: Lease, capacity: number) => Measure<Things>,
): ViewAxis<Things> {
  checkCapacity(capacity)
  return buildOnLease('axis', arena, capacity * BYTES_PER_THING, (lease) => {
    const values = lease.allocate(Float32Array, capacity)
    const all = { edges: lease.allocate(Int32Array, 2), count: 1 }
    const measure = link(lease, capacity)
    const unmeasured = { block: 0, count: 0 }

    function check(views: readonly View[], things: Things, count: number): void {
      lease.checkOpen()
      checkRows(things, count, capacity)
      for (let i = 0; i < views.length; i++) checkView(views[i])
    }

    function measureAll(views: readonly View[], things: Things, count: number): Float32Array {
      check(views, things, count)
      all.edges[1] = count
      for (let i = 0; i < views.length; i++) measure(values, views[i], things, all, i > 0)
      if (views.length === 0) values.fill(unseen, 0, count)
      return values
    }

    return {
      arena: lease.arena,
      measure: measureAll,
      choose(levels, views, things, count, now) {
        const state = levels as ColumnLevels
        if (measure.describe && views.length === 1 && state.canMeasure?.(lease.arena, count)) {
          check(views, things, count)
          unmeasured.block = measure.describe(views[0], things, count)
          unmeasured.count = count
          if (unmeasured.block) return state.choose(values, now, unmeasured)
        }
        return levels.choose(measureAll(views, things, count), now)
      },
      dispose: lease.dispose,
    }
  })
}
