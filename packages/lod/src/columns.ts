import { FarfieldError, type Lease } from '@farfield/base'
import type { Ladder, Scale } from './ladder'
import { needsNames, type Reading, shareOf } from './rule'

/** A column by id for each axis, or one number for all things. A ladder with one axis takes the bare column too. */
export type AxisColumns<Axis extends string = string> =
  ArrayLike<number> | Readonly<Record<Axis, ArrayLike<number> | number>>

const isColumn = (values: AxisColumns): values is ArrayLike<number> =>
  Array.isArray(values) || ArrayBuffer.isView(values)

/** The columns that were last chosen by. As a `Reading`, it gives the f32 values of the thing `id`. */
export class Columns implements Reading {
  id = 0
  private given: AxisColumns = []
  private scores: Float32Array | undefined

  constructor(
    private readonly lease: Lease,
    private readonly ladder: Ladder,
    private readonly capacity: number,
    /** For errors, where the columns are not by id. */
    private readonly thingAt = (place: number): number => place,
  ) {}

  take(values: AxisColumns, count: number): void {
    const { axes } = this.ladder
    if (isColumn(values) && axes.length > 1) throw needsNames(axes)
    for (let i = 0; i < axes.length; i++) {
      const column = isColumn(values) ? values : values[axes[i]]
      if (typeof column === 'number') continue
      if (!column) throw new FarfieldError(`The ladder reads the axis "${axes[i]}", which was not given.`)
      if (column.length < count) {
        throw new FarfieldError(`The axis "${axes[i]}" has ${column.length} values, but ids go up to ${count - 1}.`)
      }
    }
    this.given = values
  }

  /** NaN for a thing that was added since. */
  valueOf(axis: string, id: number): number {
    const column = this.columnOf(axis)
    return typeof column === 'number' ? column : (column[id] ?? Number.NaN)
  }

  on({ axis }: Scale): number {
    if (typeof axis === 'string') return Math.fround(this.valueOf(axis, this.id))
    let score = 0
    for (let i = 0; i < axis.length; i++)
      score = Math.fround(score + shareOf(axis[i], this.valueOf(axis[i].axis, this.id)))
    return score
  }

  /** The first `count` values on a scale. The next call may overwrite them. */
  allOn({ axis }: Scale, count: number): ArrayLike<number> {
    const column = typeof axis === 'string' ? this.columnOf(axis) : 0
    if (typeof column !== 'number') return column
    this.scores ??= this.lease.allocate(Float32Array, this.capacity)
    const scores = this.scores.fill(column, 0, count)
    for (let i = 0; typeof axis !== 'string' && i < axis.length; i++) {
      const term = axis[i]
      const values = this.columnOf(term.axis)
      for (let id = 0; id < count; id++) scores[id] += shareOf(term, typeof values === 'number' ? values : values[id])
    }
    return scores
  }

  nanError(id: number): FarfieldError {
    const axis = this.ladder.axes.find((name) => Number.isNaN(Number(this.valueOf(name, id))))
    return new FarfieldError(`The axis "${axis}" of thing ${this.thingAt(id)} is NaN, so no level was changed.`)
  }

  private columnOf(axis: string): ArrayLike<number> | number {
    return isColumn(this.given) ? this.given : this.given[axis]
  }
}
