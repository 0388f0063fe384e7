// Rows by the cell of a plane that they are filed in. Cells come in dense tiles, and only tiles with rows exist.
import type { Point } from '@farfield/base'
import { grown } from './grown'

const SHIFT = 4
const SIDE = 1 << SHIFT
const CELLS = SIDE * SIDE
const NONE = -1

interface Tile {
  readonly id: number
  readonly across: number
  readonly down: number
  count: number
  /** How far off the plane its rows have ever been filed. */
  low: number
  high: number
}

export type TileListener = (tile: number, sphere: (Point & { radius: number }) | null) => void

export class Grid {
  /** What the last `collect` or `collectTile` found. */
  found = new Int32Array(64)
  private heads = new Int32Array(0)
  private nexts = new Int32Array(0)
  private cells = new Int32Array(0)
  private readonly tiles: Tile[] = []
  private readonly spare: number[] = []
  private readonly columns = new Map<number, Map<number, Tile>>()

  constructor(
    readonly cellSize: number,
    private readonly isUpright: boolean,
    /** Hears of a sphere that holds each tile's points, whenever that changes. */
    private readonly onTile?: TileListener,
  ) {}

  set(row: number, point: Point): void {
    const across = Math.floor(point.x / this.cellSize)
    const down = Math.floor((this.isUpright ? point.y : point.z) / this.cellSize)
    const height = this.isUpright ? point.z : point.y
    const tile = this.tileAt(across >> SHIFT, down >> SHIFT) ?? this.addTile(across >> SHIFT, down >> SHIFT)
    const cell = tile.id * CELLS + (down & (SIDE - 1)) * SIDE + (across & (SIDE - 1))
    if (height < tile.low || height > tile.high) this.stretch(tile, height)
    if (row >= this.cells.length) {
      this.cells = grown(this.cells, row + 1, NONE)
      this.nexts = grown(this.nexts, row + 1)
    }
    if (this.cells[row] === cell) return
    tile.count++
    this.delete(row)
    this.cells[row] = cell
    this.nexts[row] = this.heads[cell]
    this.heads[cell] = row
  }

  delete(row: number): void {
    const { heads, nexts } = this
    const cell = this.cells[row] ?? NONE
    if (cell === NONE) return
    if (heads[cell] === row) heads[cell] = nexts[row]
    else {
      let before = heads[cell]
      while (nexts[before] !== row) before = nexts[before]
      nexts[before] = nexts[row]
    }
    this.cells[row] = NONE
    const tile = this.tiles[cell >> (2 * SHIFT)]
    if (--tile.count > 0) return
    const column = this.columns.get(tile.across) as Map<number, Tile>
    column.delete(tile.down)
    if (column.size === 0) this.columns.delete(tile.across)
    this.spare.push(tile.id)
    this.onTile?.(tile.id, null)
  }

  /** Lists the rows that may be filed within `margin` of the box between two points, and returns how many. */
  collect(from: Point, to: Point, margin: number): number {
    const { cellSize } = this
    const first = this.isUpright ? from.y : from.z
    const second = this.isUpright ? to.y : to.z
    const left = Math.floor((Math.min(from.x, to.x) - margin) / cellSize)
    const right = Math.floor((Math.max(from.x, to.x) + margin) / cellSize)
    const top = Math.floor((Math.min(first, second) - margin) / cellSize)
    const bottom = Math.floor((Math.max(first, second) + margin) / cellSize)
    let count = 0
    // A box of more tiles than there are is quicker to answer from the tiles.
    if (((right - left) / SIDE) * ((bottom - top) / SIDE) > this.tiles.length) {
      for (const column of this.columns.values())
        for (const tile of column.values()) count = this.collectIn(tile, left, right, top, bottom, count)
      return count
    }
    for (let across = left >> SHIFT; across <= right >> SHIFT; across++) {
      for (let down = top >> SHIFT; down <= bottom >> SHIFT; down++) {
        const tile = this.tileAt(across, down)
        if (tile) count = this.collectIn(tile, left, right, top, bottom, count)
      }
    }
    return count
  }

  collectTile(id: number): number {
    const tile = this.tiles[id]
    const [left, top] = [tile.across * SIDE, tile.down * SIDE]
    return this.collectIn(tile, left, left + SIDE, top, top + SIDE, 0)
  }

  private collectIn(tile: Tile, left: number, right: number, top: number, bottom: number, start: number): number {
    const { heads, nexts } = this
    const firstAcross = Math.max(left - tile.across * SIDE, 0)
    const lastAcross = Math.min(right - tile.across * SIDE, SIDE - 1)
    const lastDown = Math.min(bottom - tile.down * SIDE, SIDE - 1)
    let count = start
    if (this.found.length < count + tile.count) this.found = grown(this.found, 2 * (count + tile.count))
    const { found } = this
    for (let down = Math.max(top - tile.down * SIDE, 0); down <= lastDown; down++) {
      for (let across = firstAcross; across <= lastAcross; across++)
        for (let row = heads[tile.id * CELLS + down * SIDE + across]; row !== NONE; row = nexts[row])
          found[count++] = row
    }
    return count
  }

  private tileAt(across: number, down: number): Tile | undefined {
    return this.columns.get(across)?.get(down)
  }

  private addTile(across: number, down: number): Tile {
    const id = this.spare.pop() ?? this.tiles.length
    const tile = { id, across, down, count: 0, low: Number.POSITIVE_INFINITY, high: Number.NEGATIVE_INFINITY }
    this.tiles[id] = tile
    this.heads = grown(this.heads, (id + 1) * CELLS, NONE)
    this.columns.set(across, (this.columns.get(across) ?? new Map()).set(down, tile))
    return tile
  }

  private stretch(tile: Tile, height: number): void {
    const width = SIDE * this.cellSize
    tile.low = Math.min(tile.low, height - this.cellSize)
    tile.high = Math.max(tile.high, height + this.cellSize)
    const [down, middle, depth] = [(tile.down + 0.5) * width, (tile.low + tile.high) / 2, tile.high - tile.low]
    this.onTile?.(tile.id, {
      x: (tile.across + 0.5) * width,
      y: this.isUpright ? down : middle,
      z: this.isUpright ? middle : down,
      radius: Math.sqrt(2 * width * width + depth * depth) / 2,
    })
  }
}
