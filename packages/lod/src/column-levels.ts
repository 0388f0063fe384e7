import { type Arena, FarfieldError, type Lease } from '@farfield/base'
import { Chooser, type Unmeasured } from './choose'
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

  choose(values: AxisColumns, now = Number.NaN, unmeasured?: Unmeasured): number {
    if (this.budget) {
      this.budget.checkTime(now)
      this.request(values, unmeasured)
      return this.budget.grant(now)
    }
    this.history.checkTime(now)
    return this.moveAll(this.find(values, unmeasured), now)
  }

  request(values: AxisColumns, unmeasured?: Unmeasured): void {
    if (!this.budget) throw new FarfieldError('These levels have no budget to ask. Call choose.')
    const { ids, wanted } = this.chooser
    for (let i = this.find(values, unmeasured); i-- > 0; ) this.wishes[ids[i]] = wanted[ids[i]]
  }

  /** Whether a choice can measure `count` things on `arena` as it goes. */
  canMeasure(arena: Arena, count: number): boolean {
    const { rule } = this
    const isPlain = 'axis' in rule && typeof rule.axis === 'string'
    return isPlain && arena === this.arena && count >= this.end && count <= this.capacity
  }

  private find(values: AxisColumns, unmeasured?: Unmeasured): number {
    this.checkIdle()
    this.columns.take(values, this.end)
    return unmeasured ? this.chooser.choose(unmeasured.count, unmeasured.block) : this.chooser.choose(this.end)
  }
}
