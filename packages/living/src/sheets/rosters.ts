// Who is in each collective, as a queue of runs. Newcomers take rising seats, and those who came first are the first to
// go, so a collective of any size is usually one run, and nobody who has gone can come back.
import { grown } from './grown'

/** As a birth: each was born in his own seat. From 0 up, it is the reference that the first of the run was born at. */
export const OWN = -1

/** A seat that is kept for a leaf which has an address and a record of its own. */
export const standingIn = (leaf: number): number => -2 - leaf
export const standInOf = (birth: number): number => (birth < OWN ? -2 - birth : -1)

/** A seat, how many follow on from it, and their birth. */
export type Run = [seat: number, count: number, birth: number]

const birthAfter = (birth: number, steps: number): number => (birth >= 0 ? birth + steps : birth)

export class Rosters {
  living = new Uint16Array(0)
  /** The next seat to give out. */
  cursors = new Uint32Array(0)
  /** Of all rows. */
  total = 0
  /** Runs are linked in a ring, so a row's last run leads to its first. Run 0 is none. */
  private lasts = new Uint32Array(0)
  private seats = new Uint32Array(1)
  private counts = new Uint16Array(1)
  private births = new Float64Array(1)
  private nexts = new Uint32Array(1)
  private used = 1
  private free = 0

  reserve(rows: number): void {
    this.living = grown(this.living, rows)
    this.cursors = grown(this.cursors, rows)
    this.lasts = grown(this.lasts, rows)
  }

  /** These three are of the run that goes next, in a row that has any. */
  firstSeat(row: number): number {
    return this.seats[this.nexts[this.lasts[row]]]
  }

  firstCount(row: number): number {
    return this.counts[this.nexts[this.lasts[row]]]
  }

  firstBirth(row: number): number {
    return this.births[this.nexts[this.lasts[row]]]
  }

  runsOf(row: number): Run[] {
    const runs: Run[] = []
    for (let last = this.lasts[row], run = last; last !== 0 && (runs.length === 0 || run !== last); ) {
      run = this.nexts[run]
      runs.push([this.seats[run], this.counts[run], this.births[run]])
    }
    return runs
  }

  /** NaN if nobody has the seat. */
  birthAt(row: number, seat: number): number {
    const last = this.lasts[row]
    for (let run = this.nexts[last]; last !== 0 && seat >= this.seats[run]; run = this.nexts[run]) {
      if (seat < this.seats[run] + this.counts[run]) return birthAfter(this.births[run], seat - this.seats[run])
      if (run === last) break
    }
    return Number.NaN
  }

  /** The seats must come after all that the row has. */
  append(row: number, seat: number, count: number, birth: number): void {
    const last = this.lasts[row]
    const length = this.counts[last]
    this.living[row] += count
    this.total += count
    if (
      last !== 0 &&
      this.seats[last] + length === seat &&
      birth >= OWN &&
      birth === birthAfter(this.births[last], length)
    ) {
      this.counts[last] += count
      return
    }
    const run = this.allocate()
    this.seats[run] = seat
    this.counts[run] = count
    this.births[run] = birth
    this.nexts[run] = last === 0 ? run : this.nexts[last]
    if (last !== 0) this.nexts[last] = run
    this.lasts[row] = run
  }

  /** Takes up to `most` from the first run, and returns how many. */
  shift(row: number, most: number): number {
    const last = this.lasts[row]
    const run = this.nexts[last]
    const count = Math.min(most, this.counts[run])
    this.living[row] -= count
    this.total -= count
    this.seats[run] += count
    this.counts[run] -= count
    if (this.births[run] >= 0) this.births[run] += count
    if (this.counts[run] > 0) return count
    if (run === last) this.lasts[row] = 0
    else this.nexts[last] = this.nexts[run]
    this.nexts[run] = this.free
    this.free = run
    return count
  }

  /** Takes out whoever is at a place in the queue, which may cut his run in two. */
  strike(row: number, place: number): void {
    const last = this.lasts[row]
    let [previous, run, before] = [last, this.nexts[last], place]
    for (; before >= this.counts[run]; previous = run, run = this.nexts[run]) before -= this.counts[run]
    const after = this.counts[run] - before - 1
    this.living[row]--
    this.total--
    if (after > 0) {
      const rest = before > 0 ? this.allocate() : run
      this.seats[rest] = this.seats[run] + before + 1
      this.births[rest] = birthAfter(this.births[run], before + 1)
      this.counts[rest] = after
      if (rest === run) return
      this.nexts[rest] = this.nexts[run]
      this.nexts[run] = rest
      if (run === last) this.lasts[row] = rest
    }
    this.counts[run] = before
    if (before > 0) return
    if (run === last) this.lasts[row] = previous === run ? 0 : previous
    this.nexts[previous] = this.nexts[run]
    this.nexts[run] = this.free
    this.free = run
  }

  /** Gives any one seat to someone, or with a birth of NaN, to nobody. */
  set(row: number, seat: number, birth: number): void {
    if (Number.isNaN(birth)) {
      const last = this.lasts[row]
      for (let run = this.nexts[last], before = 0; last !== 0 && seat >= this.seats[run]; run = this.nexts[run]) {
        const isHis = seat < this.seats[run] + this.counts[run]
        if (isHis) this.strike(row, before + seat - this.seats[run])
        if (isHis || run === last) break
        before += this.counts[run]
      }
      return
    }
    const runs = this.runsOf(row).flatMap(([first, count, born]): Run[] => {
      const before = seat - first
      if (before < 0 || before >= count) return [[first, count, born]]
      return [
        [first, before, born],
        [seat + 1, count - before - 1, birthAfter(born, before + 1)],
      ]
    })
    runs.push([seat, 1, birth])
    this.replace(
      row,
      runs.sort((a, b) => a[0] - b[0]),
    )
  }

  replace(row: number, runs: readonly Run[]): void {
    while (this.living[row] > 0) this.shift(row, this.living[row])
    for (const [seat, count, birth] of runs) if (count > 0) this.append(row, seat, count, birth)
  }

  private allocate(): number {
    const run = this.free || this.used++
    if (this.free !== 0) this.free = this.nexts[run]
    else if (this.used > this.seats.length) {
      this.seats = grown(this.seats, this.used)
      this.counts = grown(this.counts, this.used)
      this.births = grown(this.births, this.used)
      this.nexts = grown(this.nexts, this.used)
    }
    return run
  }
}
