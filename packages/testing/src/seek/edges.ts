// Turns the camera until only the rim of something shows at an edge of the view, which is where culling goes wrong.
import { atan2, pixelsPerMetre, writeBasis } from '@farfield/base'
import type { Camera } from '../camera'
import { radiusOf, type Visibility } from '../culling'

/** Right, top, left and bottom, as an axis of the view and a side. */
const EDGES = [
  [0, 1],
  [1, 1],
  [0, -1],
  [1, -1],
]

/** The farthest that is well within the view's depth, since a narrow view loses small things first. Otherwise −1. */
export function farthestOf({ view, things, reaches }: Visibility): number {
  let [best, farthest] = [-1, 0]
  for (let id = 0; id < things.x.length; id++) {
    const [x, y, z] = [things.x[id] - view.x, things.y[id] - view.y, things.z[id] - view.z]
    const gap = Math.sqrt(x * x + y * y + z * z)
    if (gap > farthest && gap < 0.9 * view.far && (reaches?.(things.x[id], things.y[id], things.z[id]) ?? true))
      [best, farthest] = [id, gap]
  }
  return best
}

/** A camera that is nearer to showing just a thing's rim at an edge, and whether this one does already. */
export function towardEdge(camera: Camera, { view, things }: Visibility, id: number, edge: number): [Camera, boolean] {
  const basis = new Float64Array(9)
  writeBasis(view, basis)
  const away = [things.x[id] - view.x, things.y[id] - view.y, things.z[id] - view.z]
  const [right, up, back] = [0, 3, 6].map(
    (at) => basis[at] * away[0] + basis[at + 1] * away[1] + basis[at + 2] * away[2],
  )
  if (Number.isNaN(back)) return [camera, false]
  const [axis, side] = EDGES[edge % EDGES.length]
  const isFlat = view.projection !== 'perspective'
  const depth = isFlat ? 1 : Math.abs(back)
  const half = (depth * [view.width, view.height][axis]) / 2 / pixelsPerMetre(view)
  const radius = radiusOf(things, id)
  const goal = [0, 0].with(axis, side * (half + 0.8 * radius))
  const isThere = back < 0 && Math.abs([right, up][axis] - goal[axis]) < 0.8 * radius
  if (isFlat) {
    const [x, y, z] = [0, 1, 2].map((at) => basis[at] * (right - goal[0]) + basis[3 + at] * (up - goal[1]))
    return [{ ...camera, x: camera.x + x, y: camera.y + y, z: camera.z + z }, isThere]
  }
  const yaw = camera.yaw - atan2(right, -back) + atan2(goal[0], depth)
  return [{ ...camera, yaw, pitch: camera.pitch + atan2(up, depth) - atan2(goal[1], depth) }, isThere]
}
