// Runs everything that is due in the order of its exact time, so that the length of a step changes nothing.
import { seedOf } from '@farfield/memento'
import { type Core, ofType } from './core'
import type { ArrivalRule } from './definitions/rules'
import { positionOf } from './motion/parties'
import { addressHash, checkResult, drawAt } from './rules/acts'
import { GHOST, type Row } from './sheets/sheet'

const ARRIVAL = /* @__PURE__ */ seedOf('arrival')
/** The seconds for which an arrival is put off while its party is handed over. */
const POSTPONED = 0.25

export class Clock {
  /** All that was due by this has been run. In the middle of a step, it is the time of what is running. */
  time = 0.5
  private isRunning = false
  private readonly arrivals: readonly ArrivalRule[]

  constructor(private readonly core: Core) {
    this.arrivals = ofType(core.rules, 'arrival')
  }

  restart(time: number): void {
    this.time = time
    this.core.calendar.restart(time)
    this.core.travel.restart(time)
    // The game may have shortened a range since they met, so that no sweep finds them.
    for (const { rule, rows } of this.core.contacts.listOf()) this.core.contacts.follow(rule, rows[0], rows[1], time)
  }

  /** Runs a change of the game's at the present time, with the views as they are now. */
  atPresent<Result>(change: () => Result): Result {
    const { tending, entrances, acts } = this.core
    if (this.isRunning || acts.isActing) return change()
    this.isRunning = true
    try {
      entrances.isWatched = tending.look() && tending.now > 0
      return tending.change(() => {
        if (this.time < tending.now) this.advance(tending.now)
        return change()
      })
    } finally {
      this.isRunning = entrances.isWatched = false
    }
  }

  private advance(now: number): void {
    const { travel, contacts, calendar, encounters } = this.core
    calendar.present = this.time
    for (;;) {
      const moves = travel.next
      const meets = contacts.next
      const time = Math.min(moves, meets, calendar.next)
      if (time > now) break
      this.time = time
      if (moves === time) this.arrive(travel.advance(), time)
      else if (meets === time) encounters.runNext()
      else calendar.runBeat()
    }
    this.time = now
    calendar.present = Number.POSITIVE_INFINITY
  }

  /** An arrival belongs to the region that owns the spot, since so does whatever the party has come for. */
  private arrivesHere({ sheet, row }: Row, time: number): boolean {
    const { parties, sheets } = this.core
    const spot = positionOf(sheet, row, time)
    if (sheet.flags[row] & GHOST) return false
    if (sheets.neighbours?.ownsPoint(spot)) return true
    parties.send(sheet, row, time, [time, spot.x, spot.y, spot.z, time + POSTPONED, spot.x, spot.y, spot.z])
    sheets.neighbours?.strayed(sheet.referenceAt(row), -1)
    return false
  }

  /** All have stopped before any is told, so that one's rule can't take another's arrival away. */
  private arrive(stopped: readonly Row[] | null, time: number): void {
    const { acts, parties, tending, sheets } = this.core
    const arrived = sheets.neighbours ? stopped?.filter((each) => this.arrivesHere(each, time)) : stopped
    const numbers = arrived?.map(({ sheet, row }) => sheet.numberAt(row))
    if (!arrived || !numbers) return
    const isThere = (i: number): boolean => arrived[i].sheet.numberAt(arrived[i].row) === numbers[i]
    for (const [i, { sheet, row }] of arrived.entries()) if (isThere(i)) parties.tell('arrival', sheet, row, time)
    for (const [i, { sheet, row }] of arrived.entries()) {
      const party = sheet.root.first + numbers[i]
      for (const [order, rule] of this.arrivals.entries()) {
        if (rule.kind !== sheet.kind || !isThere(i)) continue
        try {
          acts.run(time, (act) =>
            checkResult(rule.run(act.take(sheet, row), drawAt(addressHash(sheet, row), ARRIVAL + order, time))),
          )
        } catch (error) {
          acts.report('an arrival', party, error)
        }
      }
      tending.tellArrival(party)
    }
  }
}
