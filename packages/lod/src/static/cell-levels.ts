import { checkView, createView, type Lease, type Spheres, type View } from '@farfield/base'
import { pixelsPerRadius } from '../axes/measure'
import type { Explanation } from '../explanation'
import type { Ladder, Scale } from '../ladder'
import { LevelsState } from '../levels-state'
import { CellChooser } from './cell-chooser'
import { Cells } from './cells'
import { Occupancy } from './occupancy'

/** How far a metre more of radius moves a middling threshold in a usual view. It only shapes the cells. */
function radiusWeightOf({ thresholds }: Scale): number {
  const pixels = thresholds[thresholds.length >> 1]?.enter ?? 0
  return pixels > 0 ? pixelsPerRadius(createView()) / pixels : 0
}

/** Levels that are chosen from views, cell by cell. */
export class CellLevels extends LevelsState {
  private readonly occupancy: Occupancy
  protected readonly chooser: CellChooser

  /** The ladder's rule must be one scale. */
  constructor(lease: Lease, ladder: Ladder, things: Spheres, count: number) {
    super(lease, { ladder, capacity: count })
    const scale = this.rule as Scale
    const cells = new Cells(lease, things, count, radiusWeightOf(scale))
    this.occupancy = new Occupancy(lease, cells, ladder.coarsest + 1)
    this.chooser = new CellChooser(lease, ladder, scale, cells, this.occupancy)
    this.resize(count)
  }

  choose(views: readonly View[], now = Number.NaN): number {
    this.history.checkTime(now)
    this.checkIdle()
    for (let i = 0; i < views.length; i++) checkView(views[i])
    return this.moveAll(this.chooser.choose(views), now)
  }

  override explain(id: number): Explanation {
    this.checkPresent(id)
    this.columns.take({ [this.ladder.axes[0]]: this.chooser.valueOf(id) }, 0)
    return super.explain(id)
  }

  protected override moveBatch(ids: Uint32Array, targets: Uint8Array, count: number): void {
    super.moveBatch(ids, targets, count)
    this.occupancy.moveBatch(ids, targets, count)
  }

  protected override move(id: number, from: number, to: number): void {
    super.move(id, from, to)
    this.occupancy.move(id, to)
  }
}
