import type { Hider, Point, Spheres, View } from '@farfield/base'
import type { Cells } from '../portals/cells'

/** An axis-aligned box, by its least and greatest corners in metres. */
export interface Bounds {
  readonly min: Point
  readonly max: Point
}

export interface FindCellsOptions {
  /** The space to divide. Triangles outside it hide nothing. By default it is the box around them all, and 4 m more. */
  bounds?: Bounds
  /** In metres. A smaller voxel follows walls more closely, and takes longer. Default 0.25. */
  voxelSize?: number
  /** Takes the share that is done, from 0 to 1. */
  onProgress?: (share: number) => void
}

/**
 * Cells that fill a level's bounds, on both sides of every wall. Each is a set of voxels, and its one hull in `layout` is the
 * box around them, so hulls overlap: ask `locate` and `touching`. As a `Hider`, it answers for the last view.
 */
export interface FoundCells extends Cells, Hider {
  /** The space that the cells fill. */
  readonly bounds: Bounds
  /** The side, in metres, of the voxels that they were found with. */
  readonly voxelSize: number
  /** The doors' names. */
  readonly doors: readonly string[]
  /** Looks, and writes the rows below `count` that the view may see, in rising order. Returns how many, even if `out` is short. */
  cull(view: View, spheres: Spheres, count: number, out: Uint32Array): number
  /** Finds the cells that a view may see. */
  look(view: View): void
  /** Writes the cells that the last view reached. Returns how many, even if `out` is short. */
  reached(out: Uint32Array): number
  /** Doors start open. */
  setDoorOpen(name: string, isOpen: boolean): void
  /** The portals that a door shuts. */
  portalsOf(door: string): readonly number[]
  /** Visits boxes that fill the bounds without overlapping, each of which is all in one cell. The points are reused. */
  forEachBox(visit: (cell: number, min: Point, max: Point) => void): void
  /** What was found, for `loadCells`. The state of the doors is in `save` instead. */
  toBytes(): Uint8Array
}
