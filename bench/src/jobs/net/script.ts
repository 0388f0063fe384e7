// What each player does in each step. It goes by a seed alone, so both sides get the same.
import type { Point } from '@farfield/base'
import type { Reference } from '@farfield/collective'
import { createRandom } from '../../job'
import { COLUMNS, DT, HERTZ, ROWS, SPACING, SPEED, WOLVES } from './game'

export interface Scene {
  readonly players: number
  /** Whether all stay in one place. Otherwise each starts anywhere on the moor. */
  readonly isCrowded?: boolean
}

export const STILL = { x: 0, z: 0 }

const SECONDS_BETWEEN_TURNS = 2
const CROWD_RADIUS = 20
/** Nobody starts nearer to the moor's edge. */
const BORDER = 200

export class Script {
  readonly start: Point
  input = STILL
  /** The wolf that it hits in this step, or −1. */
  target: Reference = -1
  private readonly at: Point
  private readonly random: () => number
  private untilHit: number

  constructor(
    private readonly isCrowded: boolean,
    seed: number,
  ) {
    this.random = createRandom(seed)
    const [width, depth] = [COLUMNS, ROWS].map((cells) => (isCrowded ? CROWD_RADIUS : cells * SPACING - 2 * BORDER))
    this.start = { x: (this.random() - 0.5) * width, y: 0, z: (this.random() - 0.5) * depth }
    this.at = { ...this.start }
    this.untilHit = Math.floor(this.random() * HERTZ)
  }

  play(): void {
    const { at, random, input } = this
    const isLeaving = this.isCrowded && Math.hypot(at.x, at.z) > CROWD_RADIUS && at.x * input.x + at.z * input.z > 0
    if (input === STILL || isLeaving || random() < DT / SECONDS_BETWEEN_TURNS) {
      const heading = isLeaving ? Math.atan2(-at.z, -at.x) + 2 * random() - 1 : 2 * Math.PI * random()
      // As a stick gives it, in 32 bits.
      this.input = { x: Math.fround(Math.cos(heading)), z: Math.fround(Math.sin(heading)) }
    }
    at.x += SPEED * this.input.x * DT
    at.z += SPEED * this.input.z * DT
    this.target = this.untilHit === 0 ? this.chooseWolf() : -1
    this.untilHit = (this.untilHit || HERTZ) - 1
  }

  rest(): void {
    this.input = STILL
    this.target = -1
  }

  /** Any of a pack whose den is near enough for all of it to be in range. */
  private chooseWolf(): Reference {
    const { at, random } = this
    const cellOf = (metres: number, cells: number): number =>
      Math.round((metres + 20 * (random() - 0.5)) / SPACING + (cells - 1) / 2)
    return (cellOf(at.z, ROWS) * COLUMNS + cellOf(at.x, COLUMNS)) * WOLVES + Math.floor(random() * WOLVES)
  }
}

export function scriptsFor({ players, isCrowded = false }: Scene): Script[] {
  const random = createRandom(18)
  // Seeds that follow one another in a stream would give the same stream, one step on.
  return Array.from({ length: players }, () => new Script(isCrowded, 1 + Math.floor(random() ** 2 * 0x7ffffff0)))
}
