import type { Point } from '@farfield/base'
import { grown } from './grown'

/** A stop is a time and a point, and a leg is two stops. One at rest ends at infinity, where it starts. */
export const STOP = 4
export const LEG = 2 * STOP

/** Where each row is. A settlement has a point, and a party has a leg and perhaps more stops after that. */
export class Tracks {
  numbers = new Float64Array(0)
  /** By row, for the routes that go on past their present leg. The next stop is at the end. */
  readonly later = new Map<number, number[]>()

  constructor(readonly moves: boolean) {}

  reserve(rows: number): void {
    this.numbers = grown(this.numbers, (this.moves ? LEG : 3) * rows)
  }

  /** When its present leg ends, which is never if it is at rest. */
  endOf(row: number): number {
    return this.moves ? this.numbers[LEG * row + STOP] : Number.POSITIVE_INFINITY
  }

  /** Writes the time that its leg starts, its point then, the time that it ends, and its velocity. */
  writeLine(row: number, out: Float64Array): void {
    const { numbers, moves } = this
    const at = moves ? LEG * row : 3 * row - 1
    out[0] = moves ? numbers[at] : 0
    out[STOP] = moves ? numbers[at + STOP] : Number.POSITIVE_INFINITY
    const seconds = out[STOP] - out[0]
    for (let axis = 1; axis < STOP; axis++) {
      out[axis] = numbers[at + axis]
      out[STOP + axis] = moves && seconds > 0 ? (numbers[at + STOP + axis] - numbers[at + axis]) / seconds : 0
    }
  }

  /** By the same sums as a population's routes, so that the two agree to the last bit. */
  locate(row: number, time: number, out: Point): void {
    const { numbers, moves } = this
    const start = moves ? LEG * row : 3 * row - 1
    const isOver = moves && time >= numbers[start + STOP]
    const at = isOver ? start + STOP : start
    out.x = numbers[at + 1]
    out.y = numbers[at + 2]
    out.z = numbers[at + 3]
    if (!moves || isOver || time <= numbers[at]) return
    const seconds = numbers[at + STOP] - numbers[at]
    const elapsed = time - numbers[at]
    out.x += ((numbers[at + STOP + 1] - numbers[at + 1]) / seconds) * elapsed
    out.y += ((numbers[at + STOP + 2] - numbers[at + 2]) / seconds) * elapsed
    out.z += ((numbers[at + STOP + 3] - numbers[at + 3]) / seconds) * elapsed
  }

  rest(row: number, time: number, { x, y, z }: Point): void {
    if (this.moves) this.setRoute(row, [time, x, y, z, Number.POSITIVE_INFINITY, x, y, z])
    else this.numbers.set([x, y, z], 3 * row)
  }

  /** From two or more stops. */
  setRoute(row: number, stops: readonly number[]): void {
    for (let i = 0; i < LEG; i++) this.numbers[LEG * row + i] = stops[i]
    if (stops.length > LEG) this.later.set(row, stops.slice(LEG).reverse())
    else if (this.later.size > 0) this.later.delete(row)
  }

  /** Those of its present leg and all after. One at rest has one. */
  stopsOf(row: number): number[] {
    const isResting = this.endOf(row) === Number.POSITIVE_INFINITY
    const leg = this.numbers.subarray(LEG * row, LEG * row + (isResting ? STOP : LEG))
    return [...leg, ...(this.later.get(row)?.toReversed() ?? [])]
  }

  /** Starts the next leg from the end of this one. Returns false if there was none, and it is now at rest. */
  advance(row: number): boolean {
    const { numbers } = this
    const at = LEG * row
    const later = this.later.get(row)
    for (let i = 0; i < STOP; i++) numbers[at + i] = numbers[at + STOP + i]
    if (!later) numbers[at + STOP] = Number.POSITIVE_INFINITY
    for (let i = 0; later && i < STOP; i++) numbers[at + STOP + i] = later.pop() as number
    if (later?.length === 0) this.later.delete(row)
    return later !== undefined
  }
}
