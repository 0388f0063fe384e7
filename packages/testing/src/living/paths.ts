// The oracle's geometry. It knows whole paths and no grid, and searches where the living world solves.
import type { Point } from '@farfield/base'
import type { Stop } from '@farfield/living'

/** Straight lines between stops, and then rest. It lasts from its first stop until `end`. */
export interface Path {
  stops: Stop[]
  end: number
}

export type Spell = [from: number, to: number]

const HALVINGS = 50

export const gapOf = (a: Point, b: Point): number => {
  const [x, y, z] = [a.x - b.x, a.y - b.y, a.z - b.z]
  return Math.sqrt(x * x + y * y + z * z)
}

export function stopAt({ stops }: Path, time: number): Stop {
  const next = stops.findIndex((stop) => stop.time > time)
  if (next <= 0) return { ...stops[next < 0 ? stops.length - 1 : 0], time }
  const [from, to] = [stops[next - 1], stops[next]]
  const share = (time - from.time) / (to.time - from.time)
  const along = (axis: keyof Point): number => from[axis] + (to[axis] - from[axis]) * share
  return { time, x: along('x'), y: along('y'), z: along('z') }
}

/** Keeps the path up to a time, and goes on from there by other stops. */
export function turn(path: Path, time: number, stops: readonly Stop[]): void {
  const past = path.stops.filter((stop) => stop.time < time)
  path.stops = [...past, stopAt(path, time), ...stops.filter((stop) => stop.time > time)]
}

/** Where the first is from the second. */
function offsetAt(a: Path, b: Path, time: number): Point {
  const [one, other] = [stopAt(a, time), stopAt(b, time)]
  return { x: one.x - other.x, y: one.y - other.y, z: one.z - other.z }
}

/** The spells, up to `now`, in which two are within a range. */
export function spellsWithin(a: Path, b: Path, range: number, now: number): Spell[] {
  const [start, end] = [Math.max(a.stops[0].time, b.stops[0].time), Math.min(a.end, b.end, now)]
  if (start > end) return []
  const turns = [...a.stops, ...b.stops].map(({ time }) => time).filter((time) => time > start && time < end)
  const times = [start, ...new Set(turns.sort((x, y) => x - y)), end]
  const isWithin = (time: number): boolean => gapOf(stopAt(a, time), stopAt(b, time)) <= range

  function edgeBetween(near: number, far: number): number {
    if (isWithin(far)) return far
    let [inside, outside] = [near, far]
    for (let i = 0; i < HALVINGS; i++) {
      const middle = (inside + outside) / 2
      if (isWithin(middle)) inside = middle
      else outside = middle
    }
    return inside
  }

  const spells: Spell[] = []
  for (let i = 1; i < times.length; i++) {
    const [from, to] = [times[i - 1], times[i]]
    const [first, last] = [offsetAt(a, b, from), offsetAt(a, b, to)]
    const [x, y, z] = [last.x - first.x, last.y - first.y, last.z - first.z]
    const share = -(first.x * x + first.y * y + first.z * z) / (x * x + y * y + z * z) || 0
    const nearest = share >= 1 ? to : from + (to - from) * Math.max(share, 0)
    if (!isWithin(nearest)) continue
    const spell: Spell = [edgeBetween(nearest, from), edgeBetween(nearest, to)]
    if (spells.at(-1)?.[1] === spell[0]) spells[spells.length - 1][1] = spell[1]
    else spells.push(spell)
  }
  return spells
}
