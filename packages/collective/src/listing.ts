import { checkNumber, touchesFrustum, type View, writeFrustum } from '@farfield/base'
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
import type { Collective } from './definitions'
import type { Node } from './group'
import type { Leaves, NumberColumn } from './leaves'
import type { Tree, Walker } from './tree'

/** Which leaf a row of a listing shows. */
export const Listed = defineComponent('Listed', {
  reference: field.f64(),
  /** 0 unless it is live. */
  entity: field.u32(),
  status: field.enum(['implicit', 'live', 'folded']),
})

/** Lists leaves for drawing, live or not. It changes nothing that logic can see. */
export class Listing implements Walker {
  readonly kind: Collective
  private readonly position: ColumnsOf<typeof Position>
  private readonly orientation: ColumnsOf<typeof Orientation>
  private readonly listed: ColumnsOf<typeof Listed>
  private readonly kept: readonly NumberColumn[]
  private readonly planes = new Float64Array(24)
  private readonly located = new Float64Array(6)
  private view!: View
  private time = 0
  private found = 0

  constructor(
    private readonly tree: Tree,
    private readonly leaves: Leaves,
    private readonly table: Table,
  ) {
    this.kind = tree.holder
    this.position = columnsOf(table, Position)
    this.orientation = columnsOf(table, Orientation)
    this.listed = columnsOf(table, Listed)
    this.kept = leaves.kind.codec.names.map((name) => columnsOf(table, leaves.kind.kept)[name] as NumberColumn)
  }

  run(view: View, time: number): number {
    writeFrustum(view, this.planes)
    this.view = view
    this.time = checkNumber("A listing's time", time)
    this.found = 0
    this.tree.walk(this)
    resizeTable(this.table, Math.min(this.found, this.table.capacity))
    return this.found
  }

  reaches(node: Node): boolean {
    const { x, y, z, radius } = node.poseAt(this.time)
    const { view } = this
    const { leaf } = this.kind
    return touchesFrustum(this.planes, x - view.x, y - view.y, z - view.z, radius + leaf.radius + leaf.stray)
  }

  visit(node: Node): void {
    const { table, position, orientation, listed, kept, located, time } = this
    let row = this.found
    this.found += node.living
    if (row >= table.capacity) return
    const end = Math.min(this.found, table.capacity)
    if (end > table.count) resizeTable(table, end)
    const roster = this.tree.rosterOf(node)
    const pose = node.poseAt(time)
    const frame = roster.frame.update(node.kind, node.traits, pose, time)
    const { codes } = Listed.fields.status
    for (let slot = 0; row < end; slot++) {
      if (roster.isDead[slot]) continue
      const entity = roster.entities[slot]
      listed.reference[row] = node.first + slot
      listed.entity[row] = entity
      listed.status[row] = entity !== 0 ? codes.live : roster.isTouched(slot) ? codes.folded : codes.implicit
      if (entity !== 0) this.copyLive(row, entity)
      else {
        frame.locate(pose, roster.offsets, slot, located)
        position.x[row] = located[0]
        position.y[row] = located[1]
        position.z[row] = located[2]
        orientation.x[row] = pose.qx
        orientation.y[row] = pose.qy
        orientation.z[row] = pose.qz
        orientation.w[row] = pose.qw
        for (let i = 0; i < kept.length; i++) kept[i][row] = roster.values[slot * kept.length + i]
      }
      row++
    }
  }

  private copyLive(row: number, entity: number): void {
    const { leaves, position, orientation, kept } = this
    const elapsed = this.time - leaves.clocks[entity]
    position.x[row] = leaves.position.x[entity] + leaves.velocity.x[entity] * elapsed
    position.y[row] = leaves.position.y[entity] + leaves.velocity.y[entity] * elapsed
    position.z[row] = leaves.position.z[entity] + leaves.velocity.z[entity] * elapsed
    orientation.x[row] = leaves.orientation.x[entity]
    orientation.y[row] = leaves.orientation.y[entity]
    orientation.z[row] = leaves.orientation.z[entity]
    orientation.w[row] = leaves.orientation.w[entity]
    for (let i = 0; i < kept.length; i++) kept[i][row] = leaves.kept[i][entity]
  }
}
