import { FarfieldError, type Point } from '@farfield/base'
import type { Reference } from '@farfield/collective'
import type { Tending } from '@farfield/collective/tending'
import type { LivingKind } from '../definitions/kinds'
import type { History } from '../rules/history'
import { BUSY, type Row, type Sheet } from '../sheets/sheet'
import type { Sheets } from '../sheets/sheets'
import { checkPlace, stopsFrom } from './routes'
import type { Travel } from './travel'

export function positionOf({ tracks }: Sheet, row: number, time: number): Point {
  const position = { x: 0.5, y: 0.5, z: 0.5 }
  tracks.locate(row, time, position)
  return position
}

/** Founds, sends and ends parties. */
export class Parties {
  /** Told while a party that is being disbanded can still be read. */
  onEnding: (party: Reference, time: number) => void = () => {}

  constructor(
    private readonly tending: Tending,
    private readonly sheets: Sheets,
    private readonly travel: Travel,
    private readonly history: History,
  ) {}

  /** Takes a row for a party, which nothing finds until it is `announced`. */
  reserve(kind: LivingKind, at: Point, time: number): Row {
    const [sheet] = this.sheets.formOf(kind).sheets
    const serials = sheet?.serials
    if (!serials) throw new FarfieldError(`A ${kind.name} is a settlement, so it can't be founded or created.`)
    checkPlace(sheet, 'The place where a party is founded', at.x, at.y, at.z)
    serials.next = this.tending.nextNumber(serials.next)
    if (serials.next >= sheet.root.count)
      throw new FarfieldError(`There have been ${serials.next} of ${kind.name}, which is the most for its count.`)
    const row = serials.add()
    sheet.reserve(sheet.rows)
    sheet.flags[row] = sheet.rosters.cursors[row] = 0
    sheet.dueAt[row] = Number.POSITIVE_INFINITY
    sheet.tracks.rest(row, time, at)
    this.sheets.write(sheet, row, this.tending.initialOf(kind))
    return { sheet, row }
  }

  announce(sheet: Sheet, row: number, time: number): void {
    this.travel.begin(sheet, row, time)
    this.sheets.tell(sheet, row)
    this.tell('founding', sheet, row, time)
  }

  /** With no stops, it halts. */
  send(sheet: Sheet, row: number, time: number, stops: readonly number[] | null): void {
    if (stops) sheet.tracks.setRoute(row, stops)
    else sheet.tracks.rest(row, time, positionOf(sheet, row, time))
    this.travel.begin(sheet, row, time)
    this.sheets.changed(sheet, row)
    if (this.history.isHeard)
      this.history.tell({
        type: 'route',
        time,
        group: sheet.referenceAt(row),
        stops: stopsFrom(sheet.tracks.stopsOf(row)),
      })
  }

  /** Runs what must still be able to read it, and then frees its row. `setFree` lets go of any members. */
  disband(sheet: Sheet, row: number, time: number, setFree: (party: Reference) => void): void {
    if (sheet.flags[row] & BUSY) return
    const party = sheet.referenceAt(row)
    sheet.flags[row] |= BUSY
    try {
      this.onEnding(party, time)
      if (sheet.rosters.living[row] > 0) setFree(party)
    } finally {
      const position = this.history.isHeard ? positionOf(sheet, row, time) : null
      this.sheets.enter(sheet, row, 'retired', -1)
      this.free(sheet, row)
      if (position) this.history.tell({ type: 'disbanding', time, group: party, position })
    }
  }

  free(sheet: Sheet, row: number): void {
    this.sheets.tell(sheet, row)
    sheet.grid?.delete(row)
    sheet.tracks.later.delete(row)
    sheet.dueAt[row] = Number.POSITIVE_INFINITY
    sheet.serials?.delete(row)
  }

  tell(type: 'founding' | 'arrival', sheet: Sheet, row: number, time: number): void {
    if (this.history.isHeard)
      this.history.tell({ type, time, group: sheet.referenceAt(row), position: positionOf(sheet, row, time) })
  }
}
