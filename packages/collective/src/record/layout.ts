import { FarfieldError } from '@farfield/base'
import type { Fidelity } from '@farfield/memento'
import { type Attachable, type Component, type ComponentValues, columnsOf, type World } from '@farfield/soa'
import type { Terms } from '@farfield/soa/internal'
import { isCollective, type Kind } from '../definitions/collective'
import type { Keepable, Kept } from '../definitions/kept'
import type { Value } from './bytes'
import { Cell, type CellOptions, isSame } from './cell'
import { cellsOfComponent, cellsOfPlain } from './pieces'
import type { Changes } from './record'

/** Every value of one thing, by cell. Cells past its end have their initial values. */
export type Values = readonly Value[]

/** One component of a kind. */
export interface Piece {
  readonly name: string
  /** What the game defined it with. */
  readonly source: Keepable
  /** Null if it is bitecs's own. */
  readonly component: Component | null
  /** What bitecs knows it by. */
  readonly term: object
  readonly flag: Cell
  readonly cells: readonly Cell[]
  /** The component's fields, each with its cells. A vector has several. */
  readonly fields: readonly { readonly key: string; readonly cells: readonly Cell[] }[]
  /** Whether its fields stand alone in the kept values, and not under its name. */
  readonly isAlone: boolean
  /** Whether any record has said anything about it. */
  isStored: boolean
}

const isObject = (value: unknown): value is Kept => typeof value === 'object' && value !== null && !Array.isArray(value)

const fit = (cell: Cell, value: unknown): Value => cell.fit(value)

function fitInto(values: Value[], { fields }: Piece, given: ComponentValues): void {
  for (let i = 0; i < fields.length; i++) {
    const { key, cells } = fields[i]
    const encoded = given.values.get(key)
    for (let k = 0; encoded && k < cells.length; k++) {
      const cell = cells[k]
      values[cell.index] = cell.fit(cell.type === 'handle' ? -(encoded[k] as number) || cell.initial : encoded[k])
    }
  }
}

/** The cells of one kind. It starts with the declared components, and learns any others as it meets them. */
export class Layout {
  readonly cells: Cell[] = []
  readonly pieces: Piece[] = []
  readonly initial: Value[] = []
  readonly lists: readonly Cell[]
  readonly conserved: readonly Cell[]
  /** How many cells the kind declares. They have the same numbers in every process. */
  readonly declared: number
  /** Its handles and relations. */
  readonly links: Cell[] = []
  /** Those of its relations that have `autoRemoveSubject`. */
  readonly lifelines: Cell[] = []
  /** By cell. A list has none. */
  readonly pieceOf: (Piece | undefined)[] = []
  /** By definition, and by what bitecs knows it by. */
  private readonly known = new Map<object, Piece>()
  private readonly byKey = new Map<string, Cell | Piece>()
  private readonly byPath = new Map<string, Cell>()

  constructor(
    readonly kind: Kind,
    private readonly world: World,
    private readonly terms: Terms,
    private readonly checkReference: (reference: number) => void,
  ) {
    for (const source of kind.components) this.add(source, !kind.optional.includes(source), source === kind.kept)
    const component = this.pieces[0]?.isAlone ? this.pieces[0].name : kind.name
    this.lists = Object.entries(kind.lists).map(([field, fidelity]) =>
      this.addCell({ type: 'list', component, field, path: [field], initial: [], fidelity }, undefined),
    )
    this.declared = this.cells.length
    this.conserved = kind.conserve.map((path) => this.cellAt(path))
  }

  cellAt(path: string): Cell {
    return this.byPath.get(path) as Cell
  }

  find(term: object): Piece | undefined {
    return this.known.get(term)
  }

  /** As `find`, but a component that was defined again finds the piece whose columns the world gives it. */
  findComponent(component: Component): Piece | undefined {
    const piece = this.known.get(component)
    if (piece || isCollective(this.kind) || !this.hasPiece(component.name)) return piece
    return this.known.get(columnsOf(this.world, component))
  }

  private hasPiece(name: string): boolean {
    return this.pieces.some((piece) => piece.name === name)
  }

  learn(source: Keepable): Piece {
    return (
      ('term' in source ? this.known.get(source.term) : this.findComponent(source)) ?? this.add(source, false, false)
    )
  }

  /** A newborn's values. Whatever a column couldn't hold is refused. */
  generate(parts: readonly Attachable[] | undefined, kept: Kept | undefined): Values {
    if (!parts && !kept) return this.initial
    // Learning a component adds cells, so all are learnt before the values are laid out.
    for (let i = 0; parts && i < parts.length; i++) this.pieceFor(parts[i])
    const values = this.initial.slice()
    for (let i = 0; parts && i < parts.length; i++) {
      const part = parts[i]
      const piece = this.pieceFor(part)
      values[piece.flag.index] = 1
      if ('values' in part) fitInto(values, piece, part)
    }
    if (kept) this.assign(values, kept, fit)
    return values
  }

  valuesOf(generated: Values, changes: Changes | null): Value[] {
    const values = this.initial.slice()
    for (let i = 0; i < values.length; i++) values[i] = changes?.[i] ?? generated[i] ?? values[i]
    return values
  }

  changesOf(values: Values, generated: Values): Changes | null {
    let changes: (Value | undefined)[] | null = null
    for (let i = 0; i < values.length; i++) {
      if (isSame(values[i], generated[i] ?? this.initial[i])) continue
      changes ??= []
      while (changes.length < i) changes.push(undefined)
      changes.push(values[i])
      const piece = this.pieceOf[i]
      if (piece) piece.isStored = true
    }
    return changes
  }

  /** How much of a conserved quantity some values hold. */
  amountIn(values: Values, { index }: Cell): number {
    const piece = this.pieceOf[index] as Piece
    return piece.isAlone || values[piece.flag.index] ? Number(values[index]) : 0
  }

  /** A copy, as games see it. */
  toKept(values: Values): Kept {
    const kept: Kept = {}
    const { pieces, lists } = this
    for (let p = 0; p < pieces.length; p++) {
      const { name, flag, cells, isAlone } = pieces[p]
      if (!isAlone && !values[flag.index]) continue
      if (!isAlone) kept[name] = {}
      for (let c = 0; c < cells.length; c++) {
        const { index, path, initial } = cells[c]
        const value = values[index] ?? initial
        let owner = kept
        for (let i = 0; i < path.length - 1; i++) {
          owner[path[i]] ??= {}
          owner = owner[path[i]] as Kept
        }
        owner[path[path.length - 1]] = typeof value === 'object' ? [...value] : value
      }
    }
    for (let i = 0; i < lists.length; i++) kept[lists[i].field] = [...(values[lists[i].index] as number[])]
    return kept
  }

  /** Writes some kept values over `base`, and checks those that differ from it. With `isWhole`, a missing component is gone. */
  fromKept(kept: Kept, base: Values, isWhole: boolean): Value[] {
    const values = this.valuesOf(base, null)
    for (const { name, flag, cells, isAlone } of this.pieces) {
      if (isAlone || !(isWhole || Object.hasOwn(kept, name)) || Boolean(kept[name]) === Boolean(values[flag.index]))
        continue
      values[flag.index] = 0
      for (const cell of cells) values[cell.index] = cell.initial
    }
    this.assign(values, kept, (cell, value) =>
      isSame(value as Value, values[cell.index]) ? values[cell.index] : cell.check(value),
    )
    return values
  }

  /** Throws if a value that should be a reference isn't one. */
  checkLinks({ type }: Cell, value: Value): void {
    if (type !== 'reference' && type !== 'handle' && type !== 'relation') return
    for (const link of [value as number].flat())
      if (link >= 0 || (type === 'reference' && link !== -1)) this.checkReference(link)
  }

  private pieceFor(part: Attachable): Piece {
    return this.learn('values' in part ? part.component : part)
  }

  private hasCellsUnder(prefix: string): boolean {
    return this.cells.some(({ name }) => name.startsWith(prefix))
  }

  private assign(values: Value[], kept: Kept, read: (cell: Cell, value: unknown) => Value, prefix = ''): void {
    for (const key in kept) {
      const given = kept[key]
      const known = prefix ? this.byPath.get(prefix + key) : this.byKey.get(key)
      if (known instanceof Cell) {
        if (given !== undefined) values[known.index] = read(known, given)
      } else if (known) {
        if (given) values[known.flag.index] = 1
        if (isObject(given)) this.assign(values, given, read, `${key}.`)
      } else if (isObject(given) && this.hasCellsUnder(`${prefix + key}.`))
        this.assign(values, given, read, `${prefix + key}.`)
      else {
        const names = [
          ...this.pieces.filter(({ cells }) => cells.length === 0).map(({ name }) => name),
          ...this.byPath.keys(),
        ]
        throw new FarfieldError(
          `A ${this.kind.name} keeps no "${prefix + key}". It keeps: ${names.join(', ') || 'nothing'}.`,
        )
      }
    }
  }

  private add(source: Keepable, isBornWith: boolean, isAlone: boolean): Piece {
    const { name } = source
    if (this.hasPiece(name) || (!isAlone && this.byKey.has(name)))
      throw new FarfieldError(`A ${this.kind.name} has two things named ${name}, so a save could not tell them apart.`)
    const world = isCollective(this.kind) ? null : this.world
    const component = 'term' in source ? null : source
    const found =
      'term' in source ? cellsOfPlain(source, this.terms.isRelation(source.term)) : cellsOfComponent(source, world)
    const term = 'term' in source ? source.term : world ? columnsOf(world, source) : source
    const flag = new Cell(this.cells.length, {
      type: 'flag',
      component: name,
      field: '',
      path: [name],
      initial: Number(isBornWith),
    })
    const cells: Cell[] = []
    const fields: { key: string; cells: Cell[] }[] = []
    const piece: Piece = { name, source, component, term, flag, cells, fields, isAlone, isStored: false }
    this.register(flag, piece)
    for (const { keys, ...rest } of found) {
      const path = isAlone ? keys : [name, ...keys]
      const fidelity: Fidelity | undefined = this.kind.memento[isAlone ? keys[0] : `${name}.${keys[0]}`]
      const cell = this.addCell({ ...rest, component: name, field: keys.join('.'), path, fidelity }, piece)
      cells.push(cell)
      if (cell.type === 'relation' && this.terms.removesSubjects(term)) this.lifelines.push(cell)
      if (fields.at(-1)?.key !== keys[0]) fields.push({ key: keys[0], cells: [] })
      fields[fields.length - 1].cells.push(cell)
    }
    if (!isAlone) this.byKey.set(name, piece)
    this.pieces.push(piece)
    for (const key of [term, component ?? term]) this.known.set(key, piece)
    return piece
  }

  private addCell(options: CellOptions, piece: Piece | undefined): Cell {
    const cell = new Cell(this.cells.length, options)
    this.register(cell, piece)
    this.byPath.set(cell.name, cell)
    if (cell.path.length === 1) this.byKey.set(cell.name, cell)
    if (cell.type === 'handle' || cell.type === 'relation') this.links.push(cell)
    return cell
  }

  private register(cell: Cell, piece: Piece | undefined): void {
    this.cells.push(cell)
    this.initial.push(cell.initial)
    this.pieceOf.push(piece)
  }
}
