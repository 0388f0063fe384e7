import type { Point } from '@farfield/base'
import { aStar } from 'ngraph.path'
import { distanceOf, type Land } from './land'

interface Stop {
  id: number
  site: Point
}

/** The villages along the shortest way by road, both ends included. It is empty if there is no way. */
export function findWay({ siteOf, roadsFrom }: Land, from: number, to: number): number[] {
  // The path finder asks a graph only these two things, so the roads need never be built.
  const getNode = (id: number): Stop => ({ id, site: siteOf(id) })
  const forEachLinkedNode = (id: number, visit: (stop: Stop) => void) => roadsFrom(id).map(getNode).forEach(visit)
  const distance = (a: Stop, b: Stop) => distanceOf(a.site, b.site)
  // It finds no way from a village to itself.
  if (from === to) return [to]
  const way: Stop[] = aStar({ getNode, forEachLinkedNode }, { distance, heuristic: distance }).find(from, to)
  return way.map(({ id }) => id).reverse()
}
