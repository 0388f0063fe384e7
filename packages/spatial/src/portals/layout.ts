import { checkInteger, checkNumber, type Point, type Rotation } from '@farfield/base'

export const MOST_CELLS = 1_000_000
export const MOST_CORNERS = 64

/** Turns about the origin, and then moves. */
export interface RigidTransform extends Point, Rotation {}

/** An opening between two cells, which works both ways. */
export interface Portal {
  readonly from: number
  readonly to: number
  /** Convex and flat. By the right-hand rule, its normal points out of `from`. */
  readonly polygon: readonly Point[]
  /** Joins distant places: it takes the polygon, and whatever goes through, from `from`'s side to `to`'s. */
  readonly transform?: RigidTransform
}

/** A unit normal and an offset. A point p is inside where normal · p + offset ≥ 0. */
export interface Plane extends Point {
  offset: number
}

/** A convex part of a cell: a box, less whatever is outside any of `planes`. */
export interface Hull {
  readonly cell: number
  readonly min: Point
  readonly max: Point
  /** Cut the box down to any convex shape. */
  readonly planes?: readonly Plane[]
}

/** Cells, numbered from 0, and the portals between them. It is plain data. */
export interface CellLayout {
  /** At most 1,000,000. */
  readonly cellCount: number
  readonly portals: readonly Portal[]
  /** The space that cells fill, for finding the cell of a point. A cell may have several, or none. */
  readonly hulls?: readonly Hull[]
}

/** Throws unless every portal joins cells that exist, with three or more finite corners. */
export function checkLayout({ cellCount, portals }: CellLayout): void {
  checkInteger('The number of cells', cellCount, 1, MOST_CELLS)
  for (const [i, { from, to, polygon }] of portals.entries()) {
    checkInteger(`The from of portal ${i}`, from, 0, cellCount - 1)
    checkInteger(`The to of portal ${i}`, to, 0, cellCount - 1)
    checkInteger(`The number of corners of portal ${i}`, polygon.length, 3, MOST_CORNERS)
    for (const { x, y, z } of polygon) checkNumber(`The sum of a corner's coordinates in portal ${i}`, x + y + z)
  }
}
