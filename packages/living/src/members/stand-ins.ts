// A leaf that the population knows keeps its own address when it joins, so the seat that it is given is only kept for it.
import type { Reference } from '@farfield/collective'
import { AT_HOME, type LeafListener, type Tending } from '@farfield/collective/tending'
import { OWN, standingIn } from '../sheets/rosters'
import { KNOWN, type Row, type Sheet, TOUCHED } from '../sheets/sheet'
import type { Sheets } from '../sheets/sheets'
import type { Entrances } from './entrances'
import type { Seating } from './seating'

export interface StandIn {
  readonly group: Reference
  readonly seat: number
}

const NOBODY: readonly Reference[] = []

export class StandIns implements LeafListener {
  readonly byLeaf = new Map<Reference, StandIn>()
  /** Those that a rule moved only because they were being watched. Each takes its seat once nobody would notice. */
  readonly passing = new Set<Reference>()
  /** Where leaves that have records were born, unless that is their own address. It outlasts their seats. */
  readonly births = new Map<Reference, Reference>()
  /** Brings a lazy row up to date before it is changed. */
  wake: (sheet: Sheet, row: number) => void = () => {}
  /** One that a rule is killing, which is no reason to remember a lazy row. */
  private dying: Reference = -1

  constructor(
    private readonly tending: Tending,
    private readonly sheets: Sheets,
    private readonly seating: Seating,
    private readonly entrances: Entrances,
  ) {}

  birthOf(leaf: Reference): Reference {
    const noted = this.births.get(leaf)
    const seat = noted === undefined ? this.tending.seatOf(leaf) : null
    const home = seat && this.sheets.find(seat.group)
    const birth = seat && home ? home.sheet.rosters.birthAt(home.row, seat.seat) : (noted ?? OWN)
    return birth >= 0 ? birth : leaf
  }

  recorded(leaf: Reference, isRecorded: boolean): void {
    const home = this.sheets.find(this.tending.seatOf(leaf)?.group as Reference)
    if (home) home.sheet.flags[home.row] |= KNOWN
    if (isRecorded && this.birthOf(leaf) !== leaf) this.births.set(leaf, this.birthOf(leaf))
    // A record that goes into a page will be back.
    else if (!isRecorded && this.sheets.holding(leaf)) this.births.delete(leaf)
  }

  /** It makes the rosters agree with where the leaf is now, so hearing the same twice changes nothing. */
  moved(leaf: Reference, host: Reference): void {
    const held = this.byLeaf.get(leaf)
    if (held && held.group !== host) this.unseat(leaf, held)
    const own = this.tending.seatOf(leaf)
    const home = own && this.sheets.find(own.group)
    if (own && home && Number.isNaN(home.sheet.rosters.birthAt(home.row, own.seat)) === (host === AT_HOME)) {
      home.sheet.rosters.set(home.row, own.seat, host === AT_HOME ? (this.births.get(leaf) ?? OWN) : Number.NaN)
      this.touch(home, leaf)
      if (host !== AT_HOME) this.sheets.shrank(home.sheet, home.row)
    }
    const found = host >= 0 && held?.group !== host ? this.sheets.find(host) : null
    if (!found) return
    const seats: number[] = []
    this.wake(found.sheet, found.row)
    this.seating.seat(found.sheet, found.row, 1, standingIn(leaf), seats)
    this.byLeaf.set(leaf, { group: host, seat: seats[0] })
    found.sheet.standIns++
    found.sheet.flags[found.row] |= KNOWN
    this.touch(found, leaf)
  }

  ended(leaf: Reference): void {
    const sheet = this.sheets.holding(leaf) as Sheet
    this.moved(leaf, -1)
    sheet.died++
  }

  /** Runs the death of one whose turn it is. */
  inTurn(leaf: Reference, kill: () => boolean): boolean {
    const outer = this.dying
    this.dying = leaf
    try {
      return kill()
    } finally {
      this.dying = outer
    }
  }

  /** Moves a leaf that the population knows, for a rule. */
  carry(leaf: Reference, group: Reference): void {
    const isPassing = this.passing.has(leaf) || !this.byLeaf.has(leaf)
    if (this.tending.seat(leaf, group) && isPassing) this.passing.add(leaf)
  }

  /** Those who are passing, and will give up the slot that they claim in a collective when it is needed. */
  yieldingIn(sheet: Sheet, row: number): readonly Reference[] {
    const { tending, passing } = this
    if (passing.size === 0 || !tending.claimsOn(sheet.referenceAt(row))) return NOBODY
    return [...passing].filter((leaf) => {
      const ties = tending.seatOf(leaf)?.group === sheet.referenceAt(row) && tending.tiesOf(leaf)
      return ties && !ties.isTouched && !ties.isHeld
    })
  }

  /** Frees the seats that some newcomers would get if nobody were watching, since a seat decides who is born. */
  makeRoom(sheet: Sheet, row: number, newcomers: number): void {
    const { tending } = this
    const yielding = this.yieldingIn(sheet, row)
    if (yielding.length === 0) return
    const slots = yielding.map((leaf) => (tending.seatOf(leaf)?.seat as number) % sheet.kind.count)
    const needed = this.seating.nextSlots(sheet, row, newcomers, slots)
    for (const [i, leaf] of yielding.entries()) {
      const held = this.passing.has(leaf) && needed.has(slots[i]) && this.byLeaf.get(leaf)
      if (!held) continue
      const position = tending.positionOf(leaf)
      this.takeSeat(leaf)
      if (position && this.entrances.isWatched) tending.walkIn(tending.leafAt(held.group, held.seat), position)
    }
  }

  /** With a sheet, it settles all who are passing in that, whoever is looking. */
  settle(leaving?: Sheet): void {
    const { tending, sheets, passing } = this
    for (const leaf of passing) {
      const ties = tending.tiesOf(leaf)
      const { group } = this.byLeaf.get(leaf) as StandIn
      const [{ sheet, row }, home] = [sheets.find(group) as Row, sheets.holding(leaf)]
      if (!ties || ties.isTouched) passing.delete(leaf)
      if (!ties || ties.isTouched || !home) continue
      if (leaving ? sheet !== leaving : ties.isInMind || this.entrances.shows(sheet, row)) continue
      this.takeSeat(leaf)
    }
  }

  clear(): void {
    for (const each of [this.byLeaf, this.passing, this.births]) each.clear()
  }

  /** One who is passing becomes the ordinary leaf of the seat that was kept for him. */
  private takeSeat(leaf: Reference): void {
    const { sheets } = this
    const { group, seat } = this.byLeaf.get(leaf) as StandIn
    const [{ sheet, row }, home] = [sheets.find(group) as Row, sheets.holding(leaf) as Sheet]
    this.passing.delete(leaf)
    this.byLeaf.delete(leaf)
    sheet.rosters.set(row, seat, this.birthOf(leaf))
    sheet.standIns--
    sheet.moved++
    // Ending it counts as a death, which this is not.
    home.died--
    home.moved--
    sheets.changed(sheet, row)
    this.tending.end(leaf, 'retired')
  }

  private unseat(leaf: Reference, { group, seat }: StandIn): void {
    const host = this.sheets.find(group) as Row
    this.byLeaf.delete(leaf)
    this.passing.delete(leaf)
    host.sheet.rosters.set(host.row, seat, Number.NaN)
    host.sheet.standIns--
    this.touch(host, leaf)
  }

  private touch({ sheet, row }: Row, leaf: Reference): void {
    if (leaf !== this.dying) sheet.flags[row] |= TOUCHED
    this.sheets.changed(sheet, row)
  }
}
