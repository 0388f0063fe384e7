// A party's leg is cut into stretches of at most a cell. It is filed by the middle of each, and swept as each begins.

import type { Point } from '@farfield/base'
import { ScratchPoint } from '@farfield/base/internal'
import FlatQueue from 'flatqueue'
import type { Grid } from '../sheets/grid'
import type { Row, Sheet } from '../sheets/sheet'
import type { Sheets } from '../sheets/sheets'
import { LEG, STOP } from '../sheets/tracks'

const NEVER = Number.POSITIVE_INFINITY

export class Travel {
  /** Told as a stretch begins, with its two ends. */
  onStretch: (sheet: Sheet, row: number, time: number, from: Point, to: Point) => void = () => {}
  /** An id is a row and a kind. An entry is never taken out early, but checked against `dueAt` when it is met. */
  private queue = new FlatQueue<number>(0)
  private readonly due: number[] = []
  private readonly line = new Float64Array(LEG)
  private readonly from = new ScratchPoint()
  private readonly middle = new ScratchPoint()
  private readonly to = new ScratchPoint()

  constructor(private readonly sheets: Sheets) {}

  /** When something may next be due. */
  get next(): number {
    return this.queue.length > 0 ? this.queue.values[0] : NEVER
  }

  begin(sheet: Sheet, row: number, time: number): void {
    this.file(sheet, row, time)
    if (this.queue.length === this.queue.capacity) this.requeue()
    else this.enqueue(sheet, row)
    this.onStretch(sheet, row, time, this.from, this.to)
  }

  /** Files every party afresh, and then sweeps them all. */
  restart(time: number): void {
    this.forEachParty((sheet, row) => this.file(sheet, row, time))
    this.requeue()
    this.forEachParty((sheet, row) => {
      this.file(sheet, row, time)
      this.onStretch(sheet, row, time, this.from, this.to)
    })
  }

  /** Moves on all that are due at `next`, and returns those that have arrived, by row. */
  advance(): Row[] | null {
    const { queue, due, next: time } = this
    const { forms } = this.sheets
    let arrived: Row[] | null = null
    while (queue.length > 0 && queue.values[0] === time) due.push(queue.pop() as number)
    if (due.length > 1) due.sort((a, b) => b - a)
    while (due.length > 0) {
      const id = due.pop() as number
      const sheet = forms[id % forms.length].sheets[0]
      const row = Math.floor(id / forms.length)
      if (sheet.dueAt[row] !== time) continue
      let isMoving = true
      // Legs of no length are passed at once.
      while (isMoving && sheet.tracks.endOf(row) <= time) isMoving = sheet.tracks.advance(row)
      this.begin(sheet, row, time)
      if (isMoving) continue
      arrived ??= []
      arrived.push({ sheet, row })
    }
    return arrived
  }

  /** Drops the entries that are out of date, and leaves room for a quarter more. */
  private requeue(): void {
    const rows = this.sheets.all.reduce((sum, { serials }) => sum + (serials?.rows ?? 0), 0)
    const capacity = rows + (rows >> 2) + 32
    if (capacity > this.queue.capacity) this.queue = new FlatQueue(capacity)
    this.queue.clear()
    this.forEachParty((sheet, row) => this.enqueue(sheet, row))
  }

  private forEachParty(each: (sheet: Sheet, row: number) => void): void {
    for (const sheet of this.sheets.all)
      for (let row = 0; sheet.serials && row < sheet.rows; row++) if (sheet.has(row)) each(sheet, row)
  }

  private enqueue({ dueAt, form }: Sheet, row: number): void {
    if (dueAt[row] < NEVER) this.queue.push(row * this.sheets.forms.length + form.number, dueAt[row])
  }

  private file(sheet: Sheet, row: number, time: number): void {
    const { line, from, middle, to } = this
    const { tracks } = sheet
    const grid = sheet.grid as Grid
    tracks.writeLine(row, line)
    const speed = Math.sqrt(line[5] * line[5] + line[6] * line[6] + line[7] * line[7])
    const end = time + grid.cellSize / speed
    // A stretch too short for the clock to tell would never end.
    sheet.dueAt[row] = end > time ? Math.min(end, line[STOP]) : line[STOP]
    tracks.locate(row, time, from)
    tracks.locate(row, speed > 0 ? sheet.dueAt[row] : time, to)
    middle.x = (from.x + to.x) / 2
    middle.y = (from.y + to.y) / 2
    middle.z = (from.z + to.z) / 2
    grid.set(row, middle)
  }
}
