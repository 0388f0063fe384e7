import { checkNumber, touchesFrustum, type View, writeFrustum } from '@farfield/base'
import type { StoredMemento } from '@farfield/memento'
import {
  type ColumnsOf,
  columnsOf,
  defineComponent,
  field,
  Orientation,
  Position,
  resizeTable,
  type Table,
} from '@farfield/soa'
import type { Leaf } from './leaf'
import { createPose } from './nodes/frame'
import type { Node } from './nodes/node'
import { DEAD } from './nodes/roster'
import { Straggler } from './nodes/straggler'
import { cornerOf, type Sphere } from './perception'
import type { Realm } from './realm'
import type { NumberColumn } from './species'
import { BOXED_TIME, createFinds, type Walker, walk } from './walk'

/** Which leaf a row of a listing shows. */
export const Listed = defineComponent('Listed', {
  reference: field.reference(),
  /** 0 unless it is live. */
  entity: field.u32(),
  status: field.enum(['implicit', 'live', 'folded']),
})

/** Lists leaves for drawing, live or not. It changes nothing that logic can see. */
export class Listing implements Walker {
  readonly kind = null
  readonly stragglers = createFinds()
  private readonly position: ColumnsOf<typeof Position>
  private readonly orientation: ColumnsOf<typeof Orientation>
  private readonly listed: ColumnsOf<typeof Listed>
  private readonly kept: readonly NumberColumn[]
  private readonly planes = new Float64Array(24)
  private readonly located = new Float64Array(6)
  private readonly predicted = createPose()
  private view!: View
  private time = BOXED_TIME
  private found = 0

  constructor(
    private readonly realm: Realm,
    private readonly table: Table,
    readonly leaf: Leaf,
  ) {
    this.position = columnsOf(table, Position)
    this.orientation = columnsOf(table, Orientation)
    this.listed = columnsOf(table, Listed)
    this.kept = realm.speciesOf(leaf).names.map((name) => columnsOf(table, leaf.kept)[name] as NumberColumn)
  }

  run(view: View, time: number): number {
    writeFrustum(view, this.planes)
    this.view = view
    this.time = checkNumber("A listing's time", time)
    this.found = 0
    walk(this.realm, this)
    resizeTable(this.table, Math.min(this.found, this.table.capacity))
    return this.found
  }

  reaches(node: Node): boolean {
    const { leaf } = this
    if (node instanceof Straggler && node.species.leaf !== leaf) return false
    return this.mayReach(node.poseAt(this.time))
  }

  mayReach({ x, y, z, radius }: Sphere): boolean {
    const { view, leaf } = this
    return touchesFrustum(this.planes, x - view.x, y - view.y, z - view.z, radius + leaf.radius + leaf.stray)
  }

  findStragglers(found: StoredMemento[]): void {
    this.realm.store.withinRadius(this.view, cornerOf(this.view), found)
  }

  visit(node: Node): void {
    if (node.species.leaf !== this.leaf) return
    const { table, position, orientation, listed, kept, located, predicted, time } = this
    let row = this.found
    this.found += node.living
    if (row >= table.capacity) return
    const end = Math.min(this.found, table.capacity)
    if (end > table.count) resizeTable(table, end)
    const roster = node.rosterNow()
    const pose = node.poseAt(time)
    const frame = roster.frame.update(node, pose, time)
    const { codes } = Listed.fields.status
    for (let slot = 0; row < end; slot++) {
      if (node.marks[slot] >= DEAD) continue
      const entity = roster.entities[slot]
      listed.reference[row] = node.referenceAt(slot)
      listed.entity[row] = entity
      listed.status[row] = entity !== 0 ? codes.live : roster.isStored(slot) ? codes.folded : codes.implicit
      if (entity !== 0) {
        this.realm.leaves.predict(entity, time, predicted)
        located[0] = predicted.x
        located[1] = predicted.y
        located[2] = predicted.z
      } else frame.locate(pose, roster.offsets, slot, located)
      const turn = entity !== 0 ? predicted : pose
      position.x[row] = located[0]
      position.y[row] = located[1]
      position.z[row] = located[2]
      orientation.x[row] = turn.qx
      orientation.y[row] = turn.qy
      orientation.z[row] = turn.qz
      orientation.w[row] = turn.qw
      for (let i = 0; i < kept.length; i++) {
        kept[i][row] = entity !== 0 ? node.species.columns[i][entity] : roster.values[slot * kept.length + i]
      }
      row++
    }
  }
}
