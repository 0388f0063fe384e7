// Members coming and going. Those whom the population knows nothing of move as runs, and the rest one by one, as themselves.
import { FarfieldError, type Point } from '@farfield/base'
import type { Reference } from '@farfield/collective'
import type { Tending } from '@farfield/collective/tending'
import type { Draw } from '@farfield/memento'
import { OWN, standInOf } from '../sheets/rosters'
import { KNOWN, type Sheet } from '../sheets/sheet'
import type { Sheets } from '../sheets/sheets'
import type { Entrances } from './entrances'
import type { Seating } from './seating'
import type { StandIns } from './stand-ins'

export class Turnover {
  constructor(
    private readonly tending: Tending,
    private readonly sheets: Sheets,
    private readonly seating: Seating,
    private readonly standIns: StandIns,
    private readonly entrances: Entrances,
  ) {}

  bear(sheet: Sheet, row: number, wanted: number): void {
    this.standIns.makeRoom(sheet, row, wanted)
    const count = Math.min(wanted, this.seating.roomIn(sheet, row))
    const seats = this.entrances.shows(sheet, row) ? [] : null
    this.seating.seat(sheet, row, count, OWN, seats)
    sheet.born += count
    this.sheets.changed(sheet, row)
    if (seats) this.entrances.bringIn(sheet, row, seats, [])
  }

  /** With a draw, who dies is left to chance. */
  kill(sheet: Sheet, row: number, wanted: number, sparesLive: boolean, draw?: Draw): void {
    const { tending, standIns } = this
    const { rosters } = sheet
    this.sheets.shrank(sheet, row)
    if (!(sheet.flags[row] & KNOWN)) {
      const count = Math.min(wanted, rosters.living[row])
      if (draw) for (let i = 0; i < count; i++) rosters.strike(row, draw(i).integer(0, rosters.living[row] - 1))
      else for (let left = count; left > 0; ) left -= rosters.shift(row, left)
      sheet.died += count
      return
    }
    const open = this.firstOf(sheet, row, draw ? rosters.living[row] : wanted, sparesLive)
    const chosen = (_: unknown, i: number) => open.splice(draw ? draw(i).integer(0, open.length - 1) : 0, 1)[0]
    for (const [seat, leaf] of Array.from({ length: Math.min(wanted, open.length) }, chosen)) {
      // What was told of one death may have moved the next.
      if (this.leafAt(sheet, row, seat) !== leaf) continue
      if (tending.isKnown(leaf) && standIns.inTurn(leaf, () => tending.end(leaf, 'died'))) continue
      this.vacate(sheet, row, seat)
      sheet.died++
    }
    this.sheets.changed(sheet, row)
  }

  transfer(from: Sheet, fromRow: number, to: Sheet, toRow: number, wanted: number): void {
    const { entrances, seating, sheets, tending } = this
    this.standIns.makeRoom(to, toRow, wanted)
    const count = Math.min(wanted, from.rosters.living[fromRow], seating.roomIn(to, toRow))
    const seats = entrances.shows(to, toRow) ? [] : null
    const starts: (Point | null)[] = []
    const walks = seats !== null && entrances.areNeighbours(from, fromRow, to, toRow)
    if (!walks && !(from.flags[fromRow] & KNOWN)) {
      for (let left = count; left > 0; ) left -= this.moveRun(from, fromRow, to, toRow, left, seats)
    } else {
      const leavers = this.firstOf(from, fromRow, count, false)
      const places = leavers.map(([, leaf]) => (walks ? tending.positionOf(leaf) : null))
      for (const [i, [seat, leaf]] of leavers.entries()) {
        if (this.leafAt(from, fromRow, seat) !== leaf || seating.roomIn(to, toRow) === 0) continue
        if (tending.isKnown(leaf)) this.standIns.carry(leaf, to.referenceAt(toRow))
        else if (from.rosters.firstSeat(fromRow) === seat) {
          this.moveRun(from, fromRow, to, toRow, 1, seats)
          starts.push(places[i])
        }
      }
    }
    sheets.shrank(from, fromRow)
    sheets.changed(from, fromRow)
    sheets.changed(to, toRow)
    if (seats) entrances.bringIn(to, toRow, seats, starts)
  }

  membersOf(sheet: Sheet, row: number): Reference[] {
    return this.firstOf(sheet, row, sheet.rosters.living[row], false).map(([, leaf]) => leaf)
  }

  /** Of the members that a collective has, the one at this place in its queue. */
  memberAt(sheet: Sheet, row: number, place: number): Reference {
    let left = place
    for (const [seat, count] of sheet.rosters.runsOf(row)) {
      if (left < count) return this.leafAt(sheet, row, seat + left)
      left -= count
    }
    throw new FarfieldError(`A ${sheet.kind.name} has no member at place ${place}.`)
  }

  private moveRun(
    from: Sheet,
    fromRow: number,
    to: Sheet,
    toRow: number,
    most: number,
    seats: number[] | null,
  ): number {
    const { rosters, kind } = from
    const seat = rosters.firstSeat(fromRow)
    const isOwn = rosters.firstBirth(fromRow) === OWN
    const birth = isOwn ? this.tending.leafAt(from.referenceAt(fromRow), seat) : rosters.firstBirth(fromRow)
    // References follow on from one another only within an epoch.
    const count = rosters.shift(fromRow, isOwn ? Math.min(most, kind.count - (seat % kind.count)) : most)
    this.seating.seat(to, toRow, count, birth, seats)
    from.moved -= count
    to.moved += count
    return count
  }

  private vacate({ rosters }: Sheet, row: number, seat: number): void {
    if (rosters.firstSeat(row) === seat) rosters.shift(row, 1)
    else rosters.set(row, seat, Number.NaN)
  }

  /** −1 if nobody has the seat. */
  private leafAt(sheet: Sheet, row: number, seat: number): Reference {
    const birth = sheet.rosters.birthAt(row, seat)
    if (Number.isNaN(birth)) return -1
    return birth < OWN ? standInOf(birth) : this.tending.leafAt(sheet.referenceAt(row), seat)
  }

  private firstOf(sheet: Sheet, row: number, most: number, sparesLive: boolean): [seat: number, leaf: Reference][] {
    const group = sheet.referenceAt(row)
    const first: [number, Reference][] = []
    for (const [start, count, birth] of sheet.rosters.runsOf(row)) {
      for (let seat = start; seat < start + count && first.length < most; seat++) {
        const leaf = birth < OWN ? standInOf(birth) : this.tending.leafAt(group, seat)
        if (!sparesLive || !this.tending.isLive(leaf)) first.push([seat, leaf])
      }
    }
    return first
  }
}
