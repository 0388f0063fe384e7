// Which cells can be seen through one opening. Sightlines are followed from cell to cell, and narrowed at each step by
// the planes that separate the first opening from the latest.
import { Clipper, PLANES_LENGTH, POLYGON_LENGTH } from './clipper'
import type { Openings } from './openings'

/** What is known of every opening. Threads share it. */
export interface Sights {
  /** For each opening, a bit for each cell that might be seen through it. Bits are only ever cleared. */
  readonly sets: Int32Array
  /** Whether an opening's set has been through a flow. */
  readonly isDone: Uint8Array
}

export const wordsFor = (cellCount: number): number => (cellCount + 31) >> 5

// At each depth: what is left of the first opening and of the latest, and the planes that bound the lines through both.
const SOURCE = 0
const PASS = POLYGON_LENGTH
const BEAM = 2 * POLYGON_LENGTH
const FRAME = BEAM + 2 * PLANES_LENGTH

/** Past this many cells in a row, all that might be seen is taken as seen, which spares the call stack. */
const DEEPEST = 1000

export class Flow extends Clipper {
  private readonly words: number
  private readonly sets: Int32Array
  /** At each depth, the cells that every opening so far might see. */
  private might = new Int32Array(0)
  private readonly found: Int32Array
  private readonly isOnPath: Uint8Array
  private source = 0
  private home = 0

  constructor(
    openings: Openings,
    private readonly sights: Sights,
  ) {
    super(openings)
    this.words = wordsFor(openings.cellCount)
    this.sets = sights.sets
    this.found = new Int32Array(this.words)
    this.isOnPath = new Uint8Array(openings.targets.length)
    this.makeRoom(64)
  }

  /** Returns a set that it reuses. */
  run(source: number): Int32Array {
    const { words, sets, found } = this
    this.source = source
    this.home = this.openings.targets[source ^ 1]
    this.might.set(sets.subarray(source * words, (source + 1) * words))
    found.fill(0)
    this.askTheOtherEnd()
    const corners = this.load(source, SOURCE)
    this.load(source, PASS)
    this.follow(0, source, corners, corners, 0, words)
    return found
  }

  private makeRoom(depth: number): void {
    const { numbers, might } = this
    this.numbers = new Float64Array(depth * FRAME)
    this.might = new Int32Array(depth * this.words)
    this.numbers.set(numbers)
    this.might.set(might)
  }

  private sees(opening: number, cell: number): boolean {
    return ((this.sets[opening * this.words + (cell >> 5)] >> cell) & 1) !== 0
  }

  /**
   * Sight is mutual, so a cell is seen only if one of its own exits might see both sides of the source. If a flow has
   * shown that already, the cell is taken as seen, which spares the costliest openings, the last, most of their work.
   */
  private askTheOtherEnd(): void {
    const { might, found, home } = this
    const { cellCount, firstExits, exits, targets } = this.openings
    const next = targets[this.source]
    found[next >> 5] |= 1 << next
    for (let cell = 0; cell < cellCount; cell++) {
      if (cell === next || ((might[cell >> 5] >> cell) & 1) === 0) continue
      let isPossible = false
      for (let i = firstExits[cell]; i < firstExits[cell + 1]; i++) {
        if (!this.sees(exits[i], home) || !this.sees(exits[i], next)) continue
        isPossible = true
        if (this.sights.isDone[exits[i]]) found[cell >> 5] |= 1 << cell
      }
      if (!isPossible) might[cell >> 5] &= ~(1 << cell)
    }
  }

  /** The cells that might be seen are in the words from `low` up to `high`. */
  private follow(
    depth: number,
    pass: number,
    sourceCorners: number,
    passCorners: number,
    low: number,
    high: number,
  ): void {
    const { words, found, isOnPath } = this
    const { firstExits, exits, targets } = this.openings
    if ((depth + 2) * FRAME > this.numbers.length) this.makeRoom(depth * 2)
    const frame = depth * FRAME
    const here = depth * words
    const next = here + words
    const cell = targets[pass]
    let beamEnd = -1
    isOnPath[pass] = 1
    for (let i = firstExits[cell]; i < firstExits[cell + 1]; i++) {
      const exit = exits[i]
      const target = targets[exit]
      const word = target >> 5
      if (word < low || word >= high || ((this.might[here + word] >> target) & 1) === 0) continue
      if (exit === (pass ^ 1) || isOnPath[exit] || !this.sees(exit ^ 1, this.home)) continue
      if (!this.narrow(here, exit, low, high)) continue
      if (beamEnd < 0) beamEnd = depth === 0 ? frame + BEAM : this.castBeam(frame, pass, sourceCorners, passCorners)
      if (depth > 0 && !this.beamHasNews(here, frame + BEAM, beamEnd, low, high)) continue
      if (((this.might[next + word] >> target) & 1) === 0) continue
      const exitCorners = this.cutExit(frame, beamEnd, pass, exit)
      if (exitCorners === 0) continue
      const left = this.cutSource(frame, pass, exit, sourceCorners, passCorners, exitCorners)
      if (left === 0) continue
      found[word] |= 1 << target
      let first = low
      let last = high - 1
      while (this.might[next + first] === 0) first++
      while (this.might[next + last] === 0) last--
      if (depth < DEEPEST) this.follow(depth + 1, exit, left, exitCorners, first, last + 1)
      else for (let each = first; each <= last; each++) found[each] |= this.might[next + each]
    }
    isOnPath[pass] = 0
  }

  /** Writes the next depth's cells, and returns whether any of them has yet to be found. */
  private narrow(here: number, exit: number, low: number, high: number): boolean {
    const { might, sets, found, words } = this
    let news = 0
    for (let word = low; word < high; word++) {
      const cells = might[here + word] & sets[exit * words + word]
      might[here + words + word] = cells
      news |= cells & ~found[word]
    }
    return news !== 0
  }

  private castBeam(frame: number, pass: number, sourceCorners: number, passCorners: number): number {
    const end = this.separate(this.source, frame + SOURCE, sourceCorners, 1, frame + PASS, passCorners, 1, frame + BEAM)
    return this.separate(pass, frame + PASS, passCorners, -1, frame + SOURCE, sourceCorners, -1, end)
  }

  /**
   * Rules out the unfound cells whose portals are all outside the beam, up to the first that isn't. Most hidden cells
   * fall out here, long before a sightline would have been followed to them.
   */
  private beamHasNews(here: number, beam: number, beamEnd: number, low: number, high: number): boolean {
    const { might, found, words } = this
    for (let word = low; word < high; word++) {
      for (let cells = might[here + words + word] & ~found[word]; cells !== 0; cells &= cells - 1) {
        const bit = cells & -cells
        if (this.touchesBox(word * 32 + 31 - Math.clz32(bit), beam, beamEnd)) return true
        might[here + word] &= ~bit
        might[here + words + word] &= ~bit
      }
    }
    return false
  }

  private touchesBox(cell: number, beam: number, beamEnd: number): boolean {
    const { numbers, tolerance } = this
    const { boxes } = this.openings
    const at = cell * 6
    for (let plane = beam; plane < beamEnd; plane += 4) {
      const a = numbers[plane]
      const b = numbers[plane + 1]
      const c = numbers[plane + 2]
      const centre = a * boxes[at] + b * boxes[at + 1] + c * boxes[at + 2] + numbers[plane + 3]
      if (centre + Math.abs(a) * boxes[at + 3] + Math.abs(b) * boxes[at + 4] + Math.abs(c) * boxes[at + 5] <= tolerance)
        return false
    }
    return true
  }

  /** Puts the part of an exit that the beam reaches in the next frame, and returns its corners. */
  private cutExit(frame: number, beamEnd: number, pass: number, exit: number): number {
    const { numbers, shapes } = this
    const at = frame + FRAME + PASS
    const x = shapes[exit * 8 + 4]
    const y = shapes[exit * 8 + 5]
    const z = shapes[exit * 8 + 6]
    const radius = shapes[exit * 8 + 7]
    let corners = this.load(exit, at)
    for (let plane = frame + BEAM; plane < beamEnd && corners > 0; plane += 4) {
      const height = numbers[plane] * x + numbers[plane + 1] * y + numbers[plane + 2] * z + numbers[plane + 3]
      if (height < radius) corners = height < -radius ? 0 : this.cut(at, corners, numbers, plane, 1)
    }
    corners = this.cut(at, corners, shapes, pass * 8, 1)
    return frame > 0 ? this.cut(at, corners, shapes, this.source * 8, 1) : corners
  }

  /** Puts the part of the source that can see that much of the exit in the next frame, and returns its corners. */
  private cutSource(
    frame: number,
    pass: number,
    exit: number,
    sourceCorners: number,
    passCorners: number,
    exitCorners: number,
  ): number {
    const { numbers } = this
    const at = frame + FRAME + SOURCE
    for (let i = 0; i < sourceCorners * 3; i++) numbers[at + i] = numbers[frame + SOURCE + i]
    let corners = this.cut(at, sourceCorners, this.shapes, exit * 8, -1)
    if (frame === 0 || corners === 0) return corners
    const start = frame + BEAM + PLANES_LENGTH
    const middle = this.separate(exit, frame + FRAME + PASS, exitCorners, -1, frame + PASS, passCorners, 1, start)
    const end = this.separate(pass, frame + PASS, passCorners, 1, frame + FRAME + PASS, exitCorners, -1, middle)
    for (let plane = start; plane < end && corners > 0; plane += 4) corners = this.cut(at, corners, numbers, plane, 1)
    return corners
  }
}
