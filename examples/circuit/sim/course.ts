import { type Arena, atan2, cos, sin } from '@farfield/base'
import { createTrack } from '@farfield/spatial'

/** Metres from the centre line to the edge of the tarmac, and to the barrier. */
export const EDGE = 7
export const BARRIER = 13
export const RING = 160
export const FORK = 14
const JOIN = 46
const BRANCH = 26
const TOP_SPEED = 52
/** What a careful driver asks of the tyres, in m/s². */
const CORNERING = 13
const BRAKING = 11

/** A straight piece of road from (x, z), along the unit vector (dx, dz). Its right is (−dz, dx). */
export interface Sector {
  readonly x: number
  readonly z: number
  readonly dx: number
  readonly dz: number
  readonly yaw: number
  readonly length: number
  /** The speed at which what lies ahead can be taken. */
  limit: number
}

/** `along` is from the sector's start, and `offset` is to the right of its centre line. */
export interface Place {
  sector: number
  along: number
  offset: number
}

export type Course = ReturnType<typeof createCourse>

export const lengthOf = (x: number, z: number): number => Math.sqrt(x * x + z * z)
export const clamp = (value: number, low: number, high: number): number => Math.min(Math.max(value, low), high)

/** Lays sectors between two of the ring's joints, pulled up to `inset` metres toward the infield. */
function layRoad(from: number, to: number, count: number, inset: number): Sector[] {
  const corners = Array.from({ length: count + 1 }, (_, i) => {
    const angle = ((from + ((to - from) * i) / count) / RING) * 2 * Math.PI
    const pull = (inset * (1 - cos((2 * Math.PI * i) / count))) / 2
    const radius = 310 + 62 * cos(3 * angle - 3.5) + 34 * sin(2 * angle) + 20 * sin(6 * angle + 2.4) - pull
    return { x: radius * cos(angle), z: radius * sin(angle) }
  })
  return corners.slice(1).map((end, i) => {
    const { x, z } = corners[i]
    const length = lengthOf(end.x - x, end.z - z)
    const [dx, dz] = [(end.x - x) / length, (end.z - z) / length]
    return { x, z, dx, dz, yaw: atan2(-dx, -dz), length, limit: TOP_SPEED }
  })
}

export function createCourse(arena: Arena) {
  const [ring, branch] = [layRoad(0, RING, RING, 0), layRoad(FORK, JOIN, BRANCH, 105)]
  const lengths = (road: Sector[]): number[] => road.map(({ length }) => length)
  const track = createTrack({
    lengths: lengths(ring),
    branches: [{ from: FORK, to: JOIN, lengths: lengths(branch) }],
    arena,
  })
  const sectors = [...ring, ...branch]

  // Backward, and twice, so that braking for a bend reaches over the start line.
  for (let i = 2 * sectors.length; i-- > 0; ) {
    const here = sectors[i % sectors.length]
    const next = sectors[track.next(i % sectors.length)]
    const radius = here.length / Math.abs(here.dx * next.dz - here.dz * next.dx)
    const beforeBraking = next.limit * next.limit + 2 * BRAKING * here.length
    here.limit = Math.min(here.limit, Math.sqrt(Math.min(CORNERING * radius, beforeBraking)))
  }

  /** By sector, those that a car could slide into. Beside a fork, that includes the other road's. */
  const beside = sectors.map((a) =>
    [...sectors.keys()].filter((i) => lengthOf(a.x - sectors[i].x, a.z - sectors[i].z) < 50),
  )
  const after = (sector: number, takesBranch: number): number =>
    Math.max(track.next(sector), track.next(sector, takesBranch))

  /** Moves a place on by some metres, and writes where that is. */
  function advance(place: Place, metres: number, takesBranch: number, out: { x: number; z: number }): void {
    place.along += metres
    while (place.along > sectors[place.sector].length) {
      place.along -= sectors[place.sector].length
      place.sector = after(place.sector, takesBranch)
    }
    const { x, z, dx, dz } = sectors[place.sector]
    out.x = x + dx * place.along - dz * place.offset
    out.z = z + dz * place.along + dx * place.offset
  }

  /** Moves a place into `sector` if that is nearer to (x, z) than the place's offset. */
  function consider(place: Place, sector: number, x: number, z: number): void {
    const { x: startX, z: startZ, dx, dz, length } = sectors[sector]
    const ahead = (x - startX) * dx + (z - startZ) * dz
    const right = (z - startZ) * dx - (x - startX) * dz
    const along = clamp(ahead, 0, length)
    const distance = lengthOf(right, ahead - along)
    if (distance >= Math.abs(place.offset)) return
    place.sector = sector
    place.along = along
    place.offset = right < 0 ? -distance : distance
  }

  /** Updates a place to (x, z). A car stays on its own road until it leaves the tarmac. */
  function locate(place: Place, x: number, z: number, takesBranch: number): void {
    const { sector } = place
    place.offset = Number.POSITIVE_INFINITY
    consider(place, sector, x, z)
    consider(place, after(sector, takesBranch), x, z)
    consider(place, track.previous(sector), x, z)
    if (Math.abs(place.offset) > EDGE) for (const other of beside[sector]) consider(place, other, x, z)
  }

  return { track, sectors, advance, locate }
}
