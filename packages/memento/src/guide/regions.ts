// Regions race for a whole thing, and the winner's rules generate it from the same draws. Averaging the weights
// instead would need them normalised, and then editing one would move things between the others.
import { FarfieldError, type Point } from '@farfield/base'
import { seedOf, streamOf } from '../seed'
import { timeOf } from './race'

export interface Area {
  readonly extents: readonly { readonly axis: keyof Point; readonly min: number; readonly max: number }[]
  readonly radius: number
  readonly blend: number
  readonly weight: number
}

export interface Region {
  readonly key: number
  readonly area: Area
}

/** Where a thing was born, in metres, which decides the region that it follows. */
export type Birthplace = Partial<Point>

const ELSEWHERE = /* @__PURE__ */ seedOf('')

function claimOf({ extents, radius, blend, weight }: Area, place: Birthplace | undefined): number {
  let squares = 0
  let nearestSide = Number.NEGATIVE_INFINITY
  for (const { axis, min, max } of extents) {
    const at = place?.[axis]
    if (at === undefined || !Number.isFinite(at)) {
      throw new FarfieldError(`This guide has regions, so it needs a place with a finite ${axis}, but that is ${at}.`)
    }
    const beyond = Math.max(min - at, at - max)
    if (beyond > 0) squares += beyond * beyond
    nearestSide = Math.max(nearestSide, beyond)
  }
  const outside = Math.sqrt(squares) + Math.min(nearestSide, 0) - radius
  if (blend === 0) return outside <= 0 ? weight : 0
  return weight * Math.min(Math.max(0.5 - outside / blend, 0), 1)
}

/** The region that a thing follows, or undefined for the guide's own rules. */
export function regionAt<T extends Region>(regions: readonly T[], seed: number, place?: Birthplace): T | undefined {
  if (regions.length === 0) return undefined
  const stream = streamOf(seed, '$region')
  let winner: T | undefined
  let best = Number.POSITIVE_INFINITY
  let unclaimed = 1
  for (const region of regions) {
    const claim = claimOf(region.area, place)
    if (claim === 0) continue
    unclaimed -= claim
    const time = timeOf(stream, region.key, Math.fround(1 / claim))
    if (time < best) {
      best = time
      winner = region
    }
  }
  return unclaimed > 0 && timeOf(stream, ELSEWHERE, Math.fround(1 / unclaimed)) < best ? undefined : winner
}
