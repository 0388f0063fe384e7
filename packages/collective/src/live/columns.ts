// Moves a leaf's kept values between its record and its entity.
import { FarfieldError } from '@farfield/base'
import {
  type Attachable,
  attach,
  Clock,
  type Component,
  columnsOf,
  detach,
  LogicLevel,
  lendString,
  Orientation,
  Position,
  PreviousPosition,
  storageOf,
  stringOf,
  Velocity,
  type World,
} from '@farfield/soa'
import type { Terms } from '@farfield/soa/internal'
import { nameOf } from '../address/root'
import type { Leaf } from '../definitions/leaf'
import type { Problems } from '../definitions/problems'
import type { Members } from '../membership/members'
import { type Member, valuesOf } from '../membership/things'
import { Deviation } from '../motion/placement'
import type { Value } from '../record/bytes'
import { type Cell, isSame } from '../record/cell'
import type { Layout, Piece, Values } from '../record/layout'
import type { Ledger } from '../record/ledger'
import { cannotKeep } from '../record/pieces'
import type { Links } from './links'

/** Every live leaf has these. They say where it is, which its motion keeps. */
export const STANDARD: readonly Component[] = [Position, Velocity, Orientation, Clock, LogicLevel, Deviation]

/** The start of the name of a bitecs component that the game has not named. */
export const UNNAMED = 'an unnamed bitecs component'

export const componentOf = (part: Attachable): Component => ('values' in part ? part.component : part)

const isLink = ({ type }: Cell): boolean => type === 'handle' || type === 'relation'

const lastKept = ({ changes, generated }: Member, { index, initial }: Cell): Value =>
  changes?.[index] ?? generated[index] ?? initial

export class Columns {
  /** By kind: what is never kept, as bitecs keys it. */
  private readonly passing = new Map<Leaf, Set<object>>()
  private readonly unnamed = new Map<object, string>()
  private readonly refused = new Set<object>()
  private componentsSeen = 0

  constructor(
    private readonly world: World,
    private readonly terms: Terms,
    private readonly members: Members,
    private readonly links: Links,
    private readonly ledger: Ledger,
    private readonly problems: Problems,
    /** The bitecs components that the game has named, by what bitecs knows them by. */
    private readonly nameOfTerm: (term: object) => string | undefined,
  ) {}

  /** What to spawn a leaf with. `fill` does the rest. */
  partsOf({ layout, kind }: Member, values: Values): Attachable[] {
    const parts: Attachable[] = [...STANDARD]
    for (const { component, flag } of layout.pieces) if (component && values[flag.index]) parts.push(component)
    parts.push(...kind.transient)
    return parts
  }

  /** Writes a leaf's values to its entity. */
  fill(member: Member, values: Values): void {
    for (const piece of member.layout.pieces) if (values[piece.flag.index]) this.fillPiece(member, piece, values)
  }

  /** Notes what listeners have given a leaf that has just unfolded with these values. */
  noteAfresh(member: Member, values: Values, expected: number): void {
    const terms = this.terms.on(member.entity)
    if (terms.size <= expected) return
    const passing = this.passingOf(member.kind)
    for (const key of terms) {
      const relation = this.terms.relationOf(key)
      const term = relation ?? key
      const piece = member.layout.find(term)
      if (relation === null || passing.has(term) || (piece && values[piece.flag.index])) continue
      member.afresh ??= new Set()
      member.afresh.add(term)
    }
  }

  /** A leaf's values as they are now: those of its entity, if it has one. */
  read(member: Member): Value[] {
    const { entity, layout, afresh } = member
    if (entity === 0) return valuesOf(member)
    const terms = this.terms.on(entity)
    this.learnFrom(member, terms)
    const values = valuesOf(member)
    for (const { term, flag, cells, isAlone } of layout.pieces) {
      if (afresh?.has(term)) continue
      if (cells[0]?.type === 'relation') {
        const targets = this.links.read(member, cells[0]) as number[]
        if (targets.length > 0) values[flag.index] = 1
        values[cells[0].index] = targets
        continue
      }
      const had = values[flag.index]
      const has = terms.has(term)
      values[flag.index] = Number(has)
      for (let i = 0; i < cells.length && (has || (had && !isAlone)); i++)
        values[cells[i].index] = has ? this.readCell(member, cells[i]) : cells[i].initial
    }
    return values
  }

  /** Makes what the game has written to a live leaf part of its record, rounded as its kind allows. */
  keep(member: Member): void {
    const { layout, generated } = member
    const values = this.read(member)
    const stored = valuesOf(member)
    let isChanged = false
    for (let i = 0; i < values.length; i++) {
      if (isSame(values[i], stored[i])) continue
      const cell = layout.cells[i]
      try {
        values[i] = cell.settle(values[i], generated[i] ?? cell.initial)
        layout.checkLinks(cell, values[i])
      } catch (error) {
        // Refusing to fold would break the budget for good.
        this.problems.report(`So ${nameOf(member)} folded with the value that it last kept.`, error)
        values[i] = stored[i]
      }
      isChanged ||= !isSame(values[i], stored[i])
    }
    if (!isChanged) return
    this.ledger.enter('writes', layout, stored, values)
    this.store(member, values)
  }

  /** Changes the cells in which `after` differs from `before`, which is what `read` gave. It rounds nothing. */
  change(member: Member, before: Values, after: Values): void {
    const { layout, entity } = member
    const stored = valuesOf(member)
    const [written, next] = [stored.slice(), stored.slice()]
    const differs = (i: number): boolean => !isSame(before[i], after[i])
    let isChanged = false
    for (let i = 0; i < after.length; i++) {
      const flag = layout.pieceOf[i]?.flag.index ?? i
      // Whatever a change overwrites or builds on must be in the ledger first.
      if (
        !differs(i) &&
        !differs(flag) &&
        !(i === flag && layout.pieceOf[i]?.cells.some(({ index }) => differs(index)))
      )
        continue
      written[i] = before[i]
      next[i] = after[i]
      isChanged = true
    }
    if (!isChanged) return
    if (!member.isUnborn) {
      this.ledger.enter('writes', layout, stored, written)
      this.ledger.enter('effects', layout, written, next)
    }
    this.store(member, next)
    for (const piece of entity === 0 ? [] : layout.pieces) {
      const { flag, cells, component, term } = piece
      if (member.entity !== entity || !(differs(flag.index) || cells.some(({ index }) => differs(index)))) continue
      member.afresh?.delete(term)
      if (!differs(flag.index) || cells[0]?.type === 'relation') {
        for (const cell of cells) if (differs(cell.index)) this.writeCell(member, cell, after[cell.index])
      } else if (after[flag.index]) this.fillPiece(member, piece, after, true)
      else if (component) detach(this.world, entity, component)
      else this.terms.remove(entity, term)
    }
  }

  /** Keeps what the game has done to a live leaf's links, and points them at whichever targets are live now. */
  relink(member: Member): void {
    const { layout, entity } = member
    for (const cell of layout.links) {
      const { term, flag } = layout.pieceOf[cell.index] as Piece
      if (member.afresh?.has(term) || (cell.type === 'handle' && !this.terms.on(entity).has(term))) continue
      const value = this.links.read(member, cell)
      if (!isSame(value, lastKept(member, cell))) {
        const values = valuesOf(member)
        values[cell.index] = value
        values[flag.index] = 1
        this.ledger.enter('writes', layout, valuesOf(member), values)
        this.store(member, values)
      }
      this.links.write(member, cell)
    }
  }

  /** Points a link at its stored targets, whatever the entity says. */
  pointLink(member: Member, cell: Cell): void {
    const { term, flag } = member.layout.pieceOf[cell.index] as Piece
    if (!member.afresh?.has(term) && valuesOf(member)[flag.index]) this.links.write(member, cell)
  }

  /** Learns whatever a live leaf has that its kind has not met. */
  learnFrom(member: Member, terms = this.terms.on(member.entity)): void {
    const { layout, afresh } = member
    const passing = this.passingOf(member.kind)
    for (const key of terms) {
      if (passing.has(key) || layout.find(key)) continue
      const relation = this.terms.relationOf(key)
      const term = relation ?? key
      if (relation === null || layout.find(term) || afresh?.has(term) || this.refused.has(term)) continue
      const component = this.terms.componentOf(term)
      try {
        if (component === PreviousPosition) passing.add(term)
        else layout.learn(component ?? { name: this.nameOfTerm(term) ?? this.nameUnnamed(term), term })
      } catch (error) {
        this.refused.add(term)
        this.problems.report(`It was found on ${nameOf(member)}.`, error)
      }
    }
  }

  /** A handle must be read before its target folds, so kinds learn of the components that hold any in advance. */
  learnHandles(layouts: readonly Layout[]): void {
    if (this.terms.componentCount === this.componentsSeen) return
    this.componentsSeen = this.terms.componentCount
    for (const component of storageOf(this.world).components) {
      if (!Object.values(component.fields).some(({ holdsHandles }) => holdsHandles)) continue
      for (const layout of layouts)
        if (!this.passingOf(layout.kind as Leaf).has(columnsOf(this.world, component))) layout.learn(component)
    }
  }

  /** Whether a live leaf's population keeps one of its components, so that the world's save needn't. */
  isKept({ kind, afresh }: Member, component: Component): boolean {
    const term = columnsOf(this.world, component)
    return component !== PreviousPosition && !this.passingOf(kind).has(term) && !afresh?.has(term)
  }

  private store(member: Member, values: Values): void {
    member.changes = member.layout.changesOf(values, member.generated)
    if (member.changes || member.isTouched) this.members.touch(member)
    else this.members.save(member)
  }

  fillPiece(member: Member, { component, term, cells }: Piece, values: Values, isNew = false): void {
    const write = (): void => {
      for (let i = 0; i < cells.length; i++) this.writeCell(member, cells[i], values[cells[i].index])
    }
    if (component && isNew) attach(this.world, member.entity, component, write)
    else {
      if (!component && cells[0]?.type !== 'relation') this.terms.add(member.entity, term)
      write()
    }
  }

  private writeCell(member: Member, cell: Cell, value: Value): void {
    if (isLink(cell)) this.links.write(member, cell)
    else if (cell.type !== 'loose' && cell.column[member.entity] === undefined) this.reportShort(member, cell)
    else cell.column[member.entity] = cell.type === 'text' ? lendString(this.world, value as string) : value
  }

  private readCell(member: Member, cell: Cell): Value {
    const value = cell.column[member.entity]
    if (value === undefined && cell.type !== 'loose') {
      this.reportShort(member, cell)
      return lastKept(member, cell)
    }
    if (cell.type === 'number') return value as number
    if (cell.type === 'handle') return this.links.read(member, cell)
    try {
      if (cell.type === 'text') return stringOf(this.world, value as number)
      if (typeof value !== 'object' && typeof value !== 'function' && typeof value !== 'symbol')
        return value ?? cell.initial
      throw cannotKeep(`The column ${cell.name}`, 'it holds objects')
    } catch (error) {
      this.problems.reportOnce(cell.name, `It was found on ${nameOf(member)}.`, error)
      return lastKept(member, cell)
    }
  }

  /** A typed array ignores a write past its end, so one of the game's own would lose the value without a word. */
  private reportShort(member: Member, { name }: Cell): void {
    const problem = `The column ${name} is too short for entity ${member.entity}. Make it longer than the world's capacity.`
    this.problems.reportOnce(`${name} length`, `It was found on ${nameOf(member)}.`, new FarfieldError(problem))
  }

  private nameUnnamed(term: object): string {
    const keys = Object.keys(Array.isArray(term) || ArrayBuffer.isView(term) ? {} : term).slice(0, 4)
    if (!this.unnamed.has(term)) this.unnamed.set(term, `${UNNAMED} ${this.unnamed.size + 1} { ${keys.join(', ')} }`)
    return this.unnamed.get(term) as string
  }

  private passingOf(kind: Leaf): Set<object> {
    let passing = this.passing.get(kind)
    if (!passing) {
      passing = new Set([...STANDARD, ...kind.transient.map(componentOf)].map((each) => columnsOf(this.world, each)))
      this.passing.set(kind, passing)
    }
    return passing
  }
}
