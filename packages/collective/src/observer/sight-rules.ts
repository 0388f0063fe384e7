// Rules that heed walls. A sphere is ruled out only if every leaf in it would be, so no answer depends on the walk.

import { checkNumber, FarfieldError, type Point } from '@farfield/base'
import { ScratchPoint } from '@farfield/base/internal'
import type { Probe } from './eye'
import { type Judge, type Rule, rule, type Senses } from './rules'

/** The `cells` of `@farfield/spatial` fit. */
export interface CellFinder {
  /** −1 if the point is in no cell. */
  locate(x: number, y: number, z: number): number
  /** Writes the cells that a sphere may touch, and returns how many, even if `out` is short. */
  touching?(x: number, y: number, z: number, radius: number, out: Uint32Array): number
  /** Whether all of a sphere is within `gap` of cells. With this and `touching`, hidden collectives are passed over whole. */
  covers?(x: number, y: number, z: number, radius: number, gap: number): boolean
  /** If cells are made of voxels, an eye or a leaf is in all that are this near, since `locate` may give one behind a wall. */
  readonly voxelSize?: number
}

/** A PVS fits. To heed doors, answer from cells that are awake. */
export interface CellSight {
  canSee(from: number, to: number): boolean
}

/** The occluder of `@farfield/spatial/occlusion` fits. */
export interface Obstruction {
  /** Whether no part of a sphere can be seen from a point. It must hide every sphere inside one that it hides. */
  hidesFrom(eye: Point, x: number, y: number, z: number, radius: number): boolean
}

export interface EyeOptions {
  /** The metres from the observer's position up to its eye, for a position that is on the floor. Default 0. */
  eyeHeight?: number
}

export interface SightOptions extends EyeOptions {
  /** A leaf is wanted once it is within this many metres of showing, and let go at twice that. Default 1. */
  margin?: number
  /** The observer also looks from this many metres to each of four sides, walls permitting. Default: the margin. */
  lean?: number
}

/** `lookFrom` is called whenever the eye has moved, and in each plan, since the walls may have. */
function judgeSight(
  senses: Senses,
  eyeHeight: number,
  lookFrom: (eye: Point) => void,
  canShow: (probe: Probe) => boolean,
): Judge {
  const eye = new ScratchPoint()
  eye.x = Number.NaN
  senses.preparations.push(() => {
    eye.x = Number.NaN
  })
  return (probe) => {
    const from = probe.eye
    if (from.x !== eye.x || from.y + eyeHeight !== eye.y || from.z !== eye.z) {
      eye.x = from.x
      eye.y = from.y + eyeHeight
      eye.z = from.z
      lookFrom(eye)
    }
    probe.isWanted = canShow(probe)
    probe.score = probe.isWanted ? Number.POSITIVE_INFINITY : 0
    if (senses.values) senses.values.inSight = Number(probe.isWanted)
  }
}

class CellList {
  ids = new Uint32Array(64)
  count = 0

  constructor(private readonly cells: CellFinder) {}

  findAt(x: number, y: number, z: number): void {
    const cell = this.cells.locate(x, y, z)
    this.ids[0] = cell
    this.count = Number(cell >= 0)
  }

  /** With no `touching`, the centre stands for the sphere. */
  findAround(x: number, y: number, z: number, radius: number): void {
    if (!this.cells.touching) this.findAt(x, y, z)
    else this.count = this.cells.touching(x, y, z, radius, this.ids)
    if (this.count <= this.ids.length) return
    this.ids = new Uint32Array(2 * this.count)
    this.findAround(x, y, z, radius)
  }
}

/** Leaves in cells that can be seen from the observer's. Whatever is in no cell can't be ruled out. */
export function inSightThrough(cells: CellFinder, sight: CellSight, { eyeHeight = 0 }: EyeOptions = {}): Rule {
  checkNumber('The eyeHeight of inSightThrough', eyeHeight)
  return rule((senses) => {
    const own = new CellList(cells)
    const touched = new CellList(cells)
    function canShow({ x, y, z, radius, metres, kind }: Probe): boolean {
      if (own.count === 0 || (radius > 0 && (metres === 0 || !cells.touching || !cells.covers))) return true
      const reach = Math.max(kind.radius + kind.stray, cells.voxelSize ?? 0)
      touched.findAround(x, y, z, radius + reach)
      for (let from = 0; from < own.count; from++)
        for (let to = 0; to < touched.count; to++) if (sight.canSee(own.ids[from], touched.ids[to])) return true
      return touched.count === 0 || (radius > 0 && !cells.covers?.(x, y, z, radius, reach))
    }
    function lookFrom({ x, y, z }: Point): void {
      own.findAt(x, y, z)
      if (own.count > 0 && cells.voxelSize) own.findAround(x, y, z, cells.voxelSize)
    }
    return judgeSight(senses, eyeHeight, lookFrom, canShow)
  })
}

const SIDES_X = [1, 0, -1, 0]
const SIDES_Z = [0, 1, 0, -1]
/** An eye leans only where it can see this much farther, so that it never ends up in a wall or past one. */
const CLEARANCE = 1.5

/** Leaves that nothing hides from the observer, whichever way it faces. An orthographic view rules none out. */
export function inSightPast(walls: Obstruction, options: SightOptions = {}): Rule {
  const { margin = 1, lean = margin, eyeHeight = 0 } = options
  if (typeof walls?.hidesFrom !== 'function')
    throw new FarfieldError(
      'inSightPast needs an occluder, or something else with a hidesFrom. For cells, use inSightThrough.',
    )
  checkNumber('The margin of inSightPast', margin, 0)
  checkNumber('The lean of inSightPast', lean, 0)
  checkNumber('The eyeHeight of inSightPast', eyeHeight)
  return rule((senses) => {
    const eyes = Array.from({ length: 1 + SIDES_X.length }, () => new ScratchPoint())
    let count = 0
    function addEye(x: number, y: number, z: number): void {
      const eye = eyes[count++]
      eye.x = x
      eye.y = y
      eye.z = z
    }
    function lookFrom(eye: Point): void {
      const { x, y, z } = eye
      count = 0
      addEye(x, y, z)
      for (let side = 0; side < SIDES_X.length && lean > 0; side++) {
        for (let out = lean; out >= lean / 4; out /= 2) {
          const dx = SIDES_X[side] * out
          const dz = SIDES_Z[side] * out
          if (walls.hidesFrom(eye, x + CLEARANCE * dx, y, z + CLEARANCE * dz, 0)) continue
          addEye(x + dx, y, z + dz)
          break
        }
      }
    }
    function canShow({ x, y, z, radius, kind, eye, isHeld }: Probe): boolean {
      if (eye.view.projection !== 'perspective') return true
      const reach = radius + kind.radius + kind.stray + (isHeld ? 2 * margin : margin)
      for (let i = 0; i < count; i++) if (!walls.hidesFrom(eyes[i], x, y, z, reach)) return true
      return false
    }
    return judgeSight(senses, eyeHeight, lookFrom, canShow)
  })
}
