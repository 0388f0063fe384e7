// Finds when two collectives come within range, and when they part. Both follow from their two legs alone, so the times
// are the same whatever the step, and a time that was queued is checked by working it out again.
import type { Point } from '@farfield/base'
import type { Reference } from '@farfield/collective'
import TinyQueue from 'tinyqueue'
import type { EncounterRule } from '../definitions/rules'
import type { Form, Row, Sheet } from '../sheets/sheet'
import type { Sheets } from '../sheets/sheets'
import { LEG } from '../sheets/tracks'
import { Approach } from './approach'

/** They part a hair farther off than they meet, so that rounding can't make a pair that halts on the edge meet twice. */
const PARTING = 1 + 1e-6
/** A pair that is farther apart than this can't be in contact, so it needn't be looked up. */
const SURELY_APART = 1.001

const NEVER = Number.POSITIVE_INFINITY

/** Two collectives that are within an encounter's range. */
export interface Contact {
  /** The encounter's place among the rules. */
  readonly rule: number
  readonly a: Reference
  readonly b: Reference
  readonly rows: readonly [Row, Row]
  readonly since: number
  /** Whether an encounter is going on between them, its state, and how many rounds it has had. */
  isEngaged: boolean
  state: unknown
  rounds: number
}

/** A meeting or a parting, or else a round of an encounter. */
export interface Appointment {
  readonly time: number
  readonly isRound: boolean
  readonly rule: number
  readonly a: Reference
  readonly b: Reference
}

const inOrder = (x: Appointment, y: Appointment): number =>
  x.time - y.time || Number(x.isRound) - Number(y.isRound) || x.rule - y.rule || x.a - y.a || x.b - y.b

interface Prospect {
  readonly rule: number
  readonly other: Form
  /** Whether the one that is swept is the encounter's first side. */
  readonly isFirst: boolean
}

export class Contacts {
  readonly byGroup = new Map<Reference, Contact[]>()
  appointments = new TinyQueue<Appointment>([], inOrder)
  /** By kind. */
  private readonly prospects: Prospect[][]
  private readonly own = new Float64Array(LEG)
  private readonly first = new Float64Array(LEG)
  private readonly approach = new Approach()
  private readonly other = new Float64Array(LEG)

  constructor(
    private readonly sheets: Sheets,
    readonly rules: readonly EncounterRule[],
  ) {
    this.prospects = sheets.forms.map(({ kind }) =>
      rules.flatMap(({ kinds: [a, b] }, rule) =>
        a === kind || b === kind ? [{ rule, other: sheets.formOf(a === kind ? b : a), isFirst: a === kind }] : [],
      ),
    )
  }

  get next(): number {
    return this.appointments.length > 0 ? this.appointments.data[0].time : NEVER
  }

  /** In an order that doesn't depend on when they were added. */
  listOf(groups: Iterable<Reference> = this.byGroup.keys()): Contact[] {
    const all = new Set([...groups].flatMap((group) => this.byGroup.get(group) ?? []))
    return [...all].sort((x, y) => x.since - y.since || x.rule - y.rule || x.a - y.a || x.b - y.b)
  }

  between(rule: number, a: Reference, b: Reference): Contact | undefined {
    const [first, second] = [this.byGroup.get(a), this.byGroup.get(b)]
    if (!first || !second) return undefined
    for (const contact of first.length < second.length ? first : second)
      if (contact.rule === rule && contact.a === a && contact.b === b) return contact
    return undefined
  }

  add(contact: Contact): void {
    for (const group of [contact.a, contact.b])
      if (!this.byGroup.get(group)?.push(contact)) this.byGroup.set(group, [contact])
  }

  delete(contact: Contact): void {
    for (const group of [contact.a, contact.b]) {
      const contacts = this.byGroup.get(group) as Contact[]
      if (contacts.length === 1) this.byGroup.delete(group)
      else contacts.splice(contacts.indexOf(contact), 1)
    }
  }

  clear(): void {
    this.byGroup.clear()
    this.appointments = new TinyQueue([], inOrder)
  }

  /** Queues the next crossing of each pair that a party makes, as far as both of their stretches go. */
  sweep(sheet: Sheet, row: number, time: number, from: Point, to: Point): void {
    const prospects = this.prospects[sheet.form.number]
    sheet.tracks.writeLine(row, this.own)
    for (let i = 0; i < prospects.length; i++) {
      const { rule, other, isFirst } = prospects[i]
      const { within } = this.rules[rule]
      const reach = within * SURELY_APART
      for (let k = 0; k < other.sheets.length; k++) {
        const theirs = other.sheets[k]
        const grid = this.sheets.gridOf(theirs)
        const count = grid.collect(from, to, reach + (theirs.serials ? grid.cellSize / 2 : 0))
        for (let n = 0; n < count; n++) {
          const found = grid.found[n]
          if (theirs === sheet && found === row) continue
          theirs.tracks.writeLine(found, this.other)
          const isNear = this.approach.set(this.own, this.other).squaredGapAt(time) <= reach * reach
          const meets = isNear ? time : this.approach.meetsAt(within, time)
          if (meets === NEVER || meets > sheet.dueAt[row]) continue
          const [own, met] = [
            { sheet, row },
            { sheet: theirs, row: found },
          ]
          if (theirs === sheet ? sheet.numberAt(row) < sheet.numberAt(found) : isFirst)
            this.follow(rule, own, met, time)
          else this.follow(rule, met, own, time)
        }
      }
    }
  }

  /** Queues one pair's next crossing. Past the end of either stretch, that one's next sweep finds it. */
  follow(rule: number, a: Row, b: Row, now: number): void {
    const time = this.crossingOf(rule, a, b, now)
    if (time === NEVER || time > a.sheet.dueAt[a.row] || time > b.sheet.dueAt[b.row]) return
    this.appointments.push({ time, isRound: false, rule, a: a.sheet.referenceAt(a.row), b: b.sheet.referenceAt(b.row) })
  }

  /** When a pair next meets, or parts if it is in contact, by the routes that they have now. */
  crossingOf(rule: number, a: Row, b: Row, now: number): number {
    const { within } = this.rules[rule]
    a.sheet.tracks.writeLine(a.row, this.first)
    b.sheet.tracks.writeLine(b.row, this.other)
    this.approach.set(this.first, this.other)
    return this.between(rule, a.sheet.referenceAt(a.row), b.sheet.referenceAt(b.row))
      ? this.approach.partsAt(within * PARTING, now)
      : this.approach.meetsAt(within, now)
  }
}
