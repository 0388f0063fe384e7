import { checkNumber, touchesFrustum, type View, writeFrustum } from '@farfield/base'
import {
  type ColumnsOf,
  columnsOf,
  defineComponent,
  field,
  lendString,
  Orientation,
  Position,
  reclaimStrings,
  resizeTable,
  storageOf,
  stringOf,
  type Table,
} from '@farfield/soa'
import { LEAF } from '../address/spans'
import type { Core } from '../core'
import type { Leaf } from '../definitions/leaf'
import { type Born, CHANGED, type GroupNode, type Member, type Roster } from '../membership/things'
import { createLocated } from '../motion/course'
import { SPOT, turnBy } from '../motion/poses'
import { Walker } from '../motion/walker'
import type { Cell, Cells } from '../record/cell'
import type { Layout, Piece, Values } from '../record/layout'
import { isBlank } from '../record/record'

/** Which leaf a row of a listing shows. */
export const Listed = defineComponent('Listed', {
  reference: field.reference(),
  /** 0 unless it is live. */
  entity: field.u32(),
  status: field.enum(['implicit', 'live', 'folded']),
  /** Bit n is set if it has the nth of its kind's optional components. */
  optional: field.u32(),
})

const { implicit: IMPLICIT, live: LIVE, folded: FOLDED } = Listed.fields.status.codes

/** A walk to whatever a view may see. */
export abstract class ViewWalker extends Walker {
  protected view!: View
  protected readonly located = createLocated()
  private readonly planes = new Float64Array(24)

  constructor(protected readonly core: Core) {
    super()
  }

  rate({ radius, stray }: Leaf): void {
    const { view } = this
    this.priority = touchesFrustum(
      this.planes,
      this.x - view.x,
      this.y - view.y,
      this.z - view.z,
      this.radius + radius + stray,
    )
      ? 1
      : 0
  }

  protected walk(view: View, time: number): void {
    writeFrustum(view, this.planes)
    this.view = view
    this.time = checkNumber('The time to look at', time)
    this.core.space.walk(this)
  }

  /** Writes where a leaf is to `located`, and returns whether the view may see it there. */
  protected shows(member: Member): boolean {
    const { located } = this
    this.core.placement.locate(member, this.time, located)
    this.x = located[0]
    this.y = located[1]
    this.z = located[2]
    this.radius = 0
    this.rate(member.kind)
    return this.priority > 0
  }
}

/** Lists leaves for drawing, live or not. It changes nothing that logic can see. */
export class Listing extends ViewWalker {
  private readonly position: ColumnsOf<typeof Position>
  private readonly orientation: ColumnsOf<typeof Orientation>
  private readonly listed: ColumnsOf<typeof Listed>
  private readonly layout: Layout
  /** The kept cells that the table has columns for, and those columns. */
  private readonly cells: Cell[] = []
  private readonly columns: Cells[] = []
  private readonly optional: Piece[]
  private readonly cellCount: number
  private found = 0

  constructor(
    core: Core,
    private readonly table: Table,
    private readonly leaf: Leaf,
  ) {
    super(core)
    this.position = columnsOf(table, Position)
    this.orientation = columnsOf(table, Orientation)
    this.listed = columnsOf(table, Listed)
    this.layout = core.records.layoutOf(leaf)
    this.optional = leaf.optional.slice(0, 32).map((source) => this.layout.learn(source))
    this.cellCount = this.layout.cells.length
    for (const component of storageOf(table).components) {
      const piece = this.layout.find(component)
      for (const cell of piece?.cells.filter(({ type }) => type !== 'handle') ?? []) {
        this.cells.push(cell)
        const [key, part] = cell.field.split('.')
        const column = (columnsOf(table, component) as Record<string, Cells & Record<string, Cells>>)[key]
        this.columns.push(part ? column[part] : column)
      }
    }
  }

  /** A kind may have met more components since this was made. */
  isFor(leaf: Leaf): boolean {
    return leaf === this.leaf && this.layout.cells.length === this.cellCount
  }

  run(view: View, time: number): number {
    const { table } = this
    this.found = 0
    reclaimStrings(table)
    this.walk(view, time)
    resizeTable(table, Math.min(this.found, table.capacity))
    return this.found
  }

  override rate(kind: Leaf): void {
    if (kind === this.leaf) super.rate(kind)
    else this.priority = 0
  }

  override wantsNatives({ kind }: GroupNode): boolean {
    return kind.leaf === this.leaf
  }

  override natives(group: GroupNode, roster: Roster, count: number): void {
    const { position, orientation, listed, located, slots, points, core } = this
    const { marks, epochs, born, spots } = roster
    const { pose, root, first } = group
    const start = core.roots.referenceTo(root, first, 0, LEAF)
    const top = this.found
    const rows = this.addRows(count)
    located[6] = pose.qx
    located[7] = pose.qy
    located[8] = pose.qz
    located[9] = pose.qw
    for (let i = 0; i < rows; i++) {
      const slot = slots[i]
      const row = top + i
      if (spots)
        turnBy(
          pose,
          spots[SPOT * slot + 4],
          spots[SPOT * slot + 5],
          spots[SPOT * slot + 6],
          spots[SPOT * slot + 7],
          located,
        )
      position.x[row] = points[3 * i]
      position.y[row] = points[3 * i + 1]
      position.z[row] = points[3 * i + 2]
      orientation.x[row] = located[6]
      orientation.y[row] = located[7]
      orientation.z[row] = located[8]
      orientation.w[row] = located[9]
      listed.reference[row] = epochs ? core.roots.referenceTo(root, first + slot, epochs[slot], LEAF) : start + slot
      listed.entity[row] = 0
      listed.status[row] = IMPLICIT
      this.writeValues(row, (born[slot] as Born).values)
    }
    for (let i = 0; i < rows; i++) {
      const member =
        marks[slots[i]] === CHANGED ? core.members.inSlot(group, roster, slots[i]) : roster.members[slots[i]]
      if (!member) continue
      if (member.entity !== 0) core.placement.locate(member, this.time, located)
      this.writeMember(top + i, member, member.entity !== 0)
    }
  }

  override member(member: Member): void {
    if (member.kind !== this.leaf || !this.shows(member) || this.addRows(1) === 0) return
    this.listed.reference[this.found - 1] = member.reference
    this.writeValues(this.found - 1, member.generated)
    this.writeMember(this.found - 1, member, true)
  }

  /** Returns how many of them the table has room for. */
  private addRows(count: number): number {
    const { table } = this
    const end = Math.min(this.found + count, table.capacity)
    const rows = Math.max(end - this.found, 0)
    if (end > table.count) resizeTable(table, end)
    this.found += count
    return rows
  }

  private writeValues(row: number, values: Values): void {
    const { cells, columns, optional } = this
    let bits = 0
    for (let i = 0; i < cells.length; i++) {
      const value = values[cells[i].index] ?? cells[i].initial
      columns[i][row] = typeof value === 'string' ? lendString(this.table, value) : value
    }
    for (let i = 0; i < optional.length; i++) if (values[optional[i].flag.index]) bits |= 1 << i
    this.listed.optional[row] = bits
  }

  /** Over a row that has its generated values. */
  private writeMember(row: number, member: Member, isLocated: boolean): void {
    const { position, orientation, listed, located, cells, columns, optional, core } = this
    const { entity, changes } = member
    listed.entity[row] = entity
    listed.status[row] = entity !== 0 ? LIVE : isBlank(member) ? IMPLICIT : FOLDED
    if (isLocated) {
      position.x[row] = located[0]
      position.y[row] = located[1]
      position.z[row] = located[2]
      orientation.x[row] = located[6]
      orientation.y[row] = located[7]
      orientation.z[row] = located[8]
      orientation.w[row] = located[9]
    }
    if (entity === 0 && !changes) return
    const terms = entity !== 0 ? core.terms.on(entity) : null
    for (let i = 0; i < cells.length; i++) {
      const { index, type, column } = cells[i]
      const isLive = terms?.has((this.layout.pieceOf[index] as Piece).term)
      const value = !isLive
        ? changes?.[index]
        : type === 'text'
          ? stringOf(core.world, column[entity] as number)
          : column[entity]
      if (value !== undefined) columns[i][row] = typeof value === 'string' ? lendString(this.table, value) : value
    }
    for (let i = 0; i < optional.length; i++) {
      const has = terms ? terms.has(optional[i].term) : changes?.[optional[i].flag.index]
      if (has !== undefined) listed.optional[row] = (listed.optional[row] & ~(1 << i)) | (Number(has) << i)
    }
  }
}
