import type { Lease, Spheres, View } from '@farfield/base'
import { linkDistance, linkScreenSize, type Measure } from '../axes/measure'
import { Chooser } from '../choose'
import { Columns } from '../columns'
import type { Ladder, Scale } from '../ladder'
import { CELL, type Cells } from './cells'
import { IdOrder } from './id-order'
import type { Occupancy } from './occupancy'
import { Survey } from './survey'
import { ValueRange } from './value-range'

/** Finds the same things as a `Chooser`, in the same order, from a batch of only the leaves that are not settled. */
export class CellChooser {
  readonly ids: Uint32Array
  /** The level that each thing found wants, by id. */
  readonly wanted: Uint8Array
  private readonly range: ValueRange
  private readonly survey: Survey
  private readonly measure: Measure<Spheres>
  private readonly unseen: number
  /** The batch: each leaf's first row, and each thing's value and level. */
  private readonly firstRows: Int32Array
  private readonly values: Float32Array
  private readonly levels: Uint8Array
  private readonly columns: Columns
  private readonly chooser: Chooser
  private readonly order: IdOrder
  private hasLooked = false

  constructor(
    lease: Lease,
    ladder: Ladder,
    scale: Scale,
    private readonly cells: Cells,
    private readonly occupancy: Occupancy,
  ) {
    const { rowCount } = cells
    const isDistance = scale.axis === 'distance'
    this.range = new ValueRange(lease, isDistance)
    this.survey = new Survey(lease, scale, cells, occupancy.masks, this.range)
    this.measure = (isDistance ? linkDistance : linkScreenSize)(lease, rowCount)
    this.unseen = isDistance ? Number.POSITIVE_INFINITY : 0
    this.firstRows = lease.allocate(Int32Array, rowCount / CELL)
    this.values = lease.allocate(Float32Array, rowCount)
    this.levels = lease.allocate(Uint8Array, rowCount)
    this.columns = new Columns(lease, ladder, rowCount, (place) => this.idAt(place))
    this.chooser = new Chooser(lease, scale, this.columns, this.levels)
    this.ids = lease.allocate(Uint32Array, rowCount)
    this.wanted = lease.allocate(Uint8Array, rowCount)
    this.order = new IdOrder(lease, rowCount)
  }

  readThresholds(): void {
    this.survey.readThresholds()
    this.chooser.readThresholds()
  }

  /** Returns how many it found. */
  choose(views: readonly View[]): number {
    const { survey, values, chooser, ids, wanted } = this
    this.range.look(views)
    this.hasLooked = true
    survey.run()
    this.listLeaves()
    const count = survey.gather(this.occupancy.levelByRow, this.levels)
    for (let i = 0; i < views.length; i++) this.measure(values, views[i], this.cells, survey, i > 0)
    if (views.length === 0) values.fill(this.unseen, 0, count)
    this.columns.take(values, count)
    const found = chooser.choose(count)
    const places = chooser.ids
    // Two short loops keep more cache misses in flight than one.
    for (let i = 0; i < found; i++) ids[i] = this.idAt(places[i])
    for (let i = 0; i < found; i++) wanted[ids[i]] = chooser.wanted[places[i]]
    this.order.sort(ids, found)
    return found
  }

  /** As of the last choice, even if that skipped the thing. NaN before the first. */
  valueOf(id: number): number {
    if (!this.hasLooked) return Number.NaN
    this.range.bound(this.cells.boxOf(id), 0)
    return this.range.ends[0]
  }

  private listLeaves(): void {
    const { edges, count } = this.survey
    for (let run = 0, leaves = 0; run < count; run++) {
      for (let row = edges[run * 2]; row < edges[run * 2 + 1]; row += CELL) this.firstRows[leaves++] = row
    }
  }

  private idAt(place: number): number {
    return this.cells.ids[this.firstRows[Math.floor(place / CELL)] + (place % CELL)]
  }
}
