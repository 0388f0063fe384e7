// A* over roads that are never built as a graph. Path-finding libraries want one, with an object for every village and road.
import type { Point } from '@farfield/base'
import FlatQueue from 'flatqueue'
import { distanceOf, type Land } from './land'

/** The villages along the shortest way by road, both ends included. It is empty if there is no way. */
export function findWay({ siteOf, roadsFrom }: Land, from: number, to: number): number[] {
  // It searches back from the goal, so one on an islet is given up at once.
  const start = siteOf(from)
  const reached = new Map([[to, { after: -1, metres: 0, site: siteOf(to), isDone: false }]])
  const open = new FlatQueue<number>()
  for (let at: number | undefined = to; at !== undefined && at !== from; at = open.pop()) {
    const here = reached.get(at)
    if (!here || here.isDone) continue
    here.isDone = true
    for (const next of roadsFrom(at)) {
      const known = reached.get(next)
      const site = known?.site ?? siteOf(next)
      const metres = here.metres + distanceOf(here.site, site)
      if (known && known.metres <= metres) continue
      reached.set(next, { after: at, metres, site, isDone: false })
      open.push(next, metres + distanceOf(site, start))
    }
  }
  const way = []
  for (let at = from; reached.has(at); at = reached.get(at)?.after ?? -1) way.push(at)
  return way
}

/** The points to pass from somewhere on a road to a village. There are none if there is no way. */
export function findRoute(land: Land, from: Point, to: number): Point[] {
  const points = findWay(land, land.cellAt(from), to).map(land.siteOf)
  const [first, second] = points
  // Whoever is on the first road already needn't go back to its start.
  const isOnWay = second && distanceOf(first, from) + distanceOf(from, second) < distanceOf(first, second) + 1
  return isOnWay ? points.slice(1) : points
}
