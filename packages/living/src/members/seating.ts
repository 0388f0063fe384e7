// A seat is `epoch × count + slot`, so giving seats out in order goes round and round the slots, each time in a new epoch.
import { FarfieldError } from '@farfield/base'
import { type Tending, VACANT } from '@farfield/collective/tending'
import { OWN } from '../sheets/rosters'
import type { Sheet } from '../sheets/sheet'

const MOST_SEATS = 0x3fffffff

export class Seating {
  constructor(private readonly tending: Tending) {}

  roomIn(sheet: Sheet, row: number): number {
    return Math.max(sheet.kind.count - sheet.rosters.living[row] - (this.claimsOn(sheet, row)?.size ?? 0), 0)
  }

  /** There must be room. */
  nextSeat(sheet: Sheet, row: number): number {
    const taken = this.takenUnlessClear(sheet, row, 1)
    let seat = sheet.rosters.cursors[row]
    while (taken?.[seat % sheet.kind.count]) seat++
    return seat
  }

  /** The slots that some newcomers would get, if the claims on some others were given up. */
  nextSlots(sheet: Sheet, row: number, newcomers: number, givenUp: readonly number[]): Set<number> {
    const { count } = sheet.kind
    const taken = this.takenUnlessClear(sheet, row, newcomers) ?? new Uint8Array(count)
    for (const slot of givenUp) taken[slot] = 0
    const slots = Array.from({ length: count }, (_, i) => (sheet.rosters.cursors[row] + i) % count)
    return new Set(slots.filter((slot) => !taken[slot]).slice(0, newcomers))
  }

  /** Seats some who were born one after another. There must be room. It adds their seats to `given`. */
  seat(sheet: Sheet, row: number, count: number, birth: number, given: number[] | null): void {
    const { rosters, kind } = sheet
    if (count === 0) return
    if (rosters.cursors[row] > MOST_SEATS)
      throw new FarfieldError(`One ${kind.name} has had ${MOST_SEATS} members, which is the most.`)
    const taken = this.takenUnlessClear(sheet, row, count)
    let seat = rosters.cursors[row]
    for (let done = 0; done < count; ) {
      while (taken?.[seat % kind.count]) seat++
      const length = taken ? 1 : count
      rosters.append(row, seat, length, birth >= 0 ? birth + done : birth)
      for (let i = 0; given && i < length; i++) given.push(seat + i)
      seat += length
      done += length
    }
    rosters.cursors[row] = seat
  }

  writeEpochs({ rosters, kind }: Sheet, row: number, epochs: Uint32Array): void {
    epochs.fill(VACANT)
    for (const [first, count, birth] of rosters.runsOf(row))
      for (let seat = first; birth >= OWN && seat < first + count; seat++) epochs[seat % kind.count] = seat / kind.count
  }

  private claimsOn(sheet: Sheet, row: number): ReadonlySet<number> | undefined {
    return this.tending.hasClaims ? this.tending.claimsOn(sheet.referenceAt(row)) : undefined
  }

  /** By slot, whether it is taken. Null if the next so many seats are sure to be free, as they nearly always are. */
  private takenUnlessClear(sheet: Sheet, row: number, wanted: number): Uint8Array | null {
    const { rosters, kind } = sheet
    const claims = this.claimsOn(sheet, row)
    const span = rosters.living[row] === 0 ? 0 : rosters.cursors[row] - rosters.firstSeat(row)
    if (!claims && span + wanted <= kind.count) return null
    const taken = new Uint8Array(kind.count)
    for (const slot of claims ?? []) taken[slot] = 1
    for (const [first, count] of rosters.runsOf(row))
      for (let seat = first; seat < first + count; seat++) taken[seat % kind.count] = 1
    return taken
  }
}
