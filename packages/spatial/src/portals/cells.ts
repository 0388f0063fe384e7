import {
  brand,
  checkInteger,
  FarfieldError,
  type Json,
  openSaved,
  type Point,
  type Saveable,
  type View,
} from '@farfield/base'
import { isPoint, LARGEST, lengthError, pointError } from '../spheres/limits'
import { Cover } from './cover'
import { Hulls } from './hulls'
import { type CellLayout, checkLayout, MOST_CORNERS } from './layout'
import { type Opening, openingsOf } from './opening'
import type { OpenPass } from './pass'
import { Polygon } from './polygon'
import { createPoint, distanceBetween, setPoint } from './rigid'
import { withPortalsFacingOut } from './winding'

/** A layout at run time, with the state of its doors. Each portal starts open, and fills its frame. */
export interface Cells extends Saveable {
  /** What it was made from. Changing it has no effect. */
  readonly layout: CellLayout
  readonly cellCount: number
  readonly portalCount: number
  /** Whether anything passes: it is not shut, and its shape has some area. */
  isOpen(portal: number): boolean
  /** Its shape is kept while it is shut. */
  setOpen(portal: number, isOpen: boolean): void
  /** Takes a convex polygon within the layout's, on `from`'s side, wound either way. With none, it fills its frame. */
  reshape(portal: number, polygon?: readonly Point[]): void
  /** Reshapes it to the first `share` of its frame, from 0 to 1, in a direction: by default that of its first edge. */
  slide(portal: number, share: number, direction?: Point): void
  /** The cell with a hull that holds the point, or −1. */
  locate(x: number, y: number, z: number): number
  /** Writes each cell that a sphere may touch, which any with no hull may. Returns how many, even if `out` is short. */
  touching(x: number, y: number, z: number, radius: number, out: Uint32Array): number
  /** Whether every point of a sphere is within `gap` of some cell. It is false when that would take long to tell. */
  covers(x: number, y: number, z: number, radius: number, gap: number): boolean
}

export interface Lookout {
  look(view: View): void
  /** Adds the cells that the last view reached, with their rectangles. */
  listCells(pass: OpenPass): void
  hidesSphere(x: number, y: number, z: number, radius: number): boolean
}

const FORMAT = 'doors'
/** Of the level's size. Files round their coordinates, so planes that should coincide differ by about this. */
const RELATIVE_TOLERANCE = 1e-6
/** Of a frame's size. A polygon that is more bent or dented than this is a mistake, and not rounding. */
const MOST_WARPING = 0.01

function sizeOf({ portals, hulls = [] }: CellLayout): number {
  const points = [...portals.flatMap(({ polygon }) => polygon), ...hulls.flatMap(({ min, max }) => [min, max])]
  return points.reduce((size, point) => Math.max(size, distanceBetween(point, points[0])), 0)
}

export class LiveCells implements Cells {
  readonly cellCount: number
  readonly portalCount: number
  /** Points closer than this count as touching. */
  readonly tolerance: number
  readonly openings: readonly Opening[]
  /** The openings out of each cell. */
  readonly exits: readonly Opening[][]
  /** Those of them that have a transform. */
  readonly warps: readonly Opening[][]
  readonly hulls: Hulls
  readonly canLocate: boolean
  /** Counts the times that a portal has begun or ceased to let things pass. */
  doorChanges = 0
  private readonly cover: Cover
  private readonly isShut: Uint8Array
  private readonly draft = new Polygon()
  private readonly turnedDraft = new Polygon()
  private readonly point = createPoint()

  /** Found cells give their own tolerance. Their portals need no checking, and they find cells by place without hulls. */
  constructor(
    readonly layout: CellLayout,
    found?: { tolerance: number },
  ) {
    checkLayout(layout)
    this.cellCount = layout.cellCount
    this.portalCount = layout.portals.length
    this.hulls = new Hulls(found ? { ...layout, hulls: [] } : layout)
    this.canLocate = found !== undefined || this.hulls.all.length > 0
    this.openings = (found ? layout : withPortalsFacingOut(layout)).portals.flatMap(openingsOf)
    this.tolerance = found?.tolerance ?? RELATIVE_TOLERANCE * sizeOf(layout)
    this.cover = new Cover(this.hulls)
    this.isShut = new Uint8Array(this.portalCount)
    this.exits = Array.from({ length: this.cellCount }, () => [])
    for (const opening of this.openings) this.exits[opening.source].push(opening)
    this.warps = this.exits.map((own) => own.filter(({ transform }) => transform))
    if (found) return
    for (const [portal, { polygon }] of layout.portals.entries()) {
      const { frame } = this.openings[portal * 2]
      const slack = this.tolerance + MOST_WARPING * Math.max(...polygon.map((at) => distanceBetween(at, frame.centre)))
      const stray = frame.area > slack * slack ? frame.strayCornerOf(frame, slack) : -1
      if (stray >= 0)
        throw new FarfieldError(`Portal ${portal} must be flat and convex, but is not at corner ${stray}.`)
    }
  }

  /** Bound, so that it can be passed to `createAwakeCells`. */
  readonly isOpen = (portal: number): boolean => this.wayOut(portal).isClear || this.isPane(portal)

  /** Sight passes a pane even while it is shut. */
  protected isPane(_portal: number): boolean {
    return false
  }

  setOpen(portal: number, isOpen: boolean): void {
    const { shape, isClear } = this.wayOut(portal)
    this.isShut[portal] = isOpen ? 0 : 1
    this.openings[portal * 2].isClear = this.openings[portal * 2 + 1].isClear = !this.isShut[portal] && shape.area > 0
    if (this.openings[portal * 2].isClear !== isClear) this.doorChanges++
  }

  reshape(portal: number, polygon?: readonly Point[]): void {
    const { frame } = this.wayOut(portal)
    this.setShape(portal, polygon ? this.fit(portal, polygon) : frame)
  }

  slide(portal: number, share: number, direction?: Point): void {
    const { frame } = this.wayOut(portal)
    const { corners, plane } = frame
    if (!(share >= 0 && share <= 1))
      throw new FarfieldError(`The open share of portal ${portal} must be from 0 to 1, but is ${share}.`)
    setPoint(this.point, corners[3] - corners[0], corners[4] - corners[1], corners[5] - corners[2])
    const along = direction ?? this.point
    if (!isPoint(along.x, along.y, along.z)) throw pointError("A door's direction", along.x, along.y, along.z)
    const { x, y, z } = along
    const through = x * plane.x + y * plane.y + z * plane.z
    if (direction && through * through >= (x * x + y * y + z * z) * (1 - RELATIVE_TOLERANCE))
      throw new FarfieldError(`A door must slide across portal ${portal}, but its direction is (${x}, ${y}, ${z}).`)
    this.setShape(portal, this.draft.slice(frame, share, along))
  }

  locate(x: number, y: number, z: number): number {
    if (!isPoint(x, y, z)) throw pointError('The point to locate', x, y, z)
    setPoint(this.point, x, y, z)
    return this.hulls.locate(this.point, this.tolerance)
  }

  touching(x: number, y: number, z: number, radius: number, out: Uint32Array): number {
    if (!isPoint(x, y, z)) throw pointError("A sphere's centre", x, y, z)
    if (!(radius >= 0)) throw lengthError("A sphere's radius", radius)
    setPoint(this.point, x, y, z)
    // `locate` allows the tolerance on each axis, which at a corner comes to less than twice that.
    return this.hulls.touching(this.point, Math.min(radius + 2 * this.tolerance, LARGEST), out)
  }

  covers(x: number, y: number, z: number, radius: number, gap: number): boolean {
    if (!isPoint(x, y, z)) throw pointError("A sphere's centre", x, y, z)
    if (!(radius >= 0)) throw lengthError("A sphere's radius", radius)
    if (!(gap >= 0)) throw lengthError('The gap between cells', gap)
    setPoint(this.point, x, y, z)
    return this.cover.holds(this.point, Math.min(radius, LARGEST), gap + this.tolerance)
  }

  /** The cell of a thing that has walked to `end`, by portals that led it to `reached`. */
  cellAfterWalk(reached: number, end: Point): number {
    const { hulls, tolerance } = this
    return reached >= 0 && hulls.mayHold(reached, end, tolerance) ? reached : hulls.locate(end, tolerance)
  }

  /** Cells whose portals are only near where sight passes have their own way to follow it. */
  createLookout(): Lookout | undefined {
    return undefined
  }

  save(): Json {
    const portals = [...this.isShut.keys()]
    const shapes = portals.flatMap((portal) => {
      const { shape, frame } = this.openings[portal * 2]
      return shape === frame ? [] : [{ portal, corners: shape.corners.slice(0, shape.end).map((value) => value + 0) }]
    })
    const shut = portals.filter((portal) => this.isShut[portal])
    return { format: FORMAT, version: 1, portalCount: this.portalCount, shut, shapes }
  }

  load(saved: unknown): void {
    const whole = openSaved(saved, FORMAT, 1)
    const last = whole.get('portalCount').integer(this.portalCount, this.portalCount) - 1
    const shut = whole.get('shut').list()
    const shutPortals = shut.map((portal) => portal.integer(0, last))
    const shapes = new Map<number, Polygon>()
    for (const each of whole.get('shapes').list()) {
      const portal = each.get('portal').integer(0, last)
      const corners = each.get('corners')
      const values = corners.list().map((value) => value.number())
      if (values.length % 3 !== 0) corners.refuse('a list of x, y and z in turn')
      const points = Array.from({ length: values.length / 3 }, (_, i) => {
        const [x, y, z] = values.slice(i * 3, i * 3 + 3)
        return { x, y, z }
      })
      shapes.set(portal, new Polygon().copy(this.fit(portal, points, MOST_CORNERS + 1)))
    }
    this.isShut.fill(0)
    for (const portal of shutPortals) this.isShut[portal] = 1
    for (let portal = 0; portal <= last; portal++)
      this.setShape(portal, shapes.get(portal) ?? this.wayOut(portal).frame)
  }

  private wayOut(portal: number): Opening {
    return this.openings[checkInteger('A portal', portal, 0, this.portalCount - 1) * 2]
  }

  /** Staying in the frame keeps a PVS valid, and the cells that things span. */
  private fit(portal: number, points: readonly Point[], mostCorners = MOST_CORNERS): Polygon {
    const { frame } = this.wayOut(portal)
    checkInteger("The number of corners of a door's shape", points.length, 0, mostCorners)
    const shape = this.draft.set(points)
    const outside = frame.strayCornerOf(shape, this.tolerance)
    if (outside >= 0) {
      throw new FarfieldError(
        `Corner ${outside} of the shape for portal ${portal} is outside its frame. Give the layout the largest opening.`,
      )
    }
    const isThin = shape.insetOf(shape.centre, this.tolerance) === Number.NEGATIVE_INFINITY
    const dent = isThin ? -1 : shape.strayCornerOf(shape, this.tolerance * 2)
    if (dent >= 0)
      throw new FarfieldError(`The shape for portal ${portal} must be convex, but is not at corner ${dent}.`)
    const agreement = shape.plane.x * frame.plane.x + shape.plane.y * frame.plane.y + shape.plane.z * frame.plane.z
    return agreement < 0 ? this.turnedDraft.reverse(shape, undefined) : shape
  }

  private setShape(portal: number, shape: Polygon): void {
    const out = this.openings[portal * 2]
    const back = this.openings[portal * 2 + 1]
    if (shape === out.frame) {
      out.shape = out.frame
      back.shape = back.frame
    } else {
      out.shape = (out.shape === out.frame ? new Polygon() : out.shape).copy(shape)
      back.shape = (back.shape === back.frame ? new Polygon() : back.shape).reverse(shape, out.transform)
    }
    this.setOpen(portal, !this.isShut[portal])
  }
}

export function insideOf(cells: Cells): LiveCells {
  if (cells instanceof LiveCells) return cells
  throw new FarfieldError('The cells must come from createCells. Pass it the layout first.')
}

/** Checks a layout, and gives it doors to open and shut. Every portal starts open. */
export const createCells = (layout: CellLayout): Cells => brand('cells', new LiveCells(layout))
