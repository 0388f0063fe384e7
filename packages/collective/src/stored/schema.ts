// How a kind's cells were laid out when they were saved, and how to read them as they are now.
import { FarfieldError, type SavedData, type SavedValue } from '@farfield/base'
import { drawOf, nameOf, type Origin } from '../address/root'
import type { Roots } from '../address/roots'
import { isCollective } from '../definitions/collective'
import type { Keepable } from '../definitions/kept'
import type { Grid, Value } from '../record/bytes'
import { type Cell, NO_LINK } from '../record/cell'
import type { Layout, Piece } from '../record/layout'
import type { Changes, Packing } from '../record/record'
import type { GameUpgrade } from './migration'

/** A cell as a save describes it. */
export interface SavedCell extends Packing {
  readonly component: string
  readonly field: string
  readonly type: string
  readonly options: readonly string[] | undefined
  /** All that the save says of it, as text. Version 1 has none, so its values are always converted. */
  readonly signature?: string
}

export interface SavedLayout {
  /** The component whose fields stood alone in the kept values. */
  readonly alone: string | null
  /** The components that it was born with, and those that it was declared with or that any record mentions. */
  readonly born: readonly string[]
  readonly used: readonly string[]
  readonly cells: readonly SavedCell[]
}

const describe = ({ component, field, type, column, fidelity, options }: Cell): SavedData => [
  component,
  field,
  type,
  ArrayBuffer.isView(column) ? column.constructor.name : null,
  fidelity ? JSON.parse(JSON.stringify(fidelity)) : null,
  options ? [...options] : null,
]

const isUsed = ({ kind }: Layout, piece: Piece): boolean => piece.isStored || kind.components.includes(piece.source)

export function saveLayout(layout: Layout): Record<string, SavedData> {
  const { pieces, cells } = layout
  const namesOf = (test: (piece: Piece) => boolean): string[] => pieces.filter(test).map(({ name }) => name)
  return {
    alone: namesOf(({ isAlone }) => isAlone)[0] ?? null,
    born: namesOf(({ flag }) => flag.initial === 1),
    used: namesOf((piece) => isUsed(layout, piece)),
    cells: cells.map(describe),
  }
}

export const textsOf = (saved: SavedValue): string[] => saved.list().map((item) => item.text())

export function readLayout(saved: SavedValue): SavedLayout {
  const cells = saved
    .get('cells')
    .list()
    .map((cell): SavedCell => {
      const [component, field, type, column, fidelity, options] = cell.list(6)
      const isRounded = fidelity.value !== null && fidelity.has('tolerance') && fidelity.get('tolerance').number(0) > 0
      const read = (key: keyof Grid): number => fidelity.get(key).number()
      return {
        component: component.text(),
        field: field.text(),
        type: type.text(),
        grid: isRounded ? { min: read('min'), max: read('max'), spacing: read('spacing') } : undefined,
        isNarrow: column.value === 'Float32Array',
        options: options.value === null ? undefined : textsOf(options),
        signature: JSON.stringify(cell.value),
      }
    })
  const alone = saved.get('alone').value === null ? null : saved.get('alone').text()
  return {
    alone,
    born: textsOf(saved.get('born')),
    used: textsOf(saved.get('used')),
    cells,
  }
}

export const isLinkType = (type: string): boolean => type === 'reference' || type === 'handle' || type === 'relation'

/** As `fit`, except that a column may hold a NaN that the game wrote. */
export const fitStored = (cell: Cell, value: unknown): Value =>
  cell.type === 'number' && !cell.range && Number.isNaN(value) ? Number.NaN : cell.fit(value)

/** What reading a save or a page needs of the game. */
export interface Reading {
  /** Under the table of references that the records are read into. */
  readonly roots: Roots
  readonly upgrade: GameUpgrade
  findComponent(name: string): Keepable | undefined
}

/** Turns one kind's saved changes into changes of its present layout. */
export class Schema {
  readonly cells: readonly SavedCell[]
  /** Whether the saved changes can be used as they are. */
  readonly isCurrent: boolean
  /** By saved component: where its values go now. A kind's own lists have no piece. */
  private readonly targets = new Map<string, Piece | null | undefined>()
  /** By saved cell: the cell that takes its values as they are, since nothing about it has changed but its number. */
  private readonly twins: (Cell | undefined)[]
  private isChecked = false

  constructor(
    private readonly layout: Layout,
    private readonly saved: SavedLayout,
    private readonly reading: Reading,
  ) {
    const { upgrade } = reading
    this.cells = saved.cells
    const components = [...new Set(saved.cells.map(({ component }) => component))]
    for (const component of components) this.targets.set(component, this.targetOf(component))
    const bySignature = new Map(layout.cells.map((cell) => [JSON.stringify(describe(cell)), cell]))
    this.twins = saved.cells.map(({ component, signature = '' }) =>
      upgrade.affects(component) || upgrade.nameOf(component) !== component ? undefined : bySignature.get(signature),
    )
    this.isCurrent =
      this.twins.every((twin, i) => twin?.index === i) && saved.born.every((name) => !this.isNoLongerBorn(name))
    for (const piece of layout.pieces)
      piece.isStored ||=
        this.isCurrent && saved.used.includes(piece.name) && !layout.kind.components.includes(piece.source)
  }

  /** Runs the game's migrations, drops what is no longer kept, and checks that the rest can be. */
  convert(changes: Changes | null, origin: Origin): Changes | null {
    const { layout, saved, reading } = this
    if (this.isCurrent) return changes
    this.checkLosses()
    const converted: (Value | undefined)[] = []
    for (const [component, piece] of this.targets) {
      const values: Record<string, unknown> = {}
      let flag: Value | undefined
      let isChanged = false
      saved.cells.forEach((cell, i) => {
        const value = cell.component === component ? changes?.[i] : undefined
        if (value === undefined) return
        const twin = this.twins[i]
        isChanged = true
        if (cell.type === 'flag') flag = value
        else if (twin) converted[twin.index] = value
        else values[cell.field] = this.toText(cell, value)
      })
      const isThere = flag === undefined ? isChanged || saved.born.includes(component) : flag === 1
      if (isThere && reading.upgrade.affects(component)) reading.upgrade.apply(component, values, drawOf(origin).seed)
      isChanged ||= Object.keys(values).length > 0
      if (piece && (flag !== undefined || (isChanged && this.isNoLongerBorn(component))))
        converted[piece.flag.index] = Number(isThere)
      for (const [field, value] of Object.entries(values)) {
        const isList = piece === null || component === saved.alone
        const cell = [...(piece?.cells ?? []), ...(isList ? layout.lists : [])].find((each) => each.field === field)
        if (cell && value !== undefined) converted[cell.index] = this.fromText(cell, value, origin)
      }
      if (piece && [piece.flag, ...piece.cells].some(({ index }) => converted[index] !== undefined))
        piece.isStored = true
    }
    return converted.length > 0 ? Array.from(converted) : null
  }

  /** Whether a component has gone from `kept` to `optional`. Those who had changed it keep it. */
  private isNoLongerBorn(component: string): boolean {
    return this.saved.born.includes(component) && this.targets.get(component)?.flag.initial === 0
  }

  private targetOf(component: string): Piece | null | undefined {
    const { layout, saved, reading } = this
    if (!saved.cells.some((cell) => cell.component === component && cell.type === 'flag')) return null
    const name = reading.upgrade.nameOf(component)
    const known = layout.pieces.find((piece) => piece.name === name)
    if (known || name === '') return known
    // Fields that stand alone go by their own names, whatever their component is called.
    if (component === saved.alone && layout.pieces[0]?.isAlone) return layout.pieces[0]
    const source = isCollective(layout.kind) ? undefined : reading.findComponent(name)
    return source && layout.learn(source)
  }

  /** Only once a record needs converting, since a save that has none of this kind loses nothing. */
  private checkLosses(): void {
    const { layout, saved, targets } = this
    const { upgrade } = this.reading
    if (this.isChecked) return
    this.isChecked = true
    const taken = [...targets.values()]
    upgrade.drop(
      saved.used.filter((name) => targets.get(name) === undefined),
      layout.pieces
        .filter((piece) => layout.kind.components.includes(piece.source) && !taken.includes(piece))
        .map(({ name }) => name),
    )
    for (const [component, piece] of targets) {
      if (piece === undefined || (piece && !saved.used.includes(component))) continue
      const old = saved.cells.filter((cell) => cell.component === component && cell.type !== 'flag')
      const fields = old.flatMap(({ field }) => upgrade.fieldOf(component, field) ?? [])
      const own = piece ? [...piece.cells, ...(piece.isAlone ? layout.lists : [])] : layout.lists
      const isKept = (field: string): boolean => [...own, ...layout.lists].some((cell) => cell.field === field)
      const title = (field: string): string => `${piece?.name ?? component}.${field}`
      upgrade.drop(
        fields.filter((field) => !isKept(field)).map(title),
        own.filter(({ field }) => !fields.includes(field)).map(({ field }) => title(field)),
      )
    }
  }

  /** Migrations see enums and addresses as text. */
  private toText({ type, options }: SavedCell, value: Value): unknown {
    const textOf = (link: number) =>
      link >= 0 ? nameOf(this.reading.roots.decode(link)) : link === NO_LINK ? '' : link
    if (!isLinkType(type) || typeof value === 'string') return options?.[value as number] ?? value
    return typeof value === 'object' ? value.map(textOf) : textOf(value as number)
  }

  private fromText(cell: Cell, value: unknown, origin: Origin): Value {
    const { roots } = this.reading
    function linkOf(text: unknown): unknown {
      if (typeof text === 'string') return text === '' ? NO_LINK : roots.referenceAt(roots.originAt(text))
      if (cell.type !== 'reference' && (text as number) < 0) return text
      throw new FarfieldError(`The kept field "${cell.name}" must be text that is an address, but is ${text}.`)
    }
    try {
      if (isLinkType(cell.type)) return cell.fit(Array.isArray(value) ? value.map(linkOf) : linkOf(value))
      if (cell.options && !cell.options.includes(value as string))
        throw new FarfieldError(
          `${cell.component}.${cell.field} is ${JSON.stringify(value)}, which is not one of its options.`,
        )
      if (Number.isNaN(value) && !cell.fidelity) return fitStored(cell, value)
      return cell.check(cell.options ? cell.options.indexOf(value as string) : value)
    } catch (error) {
      if (!(error instanceof FarfieldError)) throw error
      throw new FarfieldError(
        `A saved ${this.layout.kind.name} at ${nameOf(origin)} no longer fits. ${error.message} Convert it in a migration.`,
      )
    }
  }
}
