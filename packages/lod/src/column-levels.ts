import { FarfieldError, type Lease } from '@farfield/base'
import { Chooser } from './choose'
import type { AxisColumns } from './columns'
import type { Levels, LevelsOptions } from './levels'
import { LevelsState } from './levels-state'

/** Levels that are chosen from a value for every thing. */
export class ColumnLevels extends LevelsState implements Levels {
  protected readonly chooser: Chooser

  constructor(lease: Lease, options: LevelsOptions) {
    super(lease, options)
    this.chooser = new Chooser(lease, this.rule, this.columns, this.wishes)
    this.budget?.join(this)
  }

  choose(values: AxisColumns, now = Number.NaN): number {
    if (this.budget) {
      this.budget.checkTime(now)
      this.request(values)
      return this.budget.grant(now)
    }
    this.history.checkTime(now)
    return this.moveAll(this.find(values), now)
  }

  request(values: AxisColumns): void {
    if (!this.budget) throw new FarfieldError('These levels have no budget to ask. Call choose.')
    const { ids, wanted } = this.chooser
    for (let i = this.find(values); i-- > 0; ) this.wishes[ids[i]] = wanted[ids[i]]
  }

  private find(values: AxisColumns): number {
    this.checkIdle()
    this.columns.take(values, this.end)
    return this.chooser.choose(this.end)
  }
}
