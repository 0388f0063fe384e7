import type { Box } from './box'
import { centreX, centreZ, type Lattice } from './lattice'

/** Which tiles of a box are how many steps apart. It knows nothing of metres or jitter. */
export class TileGraph {
  private readonly here = new Int32Array(4)
  private readonly there = new Int32Array(4)
  private readonly heading = new Float64Array(4)
  /** The x, y, z and w of each move to a neighbour, by `parityOf` the tile that it starts from. */
  private readonly moves: readonly Int8Array[]

  constructor(
    protected readonly box: Box,
    protected readonly lattice: Lattice,
    private readonly hasDiagonals: boolean,
  ) {
    this.moves = [0, 1, 2, 3].map((parity) => this.listMoves(parity & 1, parity >> 1))
  }

  distance(from: number, to: number): number {
    const { here, there } = this
    this.box.unpack(from, here)
    this.box.unpack(to, there)
    return this.steps(here, there[0], there[1], there[2], there[3])
  }

  neighbours(tile: number, out: Uint32Array): number {
    const { box, here } = this
    box.unpack(tile, here)
    const moves = this.moves[parityOf(here[0], here[2])]
    let count = 0
    for (let i = 0; i < moves.length; i += 4) {
      const next = box.pack(here[0] + moves[i], here[1] + moves[i + 1], here[2] + moves[i + 2], here[3] + moves[i + 3])
      if (next >= 0) out[count++] = next
    }
    return count
  }

  /** The tiles from `inner` to `outer` steps away, in rising order. */
  protected band(tile: number, inner: number, outer: number, out: Uint32Array): number {
    const { box, here } = this
    const { min, max } = box
    box.unpack(tile, here)
    const lastX = Math.min(max[0], here[0] + outer)
    let count = 0
    for (let w = Math.max(min[3], here[3] - outer); w <= Math.min(max[3], here[3] + outer); w++) {
      for (let y = Math.max(min[1], here[1] - outer); y <= Math.min(max[1], here[1] + outer); y++) {
        for (let z = Math.max(min[2], here[2] - outer); z <= Math.min(max[2], here[2] + outer); z++) {
          for (let x = Math.max(min[0], here[0] - outer); x <= lastX; ) {
            const steps = this.steps(here, x, y, z, w)
            const miss = Math.max(inner - steps, steps - outer)
            if (miss <= 0) out[count++] = box.pack(x, y, z, w)
            // A move along X changes the distance by at most 1, so a ring's hollow can be jumped.
            x += Math.max(1, miss)
          }
        }
      }
    }
    return count
  }

  line(from: number, to: number, out: Uint32Array): number {
    const { here, there, heading, lattice } = this
    const length = this.distance(from, to)
    // Always walking from the lower tile breaks ties the same way in both directions.
    let tile = Math.min(from, to)
    this.box.unpack(tile, here)
    this.box.unpack(Math.max(from, to), there)
    heading[0] = centreX(lattice, there[0], there[2]) - centreX(lattice, here[0], here[2])
    heading[1] = there[1] - here[1]
    heading[2] = centreZ(lattice, there[0], there[2]) - centreZ(lattice, here[0], here[2])
    heading[3] = there[3] - here[3]
    for (let done = 0; done <= length; done++) {
      out[from < to ? done : length - done] = tile
      if (done < length) tile = this.straightestStep(tile, length - done - 1)
    }
    return length + 1
  }

  /** Of the neighbours that are `left` steps from `there`, the one nearest the line along `heading`. */
  private straightestStep(tile: number, left: number): number {
    const { box, here, there, heading, lattice } = this
    box.unpack(tile, here)
    const moves = this.moves[parityOf(here[0], here[2])]
    const span = heading[0] * heading[0] + heading[1] * heading[1] + heading[2] * heading[2] + heading[3] * heading[3]
    let best = -1
    let least = Number.POSITIVE_INFINITY
    for (let i = 0; i < moves.length; i += 4) {
      const x = here[0] + moves[i]
      const y = here[1] + moves[i + 1]
      const z = here[2] + moves[i + 2]
      const w = here[3] + moves[i + 3]
      const next = box.pack(x, y, z, w)
      if (next < 0 || this.steps(there, x, y, z, w) !== left) continue
      let dx = centreX(lattice, x, z) - centreX(lattice, there[0], there[2])
      let dy = y - there[1]
      let dz = centreZ(lattice, x, z) - centreZ(lattice, there[0], there[2])
      let dw = w - there[3]
      const along = (dx * heading[0] + dy * heading[1] + dz * heading[2] + dw * heading[3]) / span
      dx -= along * heading[0]
      dy -= along * heading[1]
      dz -= along * heading[2]
      dw -= along * heading[3]
      const stray = dx * dx + dy * dy + dz * dz + dw * dw
      if (stray < least) {
        least = stray
        best = next
      }
    }
    return best
  }

  private steps(from: Int32Array, x: number, y: number, z: number, w: number): number {
    const dy = Math.abs(y - from[1])
    const dw = Math.abs(w - from[3])
    if (this.hasDiagonals) return Math.max(Math.abs(x - from[0]), dy, Math.abs(z - from[2]), dw)
    return this.lattice.steps(from[0], from[2], x, z) + dy + dw
  }

  private listMoves(column: number, row: number): Int8Array {
    const from = Int32Array.of(column, 0, row, 0)
    const [xs, ys, zs, ws] = this.box.isUsed.map((isUsed) => (isUsed ? [-1, 0, 1] : [0]))
    const moves = ws.flatMap((w) => ys.flatMap((y) => zs.flatMap((z) => xs.map((x) => [x, y, z, w]))))
    return Int8Array.from(moves.filter(([x, y, z, w]) => this.steps(from, column + x, y, row + z, w) === 1).flat())
  }
}

/** Every lattice repeats after two columns and two rows. */
const parityOf = (column: number, row: number): number => (column & 1) | ((row & 1) << 1)
