import { checkInteger, checkNumber, checkPositive, FarfieldError, finishHash, mixHash } from '@farfield/base'
import { Box, listAxes, MAX_TILES, type TileAxes } from './box'
import { TileGraph } from './graph'
import { centreX, centreZ, LATTICES, type Lattice } from './lattice'

export interface TilingOptions {
  /** The shape on the XZ plane. Along Y and W, tiles stack. Default `'square'`. */
  shape?: 'square' | 'hex' | 'triangle'
  /** Tiles along each axis in use. Hexes and triangles need `x` and `z`. */
  size: TileAxes
  /** The coordinates of the first tile, which may be negative. Default 0. */
  min?: TileAxes
  /** Metres between the centres of two tiles that share a side. Default 1. */
  spacing?: number
  /** The centre of the tile whose coordinates are all 0, in metres. Default 0. */
  origin?: TileAxes
  /** Makes squares that share only a corner or an edge neighbours too. Default false. */
  diagonals?: boolean
  /** From 0 to 1: how far `writeCentre` strays. Even at 1, a centre stays in its tile. Default 0. */
  jitter?: number
  /** A uint32 for the jitter. Default 0. */
  seed?: number
}

/**
 * Numbers tiles from 0, so that any array of `count` values is a field. It stores nothing per tile.
 * Queries write tiles into `out`, and return how many there are, even if it is too short.
 */
export interface Tiling {
  /** How many tiles there are, which is the length of a field's array. */
  readonly count: number
  /** The tile with these whole coordinates, or −1 outside. Axes that are not in use are ignored. */
  tileOf(x: number, y: number, z: number, w?: number): number
  /** The tile that holds a point in metres, or −1 outside. Axes that are not in use are ignored. */
  tileAt(x: number, y: number, z: number, w?: number): number
  /** Writes x, y, z and, if there is room, w. */
  writeCoordinates(tile: number, out: Int32Array): void
  /** Writes x, y, z and, if there is room, w, in metres and with jitter. */
  writeCentre(tile: number, out: Float64Array): void
  /** The fewest moves from neighbour to neighbour. */
  distance(from: number, to: number): number
  /** The tiles that are one move away. */
  neighbours(tile: number, out: Uint32Array): number
  /** The tiles at exactly this distance. */
  ring(tile: number, distance: number, out: Uint32Array): number
  /** The tiles at this distance or less. */
  within(tile: number, distance: number, out: Uint32Array): number
  /** A shortest chain of neighbours that follows the straight line, ends included. It is the same both ways. */
  line(from: number, to: number, out: Uint32Array): number
}

class TilingState extends TileGraph implements Tiling {
  readonly count: number
  private readonly coordinates = new Int32Array(4)
  private readonly point = new Float64Array(3)
  private readonly origin: Float64Array
  private readonly spacing: number
  private readonly jitter: number
  private readonly seed: number

  constructor(
    box: Box,
    lattice: Lattice,
    { spacing = 1, origin = {}, diagonals = false, jitter = 0, seed = 0 }: TilingOptions,
  ) {
    super(box, lattice, diagonals)
    if (checkNumber("A tiling's jitter", jitter, 0) > 1) {
      throw new FarfieldError(`A tiling's jitter must be from 0 to 1, but is ${jitter}.`)
    }
    this.count = box.count
    this.origin = Float64Array.from(listAxes('origin', origin, 0), (at, axis) =>
      checkNumber(`A tiling's origin.${'xyzw'[axis]}`, at),
    )
    this.spacing = checkPositive("A tiling's spacing", spacing)
    this.jitter = jitter
    this.seed = checkInteger("A tiling's seed", seed, 0, 0xffffffff) | 0
  }

  tileOf(x: number, y: number, z: number, w = 0): number {
    if (!(Number.isInteger(x) && Number.isInteger(y) && Number.isInteger(z) && Number.isInteger(w))) {
      throw new FarfieldError(
        `A tile's coordinates must be whole numbers, but are (${x}, ${y}, ${z}, ${w}). For metres, use tileAt.`,
      )
    }
    return this.packUsed(x, y, z, w)
  }

  tileAt(x: number, y: number, z: number, w = 0): number {
    if (!(Number.isFinite(x) && Number.isFinite(y) && Number.isFinite(z) && Number.isFinite(w))) {
      throw new FarfieldError(`A point must be finite, but is (${x}, ${y}, ${z}, ${w}).`)
    }
    const { point, origin, spacing } = this
    point[0] = (x - origin[0]) / spacing
    point[2] = (z - origin[2]) / spacing
    this.lattice.locate(point)
    const layer = Math.round((y - origin[1]) / spacing)
    return this.packUsed(point[0], layer, point[2], Math.round((w - origin[3]) / spacing))
  }

  writeCoordinates(tile: number, out: Int32Array): void {
    checkRoom(out)
    this.box.unpack(tile, out)
  }

  writeCentre(tile: number, out: Float64Array): void {
    const { coordinates: at, lattice, jitter } = this
    checkRoom(out)
    this.box.unpack(tile, at)
    // Saved games depend on every bit of this: docs/reference/tiles.md fixes it.
    const hash = jitter > 0 ? mixHash(mixHash(mixHash(mixHash(this.seed, at[0]), at[1]), at[2]), at[3]) : 0
    for (let axis = 0; axis < 4; axis++) {
      let centre = axis === 0 ? centreX(lattice, at[0], at[2]) : axis === 2 ? centreZ(lattice, at[0], at[2]) : at[axis]
      if (jitter > 0 && this.box.isUsed[axis]) {
        const draw = ((finishHash(mixHash(hash, axis), 5) >> 16) + 0.5) / 32768
        centre += draw * jitter * (axis & 1 ? 0.5 : lattice.slack)
      }
      out[axis] = this.origin[axis] + centre * this.spacing
    }
  }

  ring(tile: number, distance: number, out: Uint32Array): number {
    return this.band(tile, checkDistance(distance), distance, out)
  }

  within(tile: number, distance: number, out: Uint32Array): number {
    return this.band(tile, 0, checkDistance(distance), out)
  }

  private packUsed(x: number, y: number, z: number, w: number): number {
    const { isUsed } = this.box
    return this.box.pack(isUsed[0] ? x : 0, isUsed[1] ? y : 0, isUsed[2] ? z : 0, isUsed[3] ? w : 0)
  }
}

const checkDistance = (distance: number): number => checkInteger('A distance in tiles', distance, 0, MAX_TILES)

function checkRoom(out: ArrayLike<number>): void {
  if (out.length < 3)
    throw new FarfieldError(`The array must have room for x, y and z, but its length is ${out.length}.`)
}

/** Numbers up to 2,147,483,647 tiles and computes where each is. It stores nothing for a tile. */
export function createTiling(options: TilingOptions): Tiling {
  const { shape = 'square', size, min = {}, diagonals } = options
  if (!Object.hasOwn(LATTICES, shape)) {
    throw new FarfieldError(`A tiling's shape must be 'square', 'hex' or 'triangle', but is '${shape}'.`)
  }
  const box = new Box(size, min)
  if (shape !== 'square') {
    if (diagonals) throw new FarfieldError(`Only squares have diagonals, but the shape is '${shape}'.`)
    if (!(box.isUsed[0] && box.isUsed[2])) {
      throw new FarfieldError(
        `A ${shape} tiling lies on XZ, so its size needs x and z, but is ${JSON.stringify(size)}.`,
      )
    }
  }
  if (shape === 'triangle' && size.x === 1) {
    throw new FarfieldError("A triangle tiling's size.x must be at least 2 for its rows to connect, but is 1.")
  }
  return new TilingState(box, LATTICES[shape], options)
}
