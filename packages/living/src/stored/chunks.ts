// A chunk's settlements are lazy. One that only its rules have changed stores nothing, and is worked out again when its
// chunk returns. Any other leaves a checkpoint in its record, which goes into the chunk's page.
import { FarfieldError, openSaved } from '@farfield/base'
import type { Population, Reference } from '@farfield/collective'
import type { TendedRoot, Tending } from '@farfield/collective/tending'
import type { Calendar } from '../rules/calendar'
import { OWN, type Run } from '../sheets/rosters'
import { AWAKE, BUSY, GHOST, KNOWN, type Sheet, TOUCHED } from '../sheets/sheet'
import type { Sheets } from '../sheets/sheets'
import { areRuns } from './runs'

/** How many untouched settlements are remembered after their chunks have left, so that going back is quick. */
const MOST_CACHED = 4096

interface Checkpoint {
  readonly time: number
  readonly rule: number
  readonly values: readonly unknown[]
  readonly cursor: number
  readonly runs: readonly Run[]
}

export interface Postponed {
  readonly target: Reference
  readonly time: number
  readonly effect: string
  readonly data: unknown
}

export class Chunks {
  /** The effects that were sent to each settlement or its members while it was out of memory. */
  readonly postponed = new Map<Reference, Postponed[]>()
  /** While states of an earlier moment are being copied in, reading a row must not catch it up. */
  isHeldBack = false
  /** Oldest first. */
  private readonly cache = new Map<Reference, Checkpoint>()
  /** The sheets that have rows which are behind. */
  private readonly behind = new Set<Sheet>()

  constructor(
    private readonly population: Population,
    private readonly tending: Tending,
    private readonly sheets: Sheets,
    private readonly calendar: Calendar,
  ) {}

  readonly wake = (sheet: Sheet, row: number): void => {
    if (sheet.isLazy && !(sheet.flags[row] & AWAKE) && !this.isHeldBack) this.calendar.catchUp(sheet, row)
  }

  /** Catches up ahead of need, by at most so many ticks. */
  catchUp(most = Number.POSITIVE_INFINITY): void {
    let left = most
    if (this.behind.size === 0) return
    for (const sheet of this.behind) {
      for (let row = 0; row < sheet.rows && left > 0; row++)
        if (!(sheet.flags[row] & AWAKE)) left -= this.calendar.catchUp(sheet, row, undefined, left)
      if (left <= 0) return
      this.behind.delete(sheet)
    }
  }

  postpone(effect: Postponed): void {
    const group = this.tending.seatOf(effect.target)?.group ?? effect.target
    if (!this.postponed.get(group)?.push(effect)) this.postponed.set(group, [effect])
  }

  /** For a sheet as it was generated. */
  startFromBirth(sheet: Sheet): void {
    if (sheet.isLazy) this.behind.add(sheet)
  }

  admit(root: TendedRoot): void {
    const { tending, sheets, calendar } = this
    const sheet = sheets.add(root)
    const { flags } = sheet
    sheets.generate(sheet)
    if (!sheet.isLazy) return
    this.behind.add(sheet)
    for (let row = 0; row < sheet.rows; row++) this.restore(sheet, row)
    // The records of its members are of the checkpoints' time, so nothing may tick until they have been heard of.
    for (let row = 0; row < sheet.rows; row++) flags[row] |= BUSY | KNOWN
    for (let row = 0; row < sheet.rows; row++) sheets.changed(sheet, row)
    tending.recall(root.top)
    for (let row = 0; row < sheet.rows; row++) flags[row] &= ~BUSY
    // Their ticks may end members that have records, which must not happen in the middle of a search.
    for (let row = 0; row < sheet.rows; row++) {
      const group = sheet.referenceAt(row)
      for (const { target, time, effect, data } of this.postponed.get(group) ?? []) {
        calendar.catchUp(sheet, row, time)
        flags[row] |= BUSY
        tending.applyEffect(target, effect, data)
        flags[row] &= ~BUSY
      }
      if (this.postponed.delete(group) || flags[row] & TOUCHED) calendar.catchUp(sheet, row)
    }
  }

  release(sheet: Sheet): void {
    const { tending, sheets, cache } = this
    for (let row = 0; row < sheet.rows; row++) {
      const group = sheet.referenceAt(row)
      sheets.tell(sheet, row)
      if (sheet.flags[row] & GHOST) continue
      const isKept = sheet.flags[row] & TOUCHED || tending.hasRecords(group)
      if (isKept) this.wake(sheet, row)
      const checkpoint = {
        time: sheet.tickedTo[row],
        rule: sheet.tickedRule[row],
        values: sheets.read(sheet, row),
        cursor: sheet.rosters.cursors[row],
        runs: sheet.rosters.runsOf(row),
      }
      if (isKept) {
        tending.putCheckpoint(group, checkpoint.values, this.textOf(checkpoint))
        continue
      }
      this.undoRules(sheet, row)
      cache.set(group, checkpoint)
      if (cache.size > MOST_CACHED) cache.delete(cache.keys().next().value as Reference)
    }
    this.behind.delete(sheet)
    sheets.delete(sheet)
  }

  /** The ledger explains what is in memory, so it must be told when what a row's rules have made no longer is. */
  undoRules(sheet: Sheet, row: number): void {
    const { tending } = this
    this.replaceValues(sheet, row, tending.generate(sheet.referenceAt(row))?.generated ?? tending.initialOf(sheet.kind))
  }

  clear(): void {
    for (const each of [this.postponed, this.cache, this.behind]) each.clear()
  }

  private restore(sheet: Sheet, row: number): void {
    const group = sheet.referenceAt(row)
    const stored = this.tending.takeCheckpoint(group)
    let checkpoint = this.cache.get(group)
    this.cache.delete(group)
    if (sheet.flags[row] & GHOST) return
    if (stored) {
      // Its page has entered its values in the ledger already.
      this.sheets.write(sheet, row, stored.values)
      sheet.flags[row] |= TOUCHED
      checkpoint = this.parse(sheet, group, stored.state)
    } else if (checkpoint) this.replaceValues(sheet, row, checkpoint.values)
    if (!checkpoint) return
    sheet.tickedTo[row] = checkpoint.time
    sheet.tickedRule[row] = checkpoint.rule
    sheet.rosters.cursors[row] = checkpoint.cursor
    sheet.rosters.replace(row, checkpoint.runs)
  }

  private replaceValues(sheet: Sheet, row: number, values: readonly unknown[]): void {
    this.sheets.enter(sheet, row, 'effects', -1)
    this.sheets.write(sheet, row, values)
    this.sheets.enter(sheet, row, 'effects', 1)
  }

  /** Births go by address, since a page has references of its own. docs/formats.md gives the layout. */
  private textOf({ cursor, runs }: Checkpoint): string {
    const named = runs.map(([seat, count, birth]) => [
      seat,
      count,
      birth === OWN ? null : this.population.textOf(birth),
    ])
    return JSON.stringify({ format: 'checkpoint', version: 1, time: this.tending.now, cursor, runs: named })
  }

  private parse(sheet: Sheet, group: Reference, text: string): Checkpoint | undefined {
    const { population } = this
    try {
      const saved = openSaved(JSON.parse(text), 'checkpoint', 1)
      const cursor = saved.get('cursor').integer(0, 0xffffffff)
      const runs = saved
        .get('runs')
        .list()
        .map((run): Run => {
          const [seat, count, birth] = run.list(3)
          return [seat.number(), count.number(), birth.value === null ? OWN : population.referenceTo(birth.text())]
        })
      if (!areRuns(runs, cursor, sheet.kind.count)) throw new FarfieldError('Its members do not fit its slots.')
      return { time: saved.get('time').number(0), rule: Number.POSITIVE_INFINITY, values: [], cursor, runs }
    } catch (error) {
      const name = population.textOf(group)
      this.tending.report(name, `So the members of ${name} were worked out again from its birth.`, error)
      return undefined
    }
  }
}
