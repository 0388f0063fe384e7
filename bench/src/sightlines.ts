// The oracle for a PVS: straight lines, walked from portal to portal. It shares no code with the bake.
import type { Point } from '@farfield/base'
import type { CellLayout, Portal, Pvs } from '@farfield/spatial'
import { createRandom } from './job'

const minus = (a: Point, b: Point): Point => ({ x: a.x - b.x, y: a.y - b.y, z: a.z - b.z })
const along = (a: Point, b: Point, by: number): Point => ({ x: a.x + b.x * by, y: a.y + b.y * by, z: a.z + b.z * by })

const dot = (a: Point, b: Point): number => a.x * b.x + a.y * b.y + a.z * b.z
const cross = (a: Point, b: Point): Point => ({
  x: a.y * b.z - a.z * b.y,
  y: a.z * b.x - a.x * b.z,
  z: a.x * b.y - a.y * b.x,
})
const ZERO = { x: 0, y: 0, z: 0 }

/** In radians. A line that is flatter to a portal than this runs along it, and only rounding says that it crosses. */
const FLATTEST = 1e-4

/** 1 if the line goes through the portal out of `from`, −1 if it goes the other way, and 0 if it misses or only grazes. */
function crossing({ polygon }: Portal, origin: Point, direction: Point): number {
  let sign = 0
  let area = ZERO
  for (let i = 0; i < polygon.length; i++) {
    const side = cross(minus(polygon[i], origin), minus(polygon[(i + 1) % polygon.length], origin))
    if (dot(direction, side) * sign < 0) return 0
    sign ||= Math.sign(dot(direction, side))
    area = along(area, side, 1)
  }
  return Math.abs(dot(direction, area)) > FLATTEST * Math.sqrt(dot(area, area) * dot(direction, direction)) ? sign : 0
}

/** Returns how many pairs of cells some lines joined, and those that the PVS lacks. Cells must be convex. */
export function checkSightlines({ cellCount, portals }: CellLayout, pvs: Pvs, lines: number) {
  const random = createRandom(5)
  const pick = <T>(list: readonly T[]): T => list[Math.floor(random() * list.length)]
  const portalsOf = Array.from({ length: cellCount }, (): Portal[] => [])
  for (const portal of portals) for (const cell of [portal.from, portal.to]) portalsOf[cell].push(portal)
  const isJoined = new Uint8Array(cellCount * cellCount)
  const missed: [number, number][] = []
  let pairs = 0

  /** Often near an edge or a corner, where the rarest sightlines are. */
  function pointOn({ polygon }: Portal): Point {
    const weights = polygon.map(() => random() ** 6 + 1e-4)
    const total = weights.reduce((sum, weight) => sum + weight)
    return polygon.reduce((point, corner, i) => along(point, corner, weights[i] / total), ZERO)
  }

  function walk(start: number, origin: Point, direction: Point): number[] {
    const cells = [start]
    for (;;) {
      const cell = cells[cells.length - 1]
      const exit = portalsOf[cell].find(
        (portal) => crossing(portal, origin, direction) === (portal.from === cell ? 1 : -1),
      )
      const next = exit && exit.from + exit.to - cell
      if (next === undefined || cells.includes(next)) return cells
      cells.push(next)
    }
  }

  for (let line = 0; line < lines; line++) {
    // Picking portals rather than area gives slivers their share.
    const first = pick(portals)
    let last = first
    for (let hops = 1 + random() * 5; hops >= 1; hops--) last = pick(portalsOf[pick([last.from, last.to])])
    const origin = pointOn(first)
    const direction = minus(pointOn(last), origin)
    if (last === first || crossing(first, origin, direction) === 0) continue
    const cells = [...walk(first.from, origin, direction), ...walk(first.from, origin, minus(ZERO, direction))]
    for (const a of cells) {
      for (const b of cells) {
        if (isJoined[a * cellCount + b]) continue
        isJoined[a * cellCount + b] = 1
        pairs++
        if (!pvs.canSee(a, b)) missed.push([a, b])
      }
    }
  }
  return { pairs, missed }
}

export const countPairs = (pvs: Pvs): number =>
  Array.from({ length: pvs.cellCount }, (_, cell) => pvs.visibleFrom(cell, new Uint32Array(0))).reduce(
    (sum, size) => sum + size,
  )

/** Of rows in base64, as `farfield pvs --json` prints them. */
export const countBits = (rows: readonly string[]): number =>
  rows
    .flatMap((row) => [...Buffer.from(row, 'base64')])
    .reduce((sum, byte) => sum + byte.toString(2).replaceAll('0', '').length, 0)
