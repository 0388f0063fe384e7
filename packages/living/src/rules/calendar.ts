// A rule's period is cut into beats, and each collective has one of them. Beat n falls at `n × every / beats`, so a tick's
// time and dice follow from its address alone, whether it is run on time or long afterwards.
import { seedOf } from '@farfield/memento'
import type { TickRule } from '../definitions/rules'
import type { Entrances } from '../members/entrances'
import { AWAKE, BUSY, type Form, GHOST, type Sheet } from '../sheets/sheet'
import type { Sheets } from '../sheets/sheets'
import { type Acts, addressHash, checkResult, drawAt } from './acts'
import type { History } from './history'

const MOST_BEATS = 512
const BEATS_A_SECOND = 64
/** Parties take beats this many rows at a time, so that a beat reads whole cache lines. */
const BLOCK = 16

const NEVER = Number.POSITIVE_INFINITY

class Timetable {
  readonly beats: number
  readonly seed: number
  /** The first beat that has not been begun, and its time. */
  next = 1
  time = 0.5

  constructor(
    readonly rule: TickRule,
    readonly form: Form,
    /** Its place among the rules, which settles ties. */
    readonly order: number,
  ) {
    this.beats = Math.min(1 << (31 - Math.clz32(Math.min(Math.max(rule.every * BEATS_A_SECOND, 1), 1e9))), MOST_BEATS)
    this.seed = seedOf(rule.name)
  }

  timeOf(beat: number): number {
    return (beat * this.rule.every) / this.beats
  }

  goTo(beat: number): void {
    this.next = beat
    this.time = this.timeOf(beat)
  }

  /** The first beat after a time, of those that are `phase` more than a multiple of `period`. */
  firstAfter(time: number, isIncluded: boolean, phase = 0, period = 1): number {
    let beat = (Math.floor(((time / this.rule.every) * this.beats - phase) / period) - 1) * period + phase
    while (beat < 1 || this.timeOf(beat) < time || (this.timeOf(beat) === time && !isIncluded)) beat += period
    return beat
  }

  /** A root's settlements share out the beats in order, from one that its address gives. */
  phaseOf({ rows, seed }: Sheet, row: number): number {
    return (Math.floor((row * this.beats) / rows) + seed) % this.beats
  }
}

export class Calendar {
  /** Ticks after this time are on time, and those before it are being caught up on. */
  present = NEVER
  private readonly timetables: Timetable[]
  private readonly byForm: Timetable[][]

  constructor(
    rules: readonly TickRule[],
    sheets: Sheets,
    private readonly acts: Acts,
    private readonly entrances: Entrances,
    private readonly history: History,
  ) {
    this.timetables = rules.map((rule, order) => new Timetable(rule, sheets.formOf(rule.kind), order))
    this.byForm = sheets.forms.map((form) => this.timetables.filter((each) => each.form === form))
  }

  get next(): number {
    return this.timetables.length > 0 ? this.earliest().time : NEVER
  }

  restart(time: number): void {
    for (const timetable of this.timetables) timetable.goTo(timetable.firstAfter(time, false))
  }

  runBeat(): void {
    const timetable = this.earliest()
    const { beats, time, form } = timetable
    const beat = timetable.next % beats
    timetable.goTo(timetable.next + 1)
    for (let i = 0; i < form.sheets.length; i++) {
      const sheet = form.sheets[i]
      if (sheet.serials) {
        this.tickParties(timetable, sheet, beat, time)
        continue
      }
      const own = (beat + beats - (sheet.seed % beats)) % beats
      const end = Math.ceil(((own + 1) * sheet.rows) / beats)
      for (let row = Math.ceil((own * sheet.rows) / beats); row < end; row++) {
        if (!sheet.isLazy) this.tick(timetable, sheet, row, time)
        else if (sheet.flags[row] & AWAKE || this.entrances.shows(sheet, row)) this.catchUp(sheet, row)
      }
    }
  }

  /** Runs the ticks that a lazy row owes, up to a time and at most so many. Returns how many it ran. */
  catchUp(sheet: Sheet, row: number, until = NEVER, most = NEVER): number {
    const { entrances, history } = this
    const { flags, tickedTo, tickedRule } = sheet
    const timetables = this.byForm[sheet.form.number]
    const [wasWatched, wasMute] = [entrances.isWatched, history.isMute]
    if (flags[row] & (BUSY | GHOST)) return 0
    flags[row] |= BUSY
    let count = 0
    for (; count < most; count++) {
      let due: Timetable | null = null
      let time = NEVER
      for (let i = 0; i < timetables.length; i++) {
        const each = timetables[i]
        const beat = each.firstAfter(tickedTo[row], each.order > tickedRule[row], each.phaseOf(sheet, row), each.beats)
        if (beat >= each.next || each.timeOf(beat) > until || each.timeOf(beat) >= time) continue
        due = each
        time = each.timeOf(beat)
      }
      if (!due) break
      tickedTo[row] = time
      tickedRule[row] = due.order
      entrances.isWatched = wasWatched && time > this.present
      history.isMute = wasMute || time <= this.present
      this.tick(due, sheet, row, time)
    }
    entrances.isWatched = wasWatched
    history.isMute = wasMute
    flags[row] &= ~BUSY
    if (count < most && until === NEVER) flags[row] |= AWAKE
    return count
  }

  private earliest(): Timetable {
    const { timetables } = this
    let first = timetables[0]
    for (let i = 1; i < timetables.length; i++) if (timetables[i].time < first.time) first = timetables[i]
    return first
  }

  private tickParties(timetable: Timetable, sheet: Sheet, beat: number, time: number): void {
    // One that is founded in this beat waits for the next of its own.
    const founded = sheet.serials?.next as number
    for (let first = beat * BLOCK; first < sheet.rows; first += timetable.beats * BLOCK) {
      for (let row = first; row < first + BLOCK && row < sheet.rows; row++)
        if (sheet.numberAt(row) < founded) this.tick(timetable, sheet, row, time)
    }
  }

  private tick({ rule, seed }: Timetable, sheet: Sheet, row: number, time: number): void {
    const { acts } = this
    if (sheet.flags[row] & GHOST) return
    const act = acts.begin(time, rule.local)
    const draft = act.take(sheet, row)
    try {
      checkResult(rule.run(draft, rule.every, drawAt(addressHash(sheet, row), seed, time)))
      acts.commit(act)
    } catch (error) {
      acts.report(`the rule "${rule.name}"`, draft.reference, error)
    }
    acts.end(act)
  }
}
