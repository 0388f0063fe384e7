import { FarfieldError } from '@farfield/base'
import { type CellLayout, checkLayout } from '../portals/layout'
import { withPortalsFacingOut } from '../portals/winding'
import { flood } from './flood'
import { Flow, type Sights, wordsFor } from './flow'
import { listOpenings, type Openings } from './openings'
import { BitMatrix, type Pvs } from './pvs'

export interface BakeOptions {
  /** Called as work is done, with a share that rises to 1. */
  onProgress?: (share: number) => void
}

/** A flow learns only from earlier batches, so the result is the same on any number of threads. */
export const BATCH = 64
const MOST_SET_BYTES = 0x40000000

/** The parts of a bake that one thread does. */
export class Bake {
  readonly openings: Openings
  readonly sights: Sights
  /** The openings that see least come first, since their sets prune the others' flows. */
  readonly order: Int32Array
  readonly words: number
  private readonly matrix: BitMatrix
  /** A guess at the work up to each opening in `order`. */
  private readonly work: number[] = []

  constructor(
    private readonly layout: CellLayout,
    Buffer: new (bytes: number) => ArrayBufferLike,
  ) {
    checkLayout(layout)
    this.matrix = new BitMatrix(layout.cellCount)
    this.words = wordsFor(layout.cellCount)
    const bytes = layout.portals.length * 2 * this.words * 4
    if (bytes > MOST_SET_BYTES) {
      throw new FarfieldError(
        `Baking ${layout.cellCount} cells and ${layout.portals.length} portals needs ${bytes} bytes, past the limit of 1 GiB.`,
      )
    }
    this.openings = listOpenings(withPortalsFacingOut(layout))
    this.sights = {
      sets: new Int32Array(new Buffer(bytes)),
      isDone: new Uint8Array(new Buffer(this.openings.targets.length)),
    }
    const sizes = flood(this.openings, this.sights.sets)
    this.order = Int32Array.from([...sizes.keys()].sort((a, b) => sizes[a] - sizes[b] || a - b))
    for (const opening of this.order) this.work.push((this.work.at(-1) ?? 0) + sizes[opening])
  }

  /** Takes the sets of the batch that starts at `first` in `order`, and returns the share that is done. */
  accept(first: number, sets: Int32Array): number {
    const { words, sights, order, work } = this
    const batch = order.subarray(first, first + BATCH)
    for (const [i, opening] of batch.entries()) {
      sights.sets.set(sets.subarray(i * words, (i + 1) * words), opening * words)
      sights.isDone[opening] = 1
    }
    return work[first + batch.length - 1] / work[work.length - 1]
  }

  finish(): Pvs {
    const { matrix, words, layout } = this
    const { targets } = this.openings
    for (let opening = 0; opening < targets.length; opening++)
      matrix.addAll(targets[opening ^ 1], this.sights.sets, opening * words)
    // Each direction is conservative alone, so a pair is visible only if both say so.
    matrix.mirror('both')
    seeThroughLinks(matrix, layout)
    return matrix
  }
}

/** Whoever sees one end of a portal with a transform may see all that its other end does, through any number of them. */
function seeThroughLinks(matrix: BitMatrix, { cellCount, portals }: CellLayout): void {
  const links = portals.filter(({ transform }) => transform)
  if (links.length === 0) return
  const farEnds = Array.from({ length: cellCount }, (): number[] => [])
  for (const { from, to } of links) {
    farEnds[from].push(to)
    farEnds[to].push(from)
  }
  const { bits, words } = matrix
  const direct = bits.slice()
  const queue = new Uint32Array(cellCount)
  for (let cell = 0; cell < cellCount; cell++) {
    let size = matrix.visibleFrom(cell, queue)
    for (let head = 0; head < size; head++) {
      for (const far of farEnds[queue[head]]) {
        for (let word = 0; word < words; word++) {
          let news = direct[far * words + word] & ~bits[cell * words + word]
          bits[cell * words + word] |= news
          for (; news !== 0; news &= news - 1) queue[size++] = word * 32 + 31 - Math.clz32(news & -news)
        }
      }
    }
  }
  matrix.mirror('either')
}

/** Works out which cells can see which, with every door open. `@farfield/spatial/node` does the same on threads. */
export function bakePvs(layout: CellLayout, { onProgress }: BakeOptions = {}): Pvs {
  const bake = new Bake(layout, ArrayBuffer)
  const flow = new Flow(bake.openings, bake.sights)
  const sets = new Int32Array(BATCH * bake.words)
  for (let first = 0; first < bake.order.length; first += BATCH) {
    for (const [i, opening] of bake.order.subarray(first, first + BATCH).entries())
      sets.set(flow.run(opening), i * bake.words)
    const share = bake.accept(first, sets)
    onProgress?.(share)
  }
  return bake.finish()
}
