/** An endless tiling of the XZ plane. Neighbouring centres are 1 apart, and tile (0, 0) is centred on the origin. */
export interface Lattice {
  /** How far a centre can move along X and Z at once and stay in its tile. */
  readonly slack: number
  readonly columnPitch: number
  readonly rowPitch: number
  readonly shiftX: number
  readonly shiftZ: number
  /** The fewest edges crossed between two tiles. */
  steps(fromColumn: number, fromRow: number, toColumn: number, toRow: number): number
  /** Replaces a point's x and z, at 0 and 2, with the column and row of its tile. */
  locate(point: Float64Array): void
}

// Fractions never pass through a lattice's methods: in a game with several shapes, each would be boxed.
export const centreX = (lattice: Lattice, column: number, row: number): number =>
  column * lattice.columnPitch + (row & 1) * lattice.shiftX
export const centreZ = (lattice: Lattice, column: number, row: number): number =>
  row * lattice.rowPitch + ((column + row) & 1) * lattice.shiftZ

/** √3 / 2. */
const RISE = 0.8660254037844386
/** Half the side of a square that fits in the circle inside a tile. */
const ROUND_SLACK = 0.35

const square: Lattice = {
  slack: 0.5,
  columnPitch: 1,
  rowPitch: 1,
  shiftX: 0,
  shiftZ: 0,
  steps: (fromColumn, fromRow, toColumn, toRow) => Math.abs(toColumn - fromColumn) + Math.abs(toRow - fromRow),
  locate(point) {
    point[0] = Math.round(point[0])
    point[2] = Math.round(point[2])
  },
}

/** Odd rows are shifted half a tile toward +X, so that a field is a rectangle. */
const hex: Lattice = {
  slack: ROUND_SLACK,
  columnPitch: 1,
  rowPitch: RISE,
  shiftX: 0.5,
  shiftZ: 0,
  steps(fromColumn, fromRow, toColumn, toRow) {
    const down = toRow - fromRow
    const slant = toColumn - (toRow >> 1) - (fromColumn - (fromRow >> 1))
    return Math.max(Math.abs(down), Math.abs(slant), Math.abs(down + slant))
  },
  locate(point) {
    // The nearest centre is in one of the two rows that the point lies between.
    const first = Math.floor(point[2] / RISE)
    const shifted = point[0] - (first & 1) / 2
    const across = Math.abs(shifted - Math.round(shifted))
    const down = point[2] - first * RISE
    const row = across / 2 + down * RISE < 0.5 ? first : first + 1
    point[0] = Math.round(point[0] - (row & 1) / 2)
    point[2] = row
  },
}

/** A triangle points toward +Z where column + row is even, and toward −Z elsewhere. */
const triangle: Lattice = {
  slack: ROUND_SLACK,
  columnPitch: RISE,
  rowPitch: 1.5,
  shiftX: 0,
  shiftZ: 0.5,
  // The edges form three families of parallel lines, and each step crosses one line.
  steps: (fromColumn, fromRow, toColumn, toRow) =>
    Math.abs(toRow - fromRow) +
    Math.abs(((toColumn + toRow + 1) >> 1) - ((fromColumn + fromRow + 1) >> 1)) +
    Math.abs(((toColumn - toRow) >> 1) - ((fromColumn - fromRow) >> 1)),
  locate(point) {
    const across = point[0] / RISE + 1
    const down = (point[2] + 0.5) / 1.5
    point[0] = Math.floor((across + down) / 2) + Math.floor((across - down) / 2)
    point[2] = Math.floor(down)
  },
}

export const LATTICES = { square, hex, triangle }
