// Law 11.
import { pixelsPerMetre, type Spheres, type View, writeBasis } from '@farfield/base'
import type { Referee } from './laws'

/** What a game drew, or told its logic was visible. */
export interface Visibility {
  /** The view that the game culled for. */
  readonly view: View
  /** The spheres of everything that there is, by id. */
  readonly things: Spheres
  /** The ids that the game kept. */
  readonly listed: Iterable<number>
  /**
   * Says whether a straight line from the eye reaches a point, in a game where things can hide. By default it always
   * does.
   */
  readonly reaches?: (x: number, y: number, z: number) => boolean
}

/** Just inside the surface, so that rounding can't decide. */
const DEPTH = 0.99
const SAMPLES = [
  [0, 0, 0],
  [1, 0, 0],
  [-1, 0, 0],
  [0, 1, 0],
  [0, -1, 0],
  [0, 0, 1],
  [0, 0, -1],
]

export const radiusOf = ({ radius }: Spheres, id: number): number => (typeof radius === 'number' ? radius : radius[id])

/** Projects seven points of each sphere onto the screen, which shares no code with the cullers. */
export function checkCulling({ view, things, listed, reaches }: Visibility, referee: Referee): void {
  const kept = new Set(listed)
  const basis = new Float64Array(9)
  writeBasis(view, basis)

  function shows(x: number, y: number, z: number): boolean {
    const [right, up, back] = [0, 3, 6].map(
      (at) => basis[at] * (x - view.x) + basis[at + 1] * (y - view.y) + basis[at + 2] * (z - view.z),
    )
    const scale = (2 * pixelsPerMetre(view)) / (view.projection === 'perspective' ? -back : 1)
    const isOnScreen = Math.abs(right * scale) < view.width && Math.abs(up * scale) < view.height
    return -back > view.near && -back < view.far && isOnScreen && (reaches?.(x, y, z) ?? true)
  }

  for (let id = 0; id < things.x.length; id++) {
    if (kept.has(id)) continue
    const radius = DEPTH * radiusOf(things, id)
    const isVisible = SAMPLES.some(([right, up, back]) => {
      const [x, y, z] = [0, 1, 2].map((at) => radius * (basis[at] * right + basis[at + 3] * up + basis[at + 6] * back))
      return shows(things.x[id] + x, things.y[id] + y, things.z[id] + z)
    })
    if (isVisible) referee.fail('conservative culling', `thing ${id}`, 'part of it is on the screen, but it was culled')
  }
  if (kept.size > 0 && kept.size < things.x.length)
    referee.meet('conservative culling', 'some things were culled and some kept')
}
