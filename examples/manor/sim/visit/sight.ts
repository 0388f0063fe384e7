import { createView, type Hider, touchesFrustum, type View, writeFrustum } from '@farfield/base'
import { Listed } from '@farfield/collective'
import { columnsOf, createTable, dispose, Orientation, Position } from '@farfield/soa'
import { GUEST_RADIUS, MOST_GUESTS } from './guests'
import type { Visit } from './visit'

/** What can become of a guest: the first method that rejects him, or none. */
export const GUEST_FATES = ['frustum', 'cells', 'depth', 'shown'] as const

export type Methods = 'off' | 'cells' | 'depth' | 'both'
export type VisitSight = ReturnType<typeof createVisitSight>

const DOWN = { qx: -Math.SQRT1_2, qw: Math.SQRT1_2 }

/** Finds what a camera can see, and changes nothing that logic can. */
export function createVisitSight({ cells, occluder, population, scheduler, floors }: Visit) {
  const table = createTable([Position, Orientation, Listed], { capacity: MOST_GUESTS })
  const place = columnsOf(table, Position)
  const fates = new Uint8Array(MOST_GUESTS)
  const planes = new Float64Array(24)
  const [x, y, z] = floors.start.middle
  const overAll = createView({ x, y: y + 1e4, z, ...DOWN, projection: 'orthographic', extent: 1e6, far: 2e4 })
  let [usesCells, usesDepth] = [true, true]

  /** Cells answer sooner, so they go first. */
  const hider: Hider = {
    hidesSphere: (x, y, z, radius) =>
      (usesCells && cells.hidesSphere(x, y, z, radius)) || (usesDepth && occluder.hidesSphere(x, y, z, radius)),
    hidesBox: (...box) => (usesCells && cells.hidesBox(...box)) || (usesDepth && occluder.hidesBox(...box)),
  }

  return {
    hider,
    /** Both look whichever are used, so that the map and the inspector can show them. */
    look(view: View, methods: Methods): void {
      usesCells = methods === 'cells' || methods === 'both'
      usesDepth = methods === 'depth' || methods === 'both'
      cells.look(view)
      occluder.draw(view)
    },
    /** For the map: every guest, and his place in `GUEST_FATES`. Drawing needs only the `hider`. */
    judgeGuests(view: View) {
      const count = population.list(overAll, scheduler.time.displayed, table)
      writeFrustum(view, planes)
      for (let row = 0; row < count; row++) {
        const [x, y, z] = [place.x[row], place.y[row], place.z[row]]
        if (!touchesFrustum(planes, x - view.x, y - view.y, z - view.z, GUEST_RADIUS)) fates[row] = 0
        else if (usesCells && cells.hidesSphere(x, y, z, GUEST_RADIUS)) fates[row] = 1
        else fates[row] = usesDepth && occluder.hidesSphere(x, y, z, GUEST_RADIUS) ? 2 : 3
      }
      return { place, entities: columnsOf(table, Listed).entity, fates: fates.subarray(0, count) }
    },
    dispose: () => dispose(table),
  }
}
