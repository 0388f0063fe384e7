import { checkInteger, checkNumber, FarfieldError, type Point } from '@farfield/base'
import type { Chunk } from './chunk'
import type { ChunkTable } from './chunk-table'

/** A `View` will do. Velocity, in metres a second, only steers prefetch. */
export interface StreamView extends Point {
  vx?: number
  vy?: number
  vz?: number
}

/** Where one level is wanted: within `reach` cells of a view's own cell, or in every cell that `radius` metres touch. */
export type Ring = ({ reach: number; radius?: never } | { radius: number; reach?: never }) & {
  /** What a chunk of this level is expected to weigh. Default 0. */
  bytes?: number
}

/** Keeps cell coordinates small integers in every engine. */
const FARTHEST_CELL = 1e9
const MOST_CELLS = 100_000

/** A ring placed somewhere, all in cells. Its numbers are fields, since engines box fractions that are passed. */
export class RingProbe {
  x = 0.5
  y = 0.5
  z = 0.5
  /** Widens the ring, as if the view could be this far off. */
  margin = 0.5
  /** From the probe to the cell last measured. */
  distance = 0.5
  private readonly isRound: boolean
  private readonly extent: number

  constructor(
    ring: Ring,
    private readonly level: number,
    private readonly size: number,
    private readonly axes: 'xz' | 'xy' | 'xyz',
    widestMargin: number,
  ) {
    const name = `rings[${level}]`
    if ((ring.reach === undefined) === (ring.radius === undefined)) {
      throw new FarfieldError(`${name} must have either a reach, in cells, or a radius, in metres.`)
    }
    this.isRound = ring.radius !== undefined
    this.extent =
      ring.radius === undefined
        ? checkInteger(`${name}.reach`, ring.reach, 0, MOST_CELLS)
        : checkNumber(`${name}.radius`, ring.radius, 0) / size
    const side = 2 * Math.ceil(this.extent + widestMargin) + 1
    const cells = side * side * (axes === 'xyz' ? side : 1)
    if (cells > MOST_CELLS) {
      throw new FarfieldError(`${name} spans ${cells} cells, past the limit of ${MOST_CELLS}. Pass a larger size.`)
    }
  }

  moveTo(point: Point): void {
    this.x = point.x / this.size
    this.y = this.axes === 'xz' ? 0 : point.y / this.size
    this.z = this.axes === 'xy' ? 0 : point.z / this.size
  }

  /** Sets `distance` too. */
  covers(x: number, y: number, z: number): boolean {
    const gapX = Math.max(x - this.x, this.x - x - 1, 0)
    const gapY = Math.max(y - this.y, this.y - y - 1, 0)
    const gapZ = Math.max(z - this.z, this.z - z - 1, 0)
    this.distance = Math.sqrt(gapX * gapX + gapY * gapY + gapZ * gapZ)
    const { extent, margin } = this
    if (this.isRound) return this.distance <= extent + margin
    return (
      x + extent >= Math.floor(this.x - margin) &&
      x - extent <= Math.floor(this.x + margin) &&
      y + extent >= Math.floor(this.y - margin) &&
      y - extent <= Math.floor(this.y + margin) &&
      z + extent >= Math.floor(this.z - margin) &&
      z - extent <= Math.floor(this.z + margin)
    )
  }

  /** Visits the chunk of every covered cell, adding those that the table lacks. */
  forEach<Data>(table: ChunkTable<Data>, visit: (chunk: Chunk<Data>) => void): void {
    const span = (Math.floor(this.extent + this.margin) + 1) | 0
    const spanY = this.axes === 'xz' ? 0 : span
    const spanZ = this.axes === 'xy' ? 0 : span
    const midX = Math.floor(this.x) | 0
    const midY = Math.floor(this.y) | 0
    const midZ = Math.floor(this.z) | 0
    for (let y = midY - spanY; y <= midY + spanY; y++) {
      for (let z = midZ - spanZ; z <= midZ + spanZ; z++) {
        for (let x = midX - span; x <= midX + span; x++) {
          if (this.covers(x, y, z)) visit(table.obtain(this.level, x, y, z))
        }
      }
    }
  }
}

export function isUsable(view: StreamView, grid: { readonly size: number }): boolean {
  const farthest = Math.max(Math.abs(view.x), Math.abs(view.y), Math.abs(view.z))
  return farthest <= FARTHEST_CELL * grid.size && Number.isFinite((view.vx ?? 0) + (view.vy ?? 0) + (view.vz ?? 0))
}

export function unusable(name: string, { x, y, z, vx = 0, vy = 0, vz = 0 }: StreamView): FarfieldError {
  return new FarfieldError(
    `${name} must be within ${FARTHEST_CELL} cells of the origin, with a finite velocity, ` +
      `but is at (${x}, ${y}, ${z}) with velocity (${vx}, ${vy}, ${vz}).`,
  )
}
