import { uniform } from '@farfield/memento'
import type { Sky } from '@farfield/webgl2'
import { Batch } from '../../shared/batch'
import { type Corner, Shape } from '../../shared/shape'
import { BARRIER, type Course, clamp, EDGE, RING } from '../sim/course'

export const SKY: Sky = {
  sun: { x: -0.55, y: 0.6, z: -0.35 },
  sunColor: 0xffe9c8,
  skyLight: 0xa3b0cc,
  groundLight: 0x8f9482,
  zenith: 0x2c6cc8,
  horizon: 0xd9e6ee,
  visibility: 2600,
}

/** A point in a sector, by the share along it and the metres to the right. Neighbours agree at their joint. */
export function pointIn({ sectors, track }: Course, sector: number, share: number, right: number, y = 0): Corner {
  const here = sectors[sector]
  const [before, after] = [sectors[track.previous(sector)], sectors[track.next(sector)]]
  const dx = (here.dx + before.dx * (1 - share) + after.dx * share) / 2
  const dz = (here.dz + before.dz * (1 - share) + after.dz * share) / 2
  return [here.x + here.dx * here.length * share - dz * right, y, here.z + here.dz * here.length * share + dx * right]
}

/** Whether a point is at least `metres` from every centre line. */
export const isClear = ({ sectors }: Course, [x, , z]: Corner, metres: number): boolean =>
  sectors.every((road) => {
    const along = clamp((x - road.x) * road.dx + (z - road.z) * road.dz, 0, road.length)
    return Math.hypot(x - road.x - road.dx * along, z - road.z - road.dz * along) >= metres
  })

function buildSector(shape: Shape, course: Course, sector: number): void {
  const at = (share: number, right: number, y = 0): Corner => pointIn(course, sector, share, right, y)
  const paint = (color: number, from: number, to: number, a: number, b: number, y: number): void => {
    const [left, right] = [Math.min(a, b), Math.max(a, b)]
    shape.face(color, at(from, left, y), at(from, right, y), at(to, right, y), at(to, left, y))
  }
  const isBranch = sector >= RING
  const sink = isBranch ? 0.025 : 0
  paint(sector % 2 ? 0x6da046 : 0x659741, 0, 1, -BARRIER, BARRIER, -0.08 - sink)
  paint(sector % 2 ? 0x4a4c54 : 0x474951, 0, 1, -EDGE, EDGE, 0.02 - sink)
  if (!isBranch) paint(0xd8d8d0, 0.3, 0.65, -0.12, 0.12, 0.05)
  for (const side of [-1, 1]) {
    for (let stripe = 0; stripe < 4; stripe++) {
      const [from, middle, to] = [stripe / 4, (stripe + 0.5) / 4, (stripe + 1) / 4]
      const [kerb, wall] = [side * (EDGE + 1), side * BARRIER]
      // Both stop where they would cross the other road.
      if (isClear(course, at(middle, kerb), EDGE + 0.3)) {
        paint(stripe % 2 ? 0xf2f2ec : isBranch ? 0xf0b81e : 0xc8483c, from, to, side * EDGE, kerb, 0.05)
      }
      if (isClear(course, at(middle, wall), BARRIER - 0.8)) {
        shape.sheet(sector % 2 ? 0xeef0f2 : 0x2d66c4, at(from, wall), at(to, wall), at(to, wall, 1), at(from, wall, 1))
      }
    }
  }
  for (let square = 0; sector === 0 && square < 42; square++) {
    const [row, left] = [square % 3, Math.floor(square / 3) - EDGE]
    paint(square % 2 ? 0xffffff : 0x16161a, 0.02 + row * 0.06, 0.08 + row * 0.06, left, left + 1, 0.05)
  }
}

function buildGantry(shape: Shape, course: Course): void {
  const at = (right: number, y: number): Corner => pointIn(course, 0, 0.1, right, y)
  for (const side of [-1, 1]) shape.box(0xd5d8de, at(side * 13.5, 0), [0.9, 10, 0.9])
  for (let square = 0; square < 81; square++) {
    const [y, x] = [7 + (square % 3), Math.floor(square / 3) - 13.5]
    shape.sheet(square % 2 ? 0xffffff : 0x16161a, at(x, y), at(x + 1, y), at(x + 1, y + 1), at(x, y + 1))
  }
}

/** The roads and the hills, which are cheap enough to draw whole. */
export function createGround(course: Course): Batch {
  const shape = new Shape()
  buildGantry(shape, course)
  for (let sector = 0; sector < course.sectors.length; sector++) buildSector(shape, course, sector)
  for (let hill = 0; hill < 54; hill++) {
    const range = 1000 + 450 * (hill % 3) + 150 * uniform(1, hill)
    const height = (45 + 115 * (hill % 3)) * (0.7 + 0.7 * uniform(2, hill))
    const foot: Corner = [range * Math.cos(hill * 0.349 + range), -1, range * Math.sin(hill * 0.349 + range)]
    const color = [0x56864a, 0x4d7560, 0x6f7f98][hill % 3]
    shape.column(color, foot, 7, [0, 240 + height], [height * 0.6, 70 + height * 0.35], [height, 0])
  }
  shape.face(0x5c8c3e, [-3000, -0.4, -3000], [-3000, -0.4, 3000], [3000, -0.4, 3000], [3000, -0.4, -3000])
  return new Batch({ levels: [shape.mesh()] }, 1).add(0, 0, 0)
}
