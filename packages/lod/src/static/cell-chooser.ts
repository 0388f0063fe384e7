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

const wordsOf = ({ buffer, byteOffset, length }: Uint8Array): Int32Array =>
  new Int32Array(buffer, byteOffset, length / 4)

/** Finds the same things as a `Chooser`, in the same order, from a batch of only the leaves that are not settled. */
export class CellChooser {
  readonly ids: Uint32Array
  /** The level that each thing found wants, by id. */
  readonly wanted: Uint8Array
  private readonly range: ValueRange
  private readonly survey: Survey
  private readonly measure: Measure<Spheres>
  private readonly unseen: number
  /** The batch: each leaf's first row, and each thing's value and level. Levels are copied four at a time. */
  private readonly firstRows: Int32Array
  private readonly values: Float32Array
  private readonly batchLevels: Int32Array
  private readonly allLevels: Int32Array
  private readonly columns: Columns
  private readonly chooser: Chooser
  private readonly order: IdOrder
  private hasLooked = false

  constructor(
    lease: Lease,
    ladder: Ladder,
    scale: Scale,
    private readonly cells: Cells,
    occupancy: Occupancy,
  ) {
    const { rowCount } = cells
    const isDistance = scale.axis === 'distance'
    const levels = lease.allocate(Uint8Array, rowCount)
    this.range = new ValueRange(isDistance)
    this.survey = new Survey(lease, scale, cells, occupancy.masks, this.range)
    this.measure = (isDistance ? linkDistance : linkScreenSize)(lease, rowCount)
    this.unseen = isDistance ? Number.POSITIVE_INFINITY : 0
    this.firstRows = lease.allocate(Int32Array, rowCount / CELL)
    this.values = lease.allocate(Float32Array, rowCount)
    this.batchLevels = wordsOf(levels)
    this.allLevels = wordsOf(occupancy.levelByRow)
    this.columns = new Columns(lease, ladder, rowCount, (place) => this.idAt(place))
    this.chooser = new Chooser(lease, scale, this.columns, levels)
    this.ids = this.chooser.ids
    this.wanted = lease.allocate(Uint8Array, rowCount)
    this.order = new IdOrder(lease, rowCount)
  }

  /** Returns how many it found. */
  choose(views: readonly View[]): number {
    const { survey, values, chooser, ids, wanted } = this
    this.range.look(views)
    this.hasLooked = true
    survey.run()
    const count = this.gatherLevels()
    for (let i = 0; i < views.length; i++) this.measure(values, views[i], this.cells, survey, i > 0)
    if (views.length === 0) values.fill(this.unseen, 0, count)
    this.columns.take(values, count)
    const found = chooser.choose(count)
    for (let i = 0; i < found; i++) {
      const id = this.idAt(ids[i])
      wanted[id] = chooser.wanted[ids[i]]
      ids[i] = id
    }
    this.order.sort(ids, found)
    return found
  }

  /** As of the last choice, even if that skipped the thing. NaN before the first. */
  valueOf(id: number): number {
    if (!this.hasLooked) return Number.NaN
    this.range.bound(this.cells.boxOf(id), 0)
    return this.range.ends[0]
  }

  /** Returns the size of the batch. */
  private gatherLevels(): number {
    const { survey, firstRows, batchLevels, allLevels } = this
    let leaves = 0
    for (let run = 0; run < survey.count; run++) {
      for (let row = survey.edges[run * 2]; row < survey.edges[run * 2 + 1]; row += CELL) {
        const from = row >> 2
        const to = (leaves * CELL) >> 2
        for (let word = 0; word < CELL >> 2; word++) batchLevels[to + word] = allLevels[from + word]
        firstRows[leaves++] = row
      }
    }
    return leaves * CELL
  }

  private idAt(place: number): number {
    return this.cells.ids[this.firstRows[Math.floor(place / CELL)] + (place % CELL)]
  }
}
