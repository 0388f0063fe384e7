import { insetIn } from './hulls'
import type { CellLayout, Hull, Portal } from './layout'
import { openingsOf } from './opening'

/** How far to look on each side of a portal, as a share of its size. The longer ones reach through a thick wall. */
const REACHES = [0.01, 0.1, 0.5]

function isReversed(portal: Portal, number: number, hullsOf: Map<number, Hull[]>): boolean {
  if (!hullsOf.has(portal.from) && !hullsOf.has(portal.to)) return false
  const openings = openingsOf(portal, number)
  for (const reach of REACHES) {
    // Each cell says 1 if it lies only behind its way out, as it should, and −1 if only in front.
    const [first, second] = openings.map(({ source, frame: { centre, plane, area } }) => {
      const [behind, ahead] = [-reach, reach].map((share) => {
        const by = share * Math.sqrt(area)
        const point = { x: centre.x + plane.x * by, y: centre.y + plane.y * by, z: centre.z + plane.z * by }
        return hullsOf.get(source)?.some((hull) => insetIn(hull, point) > 0) ?? false
      })
      return Number(behind) - Number(ahead)
    })
    if (first + second > 0) return false
    // Far from the portal, one cell alone may be showing some other wall.
    if (first + second <= (reach === REACHES[0] ? -1 : -2)) return true
  }
  return false
}

/** The layout, with any portal turned round that its hulls show to face into its `from`. */
export function withPortalsFacingOut(layout: CellLayout): CellLayout {
  const hullsOf = new Map<number, Hull[]>()
  for (const hull of layout.hulls ?? []) hullsOf.get(hull.cell)?.push(hull) ?? hullsOf.set(hull.cell, [hull])
  const portals = layout.portals.map((portal, i) =>
    isReversed(portal, i, hullsOf) ? { ...portal, polygon: [...portal.polygon].reverse() } : portal,
  )
  return { ...layout, portals }
}
