import { brand, checkInteger, checkView, FarfieldError, type View } from '@farfield/base'
import type { Pvs } from '../pvs/pvs'
import { type Cells, insideOf, type Lookout } from './cells'
import { OpenPass, type Pass } from './pass'
import { createPoint, transformPoint } from './rigid'
import { type CellTracker, insideOfTracker, type Tracker } from './tracker'
import { Traversal } from './traversal'

export interface PortalCullerOptions {
  cells: Cells
  /** The things to cull. Without it, passes list only cells. */
  tracker?: CellTracker
  /** Rejects a cell before its portal is projected. */
  pvs?: Pvs
  /** The most transforms that sight goes through. Default 4. */
  maxDepth?: number
  /** The deepest passes are left out first. Default 16. */
  maxPasses?: number
}

/** Finds the cells and the tracked things that a view can see through portals. */
export interface PortalCuller {
  /** Takes the cell that the eye is in, or −1 for none. Returns the number of passes, which is at least 1. */
  cull(view: View, cell: number): number
  /** The view's own, and then one for each sight of a portal with a transform, after its parent. They are reused. */
  readonly passes: readonly Pass[]
  /** How many of `passes` the last `cull` filled. */
  readonly passCount: number
  /** How many such portals were in sight, but past a limit. */
  readonly leftOut: number
}

const MOST_PASSES = 4096

/** Makes a culler whose cost follows what is seen, and not the size of the level. */
export function createPortalCuller(options: PortalCullerOptions): PortalCuller {
  const { pvs, maxDepth = 4, maxPasses = 16 } = options
  const cells = insideOf(options.cells)
  const things = options.tracker && insideOfTracker(options.tracker)
  checkInteger("A portal culler's maxDepth", maxDepth, 0, MOST_PASSES)
  checkInteger("A portal culler's maxPasses", maxPasses, 1, MOST_PASSES)
  if (things && things.cells !== cells) throw new FarfieldError('The tracker follows other cells than the culler has.')
  if (pvs && pvs.cellCount !== cells.cellCount)
    throw new FarfieldError(`The PVS has ${pvs.cellCount} cells, but the layout has ${cells.cellCount}. Bake it again.`)
  const traversal = new Traversal(cells, pvs)
  const lookout = cells.createLookout()
  const passes = [new OpenPass()]
  const centre = createPoint()
  /** The last listing that each thing was in. */
  const listings = new Float64Array(things?.capacity ?? 0)
  let listing = 0

  function listThings(pass: OpenPass, { x, y, z, radius, occupants }: Tracker): void {
    const { lens } = traversal
    const { first, next, thingOf } = occupants
    const stamp = ++listing
    for (let place = 0; place < pass.cellCount; place++) {
      let link = first[pass.cells[place]]
      if (link >= 0) lens.narrowTo(pass.cellRectangles, place * 4)
      for (; link >= 0; link = next[link]) {
        const id = thingOf[link]
        centre.x = x[id]
        centre.y = y[id]
        centre.z = z[id]
        if (!lens.shows(centre, radius[id], pass.clip) || listings[id] === stamp) continue
        listings[id] = stamp
        pass.addThing(id)
      }
    }
  }

  function listCopies(pass: OpenPass, { x, y, z, radius, occupants }: Tracker): void {
    const { lens } = traversal
    for (let place = 0; place < pass.cellCount; place++) {
      const warps = cells.warps[pass.cells[place]]
      for (let i = 0; i < warps.length; i++) {
        const { isClear, source, shape, transform } = cells.openings[warps[i].index ^ 1]
        if (!isClear || !transform) continue
        lens.narrowTo(pass.cellRectangles, place * 4)
        for (let link = occupants.first[source]; link >= 0; link = occupants.next[link]) {
          const id = occupants.thingOf[link]
          centre.x = x[id]
          centre.y = y[id]
          centre.z = z[id]
          if (!shape.touches(centre, radius[id])) continue
          transformPoint(transform, centre)
          if (!lens.shows(centre, radius[id], pass.clip)) continue
          pass.copies[pass.copyCount] = id
          pass.copyTransforms[pass.copyCount++] = transform
        }
      }
    }
  }

  function listFrom(own: Lookout, pass: OpenPass): void {
    own.look(pass.view)
    own.listCells(pass)
    for (let id = 0; things && id < things.capacity; id++)
      if (things.has(id) && !own.hidesSphere(things.x[id], things.y[id], things.z[id], things.radius[id]))
        pass.addThing(id)
  }

  function addChildren(parent: number): void {
    const pass = passes[parent]
    for (let i = 0; i < traversal.warpCount; i++) {
      const opening = traversal.warps[i]
      if (!traversal.narrow(pass, opening)) continue
      if (pass.depth === maxDepth || culler.passCount === maxPasses) {
        culler.leftOut++
        continue
      }
      passes[culler.passCount] ??= new OpenPass()
      const child = passes[culler.passCount++]
      child.startThrough(pass, parent, opening, cells.openings[opening.index ^ 1])
      child.rectangle.set(traversal.window)
    }
  }

  const culler = {
    passes,
    passCount: 0,
    leftOut: 0,
    cull(view: View, cell: number): number {
      checkView(view)
      passes[0].startAt(view, checkInteger("The view's cell", cell, -1, cells.cellCount - 1))
      culler.passCount = 1
      culler.leftOut = 0
      if (lookout) listFrom(lookout, passes[0])
      for (let i = 0; i < culler.passCount && !lookout; i++) {
        traversal.run(passes[i])
        if (things) {
          listThings(passes[i], things)
          listCopies(passes[i], things)
        }
        addChildren(i)
      }
      return culler.passCount
    },
  }
  return brand('portalCuller', culler)
}
