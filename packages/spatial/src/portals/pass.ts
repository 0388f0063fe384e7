import { createView, type View } from '@farfield/base'
import type { Plane, RigidTransform } from './layout'
import type { Opening } from './opening'
import { transformPoint, turnRotation } from './rigid'

/** What to draw from one view. Rectangles are left, bottom, right and top, and the whole screen is from −1 to 1. */
export interface Pass {
  /** The view given, carried through each transform on the way. */
  readonly view: View
  /** The pass in which its portal is seen, and that portal. Both are −1 in the first pass. */
  readonly parent: number
  readonly portal: number
  /** How many transforms are on the way. */
  readonly depth: number
  /** Holds all that it can show. */
  readonly rectangle: Float64Array
  /** The portal's open shape in the parent's space, for a stencil: the x, y and z of each corner. */
  readonly corners: Float64Array
  readonly cornerCount: number
  /** The portal in this pass's space. Draw only what is inside it. In the first pass, everything is. */
  readonly clip: Plane
  /** The cells in sight, in the first `cellCount` places. */
  readonly cells: Uint32Array
  readonly cellCount: number
  /** The rectangle through which each of `cells` is seen. */
  readonly cellRectangles: Float64Array
  /** The ids in sight, each once, in the first `thingCount` places. */
  readonly things: Uint32Array
  readonly thingCount: number
  /** Things that stick out of a portal with a transform, from its far side. Draw each again, with its transform. */
  readonly copies: readonly number[]
  readonly copyTransforms: readonly RigidTransform[]
  readonly copyCount: number
}

/** Its lists double as they fill, so a pass holds memory for the most that it has shown. */
export class OpenPass implements Pass {
  readonly view = createView()
  parent = -1
  portal = -1
  depth = 0
  readonly rectangle = new Float64Array(4)
  corners = new Float64Array(12)
  cornerCount = 0
  readonly clip: Plane = { x: 0, y: 0, z: 0, offset: 1 }
  cells = new Uint32Array(16)
  cellCount = 0
  cellRectangles = new Float64Array(64)
  things = new Uint32Array(64)
  thingCount = 0
  readonly copies: number[] = []
  readonly copyTransforms: RigidTransform[] = []
  copyCount = 0
  /** The opening back to the parent, or −1. */
  wayBack = -1
  firstCell = -1

  startAt(view: View, cell: number): void {
    const own = this.view
    own.x = view.x
    own.y = view.y
    own.z = view.z
    own.qx = view.qx
    own.qy = view.qy
    own.qz = view.qz
    own.qw = view.qw
    own.projection = view.projection
    own.fieldOfView = view.fieldOfView
    own.extent = view.extent
    own.near = view.near
    own.far = view.far
    own.width = view.width
    own.height = view.height
    this.rectangle[0] = this.rectangle[1] = -1
    this.rectangle[2] = this.rectangle[3] = 1
    this.firstCell = cell
    this.cellCount = this.thingCount = this.copyCount = 0
  }

  startThrough(parent: OpenPass, parentIndex: number, { shape, transform, target }: Opening, back: Opening): void {
    this.startAt(parent.view, target)
    if (transform) {
      transformPoint(transform, this.view)
      turnRotation(transform, this.view)
    }
    this.parent = parentIndex
    this.portal = back.index >> 1
    this.wayBack = back.index
    this.depth = parent.depth + 1
    if (this.corners.length < shape.end) this.corners = new Float64Array(shape.end)
    for (let i = 0; i < shape.end; i++) this.corners[i] = shape.corners[i]
    this.cornerCount = shape.end / 3
    this.clip.x = -back.frame.plane.x
    this.clip.y = -back.frame.plane.y
    this.clip.z = -back.frame.plane.z
    this.clip.offset = -back.frame.plane.offset
  }

  /** Returns its place. */
  addCell(cell: number): number {
    if (this.cellCount === this.cells.length) {
      const { cells, cellRectangles } = this
      this.cells = new Uint32Array(cells.length * 2)
      this.cellRectangles = new Float64Array(cellRectangles.length * 2)
      this.cells.set(cells)
      this.cellRectangles.set(cellRectangles)
    }
    this.cells[this.cellCount] = cell
    return this.cellCount++
  }

  addThing(id: number): void {
    if (this.thingCount === this.things.length) {
      const { things } = this
      this.things = new Uint32Array(things.length * 2)
      this.things.set(things)
    }
    this.things[this.thingCount++] = id
  }
}
