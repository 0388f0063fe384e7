import type { Point } from '@farfield/base'
import type { Vec3 } from 'navcat'

/** A door's leaf as walkers meet it: a line on the ground, and the heights between which it stands. */
export interface Doorway {
  readonly name: string
  readonly from: { readonly x: number; readonly z: number }
  readonly to: { readonly x: number; readonly z: number }
  readonly bottom: number
  readonly top: number
}

/** In metres: a walker's height, half his width, and the highest step that he takes. */
export const BODY = { height: 1.8, radius: 0.3, step: 0.5 }

export function doorwayOf(name: string, positions: Float32Array): Doorway {
  const corners = Array.from({ length: positions.length / 3 }, (_, i) => {
    const [x, y, z] = positions.subarray(3 * i)
    return { x, y, z }
  })
  const most = (score: (corner: Point) => number): Point =>
    corners.reduce((best, corner) => (score(corner) > score(best) ? corner : best))
  const farthestFrom = (a: Point): Point => most(({ x, z }) => (x - a.x) * (x - a.x) + (z - a.z) * (z - a.z))
  const from = farthestFrom(corners[0])
  return { name, from, to: farthestFrom(from), bottom: most(({ y }) => -y).y, top: most(({ y }) => y).y }
}

/** The metres over the ground to a door from someone's feet. It is infinite if he is more than `slack` over it or under it. */
export function gapTo({ from, to, bottom, top }: Doorway, [x, y, z]: Vec3, slack = 0): number {
  if (y - slack > top || y + slack + BODY.height < bottom) return Number.POSITIVE_INFINITY
  const [alongX, alongZ] = [to.x - from.x, to.z - from.z]
  const share = ((x - from.x) * alongX + (z - from.z) * alongZ) / (alongX * alongX + alongZ * alongZ || 1)
  const held = Math.min(Math.max(share, 0), 1)
  const [offX, offZ] = [x - from.x - held * alongX, z - from.z - held * alongZ]
  return Math.sqrt(offX * offX + offZ * offZ)
}
