import { type Hider, touchesFrustum, type View } from '@farfield/base'
import { ScratchSphere } from '@farfield/base/internal'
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
import type { Sphere } from '../definitions/pose'
import { type Born, CHANGED, type GroupNode, type Member, type Roster } from '../membership/things'
import { PLACE } from '../motion/course'
import { SPOT, turnBy } from '../motion/poses'
import type { Cell, Cells } from '../record/cell'
import type { Layout, Piece, Values } from '../record/layout'
import { isBlank } from '../record/record'
import { faceOf, type Group } from './group'
import { ViewWalker } from './view-walker'

/** Says which leaf a row of a listing shows. A table for `population.list` needs this component. */
export const Listed = defineComponent('Listed', {
  reference: field.reference(),
  /** 0 unless it is live. */
  entity: field.u32(),
  status: field.enum(['implicit', 'live', 'folded']),
  /** Bit n is set if it has the nth of its kind's optional components. */
  optional: field.u32(),
  /** The collective in which it has a place, or −1 if it moves on its own. */
  group: field.reference(),
})

/** Asked about each collective whose members would be listed, with a sphere around them. False leaves them out. */
export type Opens = (group: Group, sphere: Readonly<Sphere>) => boolean

const { implicit: IMPLICIT, live: LIVE, folded: FOLDED } = Listed.fields.status.codes

/** After a slot's status, in a roster's `listed`. */
const [OPTIONAL, VALUES] = [1, 2]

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
  private readonly isAllNumbers: boolean
  private readonly sphere = new ScratchSphere()
  private opener: Opens | undefined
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
      const piece = this.layout.findComponent(component)
      for (const cell of piece?.cells.filter(({ type }) => type !== 'handle') ?? []) {
        this.cells.push(cell)
        const [key, part] = cell.field.split('.')
        const column = (columnsOf(table, component) as Record<string, Cells & Record<string, Cells>>)[key]
        this.columns.push(part ? column[part] : column)
      }
    }
    this.isAllNumbers = this.cells.every(({ type }) => type === 'number' || type === 'reference')
  }

  /** A kind may have met more components since this was made. */
  isFor(leaf: Leaf): boolean {
    return leaf === this.leaf && this.layout.cells.length === this.cellCount
  }

  run(view: View, time: number, opens?: Opens, hider?: Hider): number {
    const { table } = this
    this.opener = opens
    this.hider = hider
    this.found = 0
    reclaimStrings(table)
    this.look(view, time)
    resizeTable(table, Math.min(this.found, table.capacity))
    return this.found
  }

  override rate(kind: Leaf): void {
    if (kind === this.leaf) super.rate(kind)
    else this.walk.priority = 0
  }

  override takesAll(): boolean {
    const { view } = this
    return (
      !this.hider &&
      touchesFrustum(this.planes, this.walk.x - view.x, this.walk.y - view.y, this.walk.z - view.z, -this.walk.radius)
    )
  }

  override enter(node: GroupNode): boolean {
    const { opener, core, sphere, walk } = this
    if (!opener || !node.holdsLeaves || node.kind.leaf !== this.leaf) return true
    core.bounds.write(node, walk.time, sphere)
    return opener(faceOf(core, node, walk.time, true), sphere)
  }

  override wantsNatives({ kind }: GroupNode): boolean {
    return kind.leaf === this.leaf
  }

  override natives(group: GroupNode, roster: Roster, count: number): void {
    const { position, orientation, listed, located, core } = this
    const { slots, points } = this.walk
    const { epochs, spots } = roster
    const { pose, root, first } = group
    const start = core.roots.referenceTo(root, first, 0, LEAF)
    const isTurned = pose.qw !== 1
    const top = this.found
    const rows = this.addRows(this.hider ? this.dropHidden(this.hider, count) : count)
    located[6] = pose.qx
    located[7] = pose.qy
    located[8] = pose.qz
    located[9] = pose.qw
    for (let i = 0; i < rows; i++) {
      const slot = slots[i]
      const row = top + i
      if (spots) {
        located[6] = spots[SPOT * slot + 4]
        located[7] = spots[SPOT * slot + 5]
        located[8] = spots[SPOT * slot + 6]
        located[9] = spots[SPOT * slot + 7]
        if (isTurned) turnBy(pose, located)
      }
      position.x[row] = points[3 * i]
      position.y[row] = points[3 * i + 1]
      position.z[row] = points[3 * i + 2]
      orientation.x[row] = located[6]
      orientation.y[row] = located[7]
      orientation.z[row] = located[8]
      orientation.w[row] = located[9]
      listed.reference[row] = epochs ? core.roots.referenceTo(root, first + slot, epochs[slot], LEAF) : start + slot
      listed.group[row] = group.reference
    }
    this.writeSlots(group, roster, top, rows)
  }

  /** Moves the offered leaves that may show to the front, and returns how many they are. */
  private dropHidden(hider: Hider, count: number): number {
    const { slots, points } = this.walk
    const reach = this.leaf.radius + this.leaf.stray
    let kept = 0
    for (let i = 0; i < count; i++) {
      if (hider.hidesSphere(points[3 * i], points[3 * i + 1], points[3 * i + 2], reach)) continue
      for (let axis = 0; axis < 3; axis++) points[3 * kept + axis] = points[3 * i + axis]
      slots[kept++] = slots[i]
    }
    return kept
  }

  /** The values of leaves that aren't live are read once, into an array that is quick to copy from. */
  private writeSlots(group: GroupNode, roster: Roster, top: number, rows: number): void {
    const { listed, cells, columns, core } = this
    const { slots } = this.walk
    const width = VALUES + this.cellCount
    if (roster.listed?.width !== width)
      roster.listed = { width, numbers: new Float64Array(width * group.size).fill(Number.NaN) }
    const { numbers } = roster.listed
    for (let i = 0; i < rows; i++)
      if (Number.isNaN(numbers[width * slots[i]])) this.readSlot(group, roster, slots[i], numbers)
    for (let k = 0; k < cells.length && this.isAllNumbers; k++) {
      const column = columns[k]
      const at = VALUES + cells[k].index
      for (let i = 0; i < rows; i++) column[top + i] = numbers[width * slots[i] + at]
    }
    for (let i = 0; i < rows; i++) {
      const slot = slots[i]
      const status = numbers[width * slot]
      listed.entity[top + i] = 0
      listed.status[top + i] = status
      listed.optional[top + i] = numbers[width * slot + OPTIONAL]
      if (status !== LIVE && this.isAllNumbers) continue
      const member = status === IMPLICIT ? null : core.members.inSlot(group, roster, slot)
      this.writeValues(top + i, (roster.born[slot] as Born).values)
      if (member?.entity) core.placement.locate(member, this.walk.time, this.located)
      if (member) this.writeMember(top + i, member, member.entity !== 0)
      // It may have folded by next time.
      if (status === LIVE) roster.unlist(slot)
    }
  }

  private readSlot(group: GroupNode, roster: Roster, slot: number, numbers: Float64Array): void {
    const member = roster.marks[slot] === CHANGED ? this.core.members.inSlot(group, roster, slot) : roster.members[slot]
    const { initial } = this.layout
    const { values } = roster.born[slot] as Born
    const at = slot * (VALUES + this.cellCount)
    numbers[at] = member?.entity ? LIVE : member && !isBlank(member) ? FOLDED : IMPLICIT
    if (member?.entity) return
    for (let i = 0; i < initial.length; i++) {
      const value = member?.changes?.[i] ?? values[i] ?? initial[i]
      numbers[at + VALUES + i] = typeof value === 'number' ? value : 0
    }
    numbers[at + OPTIONAL] = this.optional.reduce(
      (bits, { flag }, i) => bits | (numbers[at + VALUES + flag.index] << i),
      0,
    )
  }

  override member(member: Member): void {
    if (member.kind !== this.leaf || !this.shows(member) || this.addRows(1) === 0) return
    const { group, course } = member
    this.listed.reference[this.found - 1] = member.reference
    this.listed.group[this.found - 1] = group && (!course || course[0] === PLACE) ? group.reference : -1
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
