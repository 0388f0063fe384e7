// Finds when two collectives come within range, and when they part. Both follow from their two legs alone, so the times
// are the same whatever the step, and a time that was queued is checked by working it out again.
import type { Point } from '@farfield/base'
import type { Reference } from '@farfield/collective'
import TinyQueue from 'tinyqueue'
import type { EncounterRule } from '../definitions/rules'
import type { Form, Row, Sheet } from '../sheets/sheet'
import type { Sheets } from '../sheets/sheets'
import { LEG, STOP } from '../sheets/tracks'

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
  readonly byGroup = new Map<Reference, Set<Contact>>()
  appointments = new TinyQueue<Appointment>([], inOrder)
  /** By kind. */
  private readonly prospects: Prospect[][]
  private readonly own = new Float64Array(LEG)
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
    const all = new Set([...groups].flatMap((group) => [...(this.byGroup.get(group) ?? [])]))
    return [...all].sort((x, y) => x.since - y.since || x.rule - y.rule || x.a - y.a || x.b - y.b)
  }

  between(rule: number, a: Reference, b: Reference): Contact | undefined {
    const [first, second] = [this.byGroup.get(a), this.byGroup.get(b)]
    if (!first || !second) return undefined
    for (const contact of first.size < second.size ? first : second)
      if (contact.rule === rule && contact.a === a && contact.b === b) return contact
    return undefined
  }

  add(contact: Contact): void {
    for (const group of [contact.a, contact.b])
      this.byGroup.set(group, (this.byGroup.get(group) ?? new Set<Contact>()).add(contact))
  }

  delete(contact: Contact): void {
    for (const group of [contact.a, contact.b]) {
      const contacts = this.byGroup.get(group)
      if (contacts?.delete(contact) && contacts.size === 0) this.byGroup.delete(group)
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
      const reach = this.rules[rule].within * SURELY_APART
      for (let k = 0; k < other.sheets.length; k++) {
        const theirs = other.sheets[k]
        const grid = this.sheets.gridOf(theirs)
        const count = grid.collect(from, to, reach + (theirs.serials ? grid.cellSize / 2 : 0))
        for (let n = 0; n < count; n++) {
          const found = grid.found[n]
          if (theirs === sheet && found === row) continue
          const isA = theirs === sheet ? sheet.numberAt(row) < sheet.numberAt(found) : isFirst
          this.appoint(rule, sheet, row, theirs, found, isA, time)
        }
      }
    }
  }

  /** After a pair has met or parted. */
  follow(rule: number, a: Row, b: Row, time: number): void {
    a.sheet.tracks.writeLine(a.row, this.own)
    this.appoint(rule, a.sheet, a.row, b.sheet, b.row, true, time)
  }

  /** Whether a crossing that was queued still happens, after whatever routes have been set since. */
  isDue({ rule, time }: Appointment, a: Row, b: Row): boolean {
    a.sheet.tracks.writeLine(a.row, this.own)
    return this.crossingOf(rule, a.sheet, a.row, b.sheet, b.row, true, time) === time
  }

  private appoint(rule: number, sheet: Sheet, row: number, theirs: Sheet, found: number, isA: boolean, now: number) {
    const time = this.crossingOf(rule, sheet, row, theirs, found, isA, now)
    // Past the end of either stretch, that one's next sweep finds it.
    if (time === NEVER || time > sheet.dueAt[row] || time > theirs.dueAt[found]) return
    const [own, other] = [sheet.referenceAt(row), theirs.referenceAt(found)]
    this.appointments.push({ time, isRound: false, rule, a: isA ? own : other, b: isA ? other : own })
  }

  /** When a pair next meets, or parts if it is in contact. The first one's line must be in `own`. */
  private crossingOf(rule: number, sheet: Sheet, row: number, theirs: Sheet, found: number, isA: boolean, now: number) {
    const { own, other } = this
    theirs.tracks.writeLine(found, other)
    const start = Math.max(own[0], other[0])
    let speedSquared = 0
    let closing = 0
    let gapSquared = 0
    let presentSquared = 0
    for (let axis = 1; axis < STOP; axis++) {
      const speed = own[STOP + axis] - other[STOP + axis]
      const gap =
        own[axis] + own[STOP + axis] * (start - own[0]) - (other[axis] + other[STOP + axis] * (start - other[0]))
      const present = gap + speed * (now - start)
      speedSquared += speed * speed
      closing -= gap * speed
      gapSquared += gap * gap
      presentSquared += present * present
    }
    const { within } = this.rules[rule]
    let isInContact = false
    if (presentSquared <= within * within * SURELY_APART * SURELY_APART) {
      const [first, second] = [sheet.referenceAt(row), theirs.referenceAt(found)]
      isInContact = this.between(rule, isA ? first : second, isA ? second : first) !== undefined
    }
    const range = isInContact ? within * PARTING : within
    if (speedSquared === 0) return gapSquared <= range * range === isInContact ? NEVER : now
    const discriminant = closing * closing - speedSquared * (gapSquared - range * range)
    if (discriminant < 0) return isInContact ? now : NEVER
    const enters = start + (closing - Math.sqrt(discriminant)) / speedSquared
    const leaves = start + (closing + Math.sqrt(discriminant)) / speedSquared
    const time = isInContact ? Math.max(leaves, now) : leaves > now ? Math.max(enters, now) : NEVER
    return time <= own[STOP] && time <= other[STOP] ? time : NEVER
  }
}
