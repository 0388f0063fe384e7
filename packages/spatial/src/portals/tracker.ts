import {
  checkInteger,
  FarfieldError,
  type Json,
  openSaved,
  type Point,
  type Rotation,
  type Saveable,
} from '@farfield/base'
import { isLength, isPoint, lengthError, MAX_CAPACITY, pointError } from '../spheres/limits'
import { CellEvents } from './cell-events'
import { type Cells, insideOf, type LiveCells } from './cells'
import { Occupants } from './occupants'
import { createPoint, setPoint, turnRotation, turnVector } from './rigid'
import { Walk } from './walk'

export interface CellTrackerOptions {
  cells: Cells
  /** Ids are below this. */
  capacity: number
}

type CellListener = (id: number, cell: number, otherCell: number) => void

/** Spheres by id, each followed from cell to cell. A camera is one with no radius. */
export interface CellTracker extends Saveable {
  readonly capacity: number
  /** The cell that each centre is in, or −1. Only read these columns. */
  readonly cell: Int32Array
  readonly x: Float64Array
  readonly y: Float64Array
  readonly z: Float64Array
  readonly radius: Float64Array
  has(id: number): boolean
  /** Adds or teleports a thing, and returns its cell. Hulls give that, unless you do. The radius stays if left out. */
  place(id: number, x: number, y: number, z: number, radius?: number, cell?: number): number
  /** Moves it in a straight line. Returns whether a transform took it elsewhere, as the columns then show. */
  move(id: number, x: number, y: number, z: number): boolean
  /** As `move`, and applies any transforms to the objects given. A view can be both position and rotation. */
  carry(id: number, position: Point, rotation?: Rotation, velocity?: Point): boolean
  /** The first portal that such a move would meet where it is not open, or −1. It changes nothing. */
  blockerOf(id: number, x: number, y: number, z: number): number
  /** Returns whether it was there. */
  delete(id: number): boolean
  /** Writes the cells that its sphere reaches. Returns how many, even if `out` is short. */
  cellsOf(id: number, out: Uint32Array): number
  /** Each returns a function that stops it. `otherCell` is where it came from or goes to, or −1. */
  onEnter(listener: CellListener): () => void
  /** As `onEnter`, for the cell that a thing leaves. */
  onExit(listener: CellListener): () => void
}

const FORMAT = 'tracked cells'

export class Tracker implements CellTracker {
  readonly cell: Int32Array
  readonly x: Float64Array
  readonly y: Float64Array
  readonly z: Float64Array
  readonly radius: Float64Array
  readonly occupants: Occupants
  private readonly isPresent: Uint8Array
  private readonly walk: Walk
  private readonly events = new CellEvents()
  private readonly point = createPoint()

  constructor(
    readonly cells: LiveCells,
    readonly capacity: number,
  ) {
    this.cell = new Int32Array(capacity).fill(-1)
    ;[this.x, this.y, this.z, this.radius] = [0, 1, 2, 3].map(() => new Float64Array(capacity))
    this.isPresent = new Uint8Array(capacity)
    this.occupants = new Occupants(cells, capacity)
    this.walk = new Walk(cells)
  }

  has(id: number): boolean {
    return this.isPresent[checkInteger("A tracked thing's id", id, 0, this.capacity - 1)] === 1
  }

  place(id: number, x: number, y: number, z: number, radius = this.radius[id], cell?: number): number {
    this.has(id)
    if (!isPoint(x, y, z)) throw pointError(`The centre of thing ${id}`, x, y, z)
    if (!isLength(radius)) throw lengthError(`The radius of thing ${id}`, radius)
    if (cell === undefined && !this.cells.canLocate)
      throw new FarfieldError(`The layout has no hulls to find the cell of thing ${id} by. Pass its cell to place.`)
    const found = checkInteger("A thing's cell", cell ?? this.cells.locate(x, y, z), -1, this.cells.cellCount - 1)
    setPoint(this.point, x, y, z)
    this.settle(id, found, this.point, radius)
    this.events.tell()
    return found
  }

  move(id: number, x: number, y: number, z: number): boolean {
    const isCarried = this.travel(id, x, y, z)
    this.events.tell()
    return isCarried
  }

  carry(id: number, position: Point, rotation?: Rotation, velocity?: Point): boolean {
    const isCarried = this.travel(id, position.x, position.y, position.z)
    if (isCarried) {
      setPoint(position, this.x[id], this.y[id], this.z[id])
      if (rotation) turnRotation(this.walk.turn, rotation)
      if (velocity) turnVector(this.walk.turn, velocity)
    }
    this.events.tell()
    return isCarried
  }

  blockerOf(id: number, x: number, y: number, z: number): number {
    this.follow(id, x, y, z)
    return this.walk.blocker
  }

  delete(id: number): boolean {
    if (!this.has(id)) return false
    this.remove(id)
    this.events.tell()
    return true
  }

  cellsOf(id: number, out: Uint32Array): number {
    return this.has(id) ? this.occupants.cellsOf(id, out) : 0
  }

  onEnter(listener: CellListener): () => void {
    return this.events.enters.add(listener)
  }

  onExit(listener: CellListener): () => void {
    return this.events.exits.add(listener)
  }

  save(): Json {
    const things: number[][] = []
    for (let id = 0; id < this.capacity; id++) {
      if (this.isPresent[id]) things.push([id, this.cell[id], this.x[id], this.y[id], this.z[id], this.radius[id]])
    }
    return { format: FORMAT, version: 1, cellCount: this.cells.cellCount, things }
  }

  load(saved: unknown): void {
    const whole = openSaved(saved, FORMAT, 1)
    const lastCell = whole.get('cellCount').integer(this.cells.cellCount, this.cells.cellCount) - 1
    const things = new Map<number, Point & { cell: number; radius: number }>()
    for (const row of whole.get('things').list()) {
      const [id, cell, x, y, z, radius] = row.list(6)
      const thing = { x: x.number(), y: y.number(), z: z.number(), radius: radius.number(0) }
      if (!(isPoint(thing.x, thing.y, thing.z) && isLength(thing.radius))) row.refuse('a sphere within ±1e100')
      if (things.has(id.integer(0, this.capacity - 1))) id.refuse('an id that is listed once')
      things.set(id.integer(0, this.capacity - 1), { ...thing, cell: cell.integer(-1, lastCell) })
    }
    for (let id = 0; id < this.capacity; id++) {
      const thing = things.get(id)
      if (thing) this.settle(id, thing.cell, thing, thing.radius)
      else if (this.isPresent[id]) this.remove(id)
    }
    this.events.tell()
  }

  /** For an axis, which is asked for a value for each id below `count`. */
  checkCount(count: number): void {
    if (count <= this.capacity) return
    throw new FarfieldError(
      `The count is ${count}, past the tracker's capacity of ${this.capacity}. Pass a larger one.`,
    )
  }

  private follow(id: number, x: number, y: number, z: number): number {
    if (!this.has(id)) throw new FarfieldError(`Thing ${id} is not tracked. Place it before moving it.`)
    if (!isPoint(x, y, z)) throw pointError(`The centre of thing ${id}`, x, y, z)
    setPoint(this.walk.start, this.x[id], this.y[id], this.z[id])
    setPoint(this.walk.end, x, y, z)
    return this.walk.follow(this.cell[id])
  }

  private travel(id: number, x: number, y: number, z: number): boolean {
    const { walk } = this
    const cell = this.cells.cellAfterWalk(this.follow(id, x, y, z), walk.end)
    for (let i = 0; i < walk.length; i++) {
      this.events.add(id, this.cell[id], walk.path[i])
      this.cell[id] = walk.path[i]
    }
    this.settle(id, cell, walk.end, this.radius[id])
    return walk.isCarried
  }

  private settle(id: number, cell: number, centre: Point, radius: number): void {
    if (cell !== this.cell[id]) this.events.add(id, this.cell[id], cell)
    this.isPresent[id] = 1
    this.cell[id] = cell
    this.x[id] = centre.x
    this.y[id] = centre.y
    this.z[id] = centre.z
    this.radius[id] = radius
    this.occupants.set(id, cell, centre, radius)
  }

  private remove(id: number): void {
    setPoint(this.point, 0, 0, 0)
    this.settle(id, -1, this.point, 0)
    this.isPresent[id] = 0
  }
}

export function insideOfTracker(tracker: CellTracker): Tracker {
  if (tracker instanceof Tracker) return tracker
  throw new FarfieldError('The tracker must come from createCellTracker.')
}

/** Keeps track of which cell each of some spheres is in, as they move through portals. */
export const createCellTracker = ({ cells, capacity }: CellTrackerOptions): CellTracker =>
  new Tracker(insideOf(cells), checkInteger("A tracker's capacity", capacity, 0, MAX_CAPACITY))
