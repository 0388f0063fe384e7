import { FarfieldError, mixHash } from '@farfield/base'
import type { Reference } from '@farfield/collective'
import { seedOf } from '@farfield/memento'
import type { Encounter, EndReason } from '../definitions/rules'
import type { Appointment, Contact } from '../motion/contacts'
import { GHOST, KNOWN, type Row } from '../sheets/sheet'
import { type Act, type Acts, addressHash, checkResult, drawAt } from './acts'
import type { Stage } from './draft'

const DEEPEST = 32

/** Null if it is plain data. It runs on every round, so the path to a fault is built only on the way back from one. */
function faultIn(state: unknown, depth: number): string | null {
  if (typeof state === 'number' ? Number.isFinite(state) : typeof state === 'string' || typeof state === 'boolean')
    return null
  if (state === null) return null
  const isList = Array.isArray(state)
  if (
    !(isList || (typeof state === 'object' && Object.getPrototypeOf(state) === Object.prototype)) ||
    depth === DEEPEST
  )
    return ` must be plain data with finite numbers, but is ${String(state)}.`
  if (isList) {
    for (let i = 0; i < state.length; i++) {
      const fault = Number.isFinite(state[i]) ? null : faultIn(state[i], depth + 1)
      if (fault) return `.${i}${fault}`
    }
    return null
  }
  for (const key in state as object) {
    const value = (state as Record<string, unknown>)[key]
    const fault = Number.isFinite(value) ? null : faultIn(value, depth + 1)
    if (fault) return `.${key}${fault}`
  }
  return null
}

function checkState(state: unknown): void {
  const fault = faultIn(state, 0)
  if (fault) throw new FarfieldError(`An encounter's state${fault}`)
}

const isKnown = ({ sheet, row }: Row): boolean => (sheet.flags[row] & KNOWN) !== 0
const isGhost = ({ sheet, row }: Row): boolean => (sheet.flags[row] & GHOST) !== 0

/** Runs the game's rules for pairs that have met. */
export class Encounters {
  /** Those that have a fine rule and are going on, in the order that they began. */
  private readonly fine = new Set<Contact>()
  private readonly seeds: readonly number[]

  constructor(
    private readonly stage: Stage,
    private readonly acts: Acts,
  ) {
    this.seeds = stage.contacts.rules.map(({ name }) => seedOf(name))
  }

  /** Keeps the next appointment, unless it has been overtaken. */
  runNext(): void {
    const { contacts, sheets } = this.stage
    const appointment = contacts.appointments.pop() as Appointment
    const { rule, time } = appointment
    const contact = contacts.between(rule, appointment.a, appointment.b)
    if (appointment.isRound) {
      if (contact?.isEngaged && this.nextRoundOf(contact) === time) this.runRound(contact, time)
      return
    }
    const [a, b] = contact?.rows ?? [sheets.find(appointment.a), sheets.find(appointment.b)]
    if (!a || !b || contacts.crossingOf(rule, a, b, time) !== time) return
    if (contact) this.part(contact, time, 'parted')
    else if (isGhost(a) || isGhost(b)) {
      // They meet once one region has both.
      if (!isGhost(a) && a.sheet.serials) sheets.neighbours?.strayed(appointment.a, appointment.b)
      if (!isGhost(b) && b.sheet.serials) sheets.neighbours?.strayed(appointment.b, appointment.a)
    } else {
      const met = { rule, a: appointment.a, b: appointment.b, rows: [a, b] as const, since: time }
      this.meet({ ...met, isEngaged: false, state: null, rounds: 0 })
    }
  }

  runFine(time: number, seconds: number): void {
    const { tending, contacts } = this.stage
    let due: Contact[] | undefined
    if (this.fine.size === 0) return
    for (const contact of this.fine) {
      if (!isKnown(contact.rows[0]) || !isKnown(contact.rows[1])) continue
      if (tending.liveIn(contact.a) === 0 || tending.liveIn(contact.b) === 0) continue
      due ??= []
      due.push(contact)
    }
    for (const contact of due?.sort((x, y) => x.rule - y.rule || x.a - y.a || x.b - y.b) ?? []) {
      const lasted = Math.min(seconds, time - contact.since)
      if (contact.isEngaged && lasted > 0)
        this.play(contact, time, 1, (encounter) => contacts.rules[contact.rule].fine?.(encounter, lasted))
    }
  }

  /** Ends all of a party's contacts. */
  leave(party: Reference, time: number): void {
    const { contacts } = this.stage
    if (!contacts.byGroup.has(party)) return
    for (const contact of contacts.listOf([party])) this.part(contact, time, 'disbanded')
  }

  /** For one that has just begun, or been loaded. */
  engage(contact: Contact): void {
    const { coarse, fine } = this.stage.contacts.rules[contact.rule]
    contact.isEngaged = coarse !== undefined || fine !== undefined
    if (fine) this.fine.add(contact)
    if (coarse) this.appointRound(contact)
  }

  clear(): void {
    this.fine.clear()
  }

  /** Drops a contact with no events, since another process goes on with it. */
  abandon(contact: Contact): void {
    this.stage.contacts.delete(contact)
    this.disengage(contact)
  }

  private meet(contact: Contact): void {
    const { contacts } = this.stage
    const rule = contacts.rules[contact.rule]
    const { since: time, rows } = contact
    contacts.add(contact)
    this.stir(contact)
    contacts.follow(contact.rule, rows[0], rows[1], time)
    this.tell('meeting', contact, time)
    if (!contacts.between(contact.rule, contact.a, contact.b)) return
    try {
      this.acts.run(time, (act) => {
        const { a, b, draw } = this.encounterOf(act, contact, 2)
        if (rule.when && !rule.when(a, b)) return
        contact.state = rule.meet?.(a, b, draw) ?? null
        checkState(contact.state)
        // Before its deeds are done, since one of them may disband a side.
        this.engage(contact)
      })
    } catch (error) {
      this.fail(contact, error)
    }
  }

  private part(contact: Contact, time: number, reason: EndReason): void {
    const { contacts } = this.stage
    if (contacts.between(contact.rule, contact.a, contact.b) !== contact) return
    contacts.delete(contact)
    this.stir(contact)
    if (reason === 'parted') contacts.follow(contact.rule, contact.rows[0], contact.rows[1], time)
    this.end(contact, time, reason)
    this.tell('parting', contact, time)
  }

  private runRound(contact: Contact, time: number): void {
    const { coarse, every } = this.stage.contacts.rules[contact.rule]
    contact.rounds++
    this.stir(contact)
    this.play(contact, time, 0, (encounter) => coarse?.(encounter, every))
    if (contact.isEngaged) this.appointRound(contact)
  }

  private play(contact: Contact, time: number, level: number, rule: (encounter: Encounter) => unknown): void {
    try {
      const verdict = this.acts.run(time, (act) => {
        const said = checkResult(rule(this.encounterOf(act, contact, level)))
        checkState(contact.state)
        return said
      })
      if (verdict === 'over') this.end(contact, time, 'over')
    } catch (error) {
      this.fail(contact, error)
    }
  }

  private end(contact: Contact, time: number, reason: EndReason): void {
    const { end } = this.stage.contacts.rules[contact.rule]
    if (!contact.isEngaged) return
    contact.isEngaged = false
    try {
      if (end) this.acts.run(time, (act) => end(this.encounterOf(act, contact, 3), reason))
      this.disengage(contact)
    } catch (error) {
      this.fail(contact, error)
    }
  }

  /** Its state may be half changed, so the encounter can't go on. */
  private fail(contact: Contact, error: unknown): void {
    const { contacts, population } = this.stage
    this.disengage(contact)
    const title = `the encounter "${contacts.rules[contact.rule].name}" with ${population.textOf(contact.b)}`
    this.acts.report(title, contact.a, error)
  }

  private disengage(contact: Contact): void {
    contact.isEngaged = false
    contact.state = null
    this.fine.delete(contact)
  }

  /** `purpose` keeps the dice of the different rules apart, if two run at one time. */
  private encounterOf(act: Act, { rows: [a, b], rule, state, since }: Contact, purpose: number): Encounter {
    const pair = mixHash(addressHash(a.sheet, a.row), addressHash(b.sheet, b.row))
    const draw = drawAt(pair, this.seeds[rule] + purpose, act.time)
    return { a: act.take(a.sheet, a.row), b: act.take(b.sheet, b.row), state, age: act.time - since, draw }
  }

  private stir({ rows }: Contact): void {
    for (let i = 0; i < rows.length; i++) this.stage.sheets.tell(rows[i].sheet, rows[i].row)
  }

  private nextRoundOf({ since, rounds, rule }: Contact): number {
    return since + (rounds + 1) * this.stage.contacts.rules[rule].every
  }

  private appointRound(contact: Contact): void {
    const { rule, a, b } = contact
    this.stage.contacts.appointments.push({ time: this.nextRoundOf(contact), isRound: true, rule, a, b })
  }

  private tell(type: 'meeting' | 'parting', { a, b, rule }: Contact, time: number): void {
    const { history, contacts } = this.stage
    if (history.isHeard) history.tell({ type, time, group: a, other: b, encounter: contacts.rules[rule].name })
  }
}
