import { brand, FarfieldError, type Point, type Spheres, type View, type Walls } from '@farfield/base'
import { LiveCells } from '../portals/cells'
import type { CellLayout, Portal } from '../portals/layout'
import { createPoint, setPoint } from '../portals/rigid'
import { isPoint, lengthError, pointError } from '../spheres/limits'
import { Exits } from './exits'
import type { Bounds, FindCellsOptions, FoundCells } from './found-cells'
import { CellLookout } from './lookout'
import { readSurvey, writeSurvey } from './saved-survey'
import {
  AXIS,
  BOX,
  DOOR,
  doorOf,
  FACE,
  forEachNode,
  type Grid,
  HIGH_SIDE,
  isPane,
  KIND,
  LEAF,
  LOW_SIDE,
  measureCells,
  type Survey,
} from './survey'
import { surveyWalls } from './survey-walls'
import { VoxelTree } from './voxel-tree'

/** Of a voxel. Points closer than this count as touching. */
const TOLERANCE = 1e-5

function placeOf({ origin, voxelSize }: Grid, voxels: ArrayLike<number>, at: number, out = createPoint()): Point {
  setPoint(
    out,
    origin[0] + voxels[at] * voxelSize,
    origin[1] + voxels[at + 1] * voxelSize,
    origin[2] + voxels[at + 2] * voxelSize,
  )
  return out
}

function layoutOf({ grid, cellCount, portals }: Survey, boxes: Int32Array): CellLayout {
  const corner = new Int32Array(3)
  function portalAt(at: number): Portal {
    const axis = portals[at + AXIS]
    const [u, v] = [(axis + 1) % 3, (axis + 2) % 3]
    const polygon = [0, 1, 3, 2].map((sides) => {
      corner[axis] = portals[at + BOX + axis]
      corner[u] = portals[at + BOX + u + 3 * (sides & 1)]
      corner[v] = portals[at + BOX + v + 3 * (sides >> 1)]
      return placeOf(grid, corner, 0)
    })
    return { from: portals[at + LOW_SIDE], to: portals[at + HIGH_SIDE], polygon }
  }
  return {
    cellCount,
    portals: Array.from({ length: portals.length / FACE }, (_, portal) => portalAt(portal * FACE)),
    hulls: Array.from({ length: cellCount }, (_, cell) => ({
      cell,
      min: placeOf(grid, boxes, cell * 6),
      max: placeOf(grid, boxes, cell * 6 + 3),
    })),
  }
}

function checkSphere(x: number, y: number, z: number, radius: number): void {
  if (!isPoint(x, y, z)) throw pointError("A sphere's centre", x, y, z)
  if (!(radius >= 0)) throw lengthError("A sphere's radius", radius)
}

class VoxelCells extends LiveCells implements FoundCells {
  readonly bounds: Bounds
  readonly voxelSize: number
  readonly doors: readonly string[]
  private readonly tree: VoxelTree
  readonly ways: Exits
  private readonly lookout: CellLookout
  private readonly doorPortals: Map<string, number[]>
  /** The cells that the last sphere touched, and by cell the last sphere that did. */
  private readonly touched: Uint32Array
  private touchedCount = 0
  private readonly touchedBy: Float64Array
  private spheres = 0

  constructor(
    private readonly survey: Survey,
    boxes = measureCells(survey.tree, survey.grid, survey.cellCount).boxes,
  ) {
    const { grid, cellCount, portals, doors } = survey
    super(layoutOf(survey, boxes), { tolerance: TOLERANCE * grid.voxelSize })
    this.bounds = { min: placeOf(grid, [0, 0, 0], 0), max: placeOf(grid, grid.size, 0) }
    this.voxelSize = grid.voxelSize
    this.doors = [...doors]
    this.tree = new VoxelTree(survey.tree, grid)
    this.ways = new Exits(survey, boxes)
    this.lookout = this.createLookout()
    this.touched = new Uint32Array(cellCount)
    this.touchedBy = new Float64Array(cellCount)
    this.doorPortals = new Map(doors.map((name) => [name, []]))
    for (let at = 0; at < portals.length; at += FACE)
      if (portals[at + KIND] >= DOOR) this.doorPortals.get(doors[doorOf(portals[at + KIND])])?.push(at / FACE)
  }

  override createLookout(): CellLookout {
    return new CellLookout(this.tree, this.ways, this.cellCount)
  }

  cull(view: View, spheres: Spheres, count: number, out: Uint32Array): number {
    return this.lookout.cull(view, spheres, count, out)
  }

  look(view: View): void {
    this.lookout.look(view)
  }

  hidesSphere(x: number, y: number, z: number, radius: number): boolean {
    return this.lookout.hidesSphere(x, y, z, radius)
  }

  hidesBox(minX: number, minY: number, minZ: number, maxX: number, maxY: number, maxZ: number): boolean {
    return this.lookout.hidesBox(minX, minY, minZ, maxX, maxY, maxZ)
  }

  reached(out: Uint32Array): number {
    return this.lookout.reached(out)
  }

  override setOpen(portal: number, isOpen: boolean): void {
    super.setOpen(portal, isOpen)
    this.ways.setOpen(portal, this.isOpen(portal))
  }

  protected override isPane(portal: number): boolean {
    return isPane(this.survey.portals[portal * FACE + KIND])
  }

  setDoorOpen(name: string, isOpen: boolean): void {
    const portals = this.portalsOf(name)
    for (let i = 0; i < portals.length; i++) this.setOpen(portals[i], isOpen)
  }

  portalsOf(door: string): readonly number[] {
    const portals = this.doorPortals.get(door)
    if (portals) return portals
    throw new FarfieldError(
      `There is no door named '${door}'. The cells' doors property lists the ${this.doors.length} that there are.`,
    )
  }

  override locate(x: number, y: number, z: number): number {
    if (!isPoint(x, y, z)) throw pointError('The point to locate', x, y, z)
    this.tree.surround(x, y, z, 0)
    return this.tree.locate()
  }

  override touching(x: number, y: number, z: number, radius: number, out: Uint32Array): number {
    this.touch(x, y, z, radius)
    for (let i = 0; i < this.touchedCount && i < out.length; i++) out[i] = this.touched[i]
    return this.touchedCount
  }

  override covers(x: number, y: number, z: number, radius: number): boolean {
    checkSphere(x, y, z, radius)
    this.tree.surround(x, y, z, radius)
    return this.tree.isRegionInside()
  }

  /** A voxel by a wall may belong to its far side, so a thing that brushes the wall keeps its own cell. */
  override cellAfterWalk(reached: number, { x, y, z }: Point): number {
    const located = this.locate(x, y, z)
    if (located === reached || located < 0 || reached < 0) return located
    this.touch(x, y, z, this.voxelSize)
    return this.touchedBy[reached] === this.spheres ? reached : located
  }

  forEachBox(visit: (cell: number, min: Point, max: Point) => void): void {
    const { tree, grid } = this.survey
    const [min, max] = [createPoint(), createPoint()]
    forEachNode(tree, grid, (node, box) => {
      if ((tree[node] & 3) === LEAF) visit(tree[node] >> 2, placeOf(grid, box, 0, min), placeOf(grid, box, 3, max))
    })
  }

  toBytes(): Uint8Array {
    return writeSurvey(this.survey)
  }

  private touch(x: number, y: number, z: number, radius: number): void {
    checkSphere(x, y, z, radius)
    this.spheres++
    this.touchedCount = 0
    this.tree.surround(x, y, z, radius + this.tolerance)
    this.tree.search(this.isInSphere, this.addTouched)
  }

  /** The sphere is the one that fits the tree's region. */
  private readonly isInSphere = (): boolean => {
    const { region, box } = this.tree
    const radius = (region[3] - region[0]) / 2
    let squared = 0
    for (let axis = 0; axis < 3; axis++) {
      const gap = Math.max(box[axis] - region[axis] - radius, 0, region[axis] + radius - box[axis + 3])
      squared += gap * gap
    }
    return !(squared > radius * radius)
  }

  private readonly addTouched = (cell: number): void => {
    if (this.touchedBy[cell] === this.spheres) return
    this.touchedBy[cell] = this.spheres
    this.touched[this.touchedCount++] = cell
  }
}

/** Finds cells and portals in plain triangles. */
export function findCells(walls: Walls, options: FindCellsOptions = {}): FoundCells {
  const cells = brand('cells', new VoxelCells(surveyWalls(walls, options)))
  options.onProgress?.(1)
  return cells
}

/** Takes what `toBytes` returned. */
export const loadCells = (bytes: Uint8Array | ArrayBuffer): FoundCells =>
  brand('cells', new VoxelCells(readSurvey(bytes)))

export function exitsOf(cells: FoundCells): Exits {
  if (cells instanceof VoxelCells) return cells.ways
  throw new FarfieldError(
    'The cells must come from findCells or loadCells. For cells that were placed by hand, use bakePvs.',
  )
}
