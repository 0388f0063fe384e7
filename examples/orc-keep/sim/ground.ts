// Walking, and what gets in its way.
import { atan2, cos, sin } from '@farfield/base'
import { columnsOf, has, Orientation, Position, queryOf, Scale, type World } from '@farfield/soa'
import { Hero, Hinge, Legs, Solid } from './components'

const GIRTH = 0.45
const OPEN_ENOUGH = 0.6
/** No stride is long enough to pass through a wall, however fast its walker is. */
const LONGEST_STRIDE = 0.4

export type Ground = ReturnType<typeof createGround>

export function createGround(world: World) {
  const { x, z } = columnsOf(world, Position)
  const orientation = columnsOf(world, Orientation)
  const scale = columnsOf(world, Scale).value
  const [solid, hinge, legs] = [columnsOf(world, Solid), columnsOf(world, Hinge), columnsOf(world, Legs)]
  const solids = queryOf(world, [Solid, Position, Orientation, Scale])
  const heroes = queryOf(world, [Hero, Position])
  const way = { x: 0, z: 0 }

  /** How far a point is from a solid. `way` gets the direction away from it. */
  function gapTo(id: number, fromX: number, fromZ: number): number {
    const sine = 2 * orientation.w[id] * orientation.y[id]
    const cosine = 1 - 2 * orientation.y[id] * orientation.y[id]
    const right = (fromX - x[id]) * cosine - (fromZ - z[id]) * sine
    const back = (fromX - x[id]) * sine + (fromZ - z[id]) * cosine
    const outRight = Math.sign(right) * Math.max(0, Math.abs(right) - (solid.size.x[id] * scale[id]) / 2)
    const outBack = Math.sign(back) * Math.max(0, Math.abs(back) - (solid.size.y[id] * scale[id]) / 2)
    const length = Math.sqrt(outRight * outRight + outBack * outBack)
    way.x = length > 0 ? (outRight * cosine + outBack * sine) / length : sine
    way.z = length > 0 ? (outBack * cosine - outRight * sine) / length : cosine
    return length - solid.radius[id] * scale[id]
  }

  const isShut = (id: number): boolean => !has(world, id, Hinge) || hinge.open[id] < OPEN_ENOUGH

  function distance(a: number, b: number): number {
    if (!has(world, a, Position) || !has(world, b, Position)) return Number.POSITIVE_INFINITY
    return Math.sqrt((x[a] - x[b]) * (x[a] - x[b]) + (z[a] - z[b]) * (z[a] - z[b]))
  }

  function face(id: number, towardX: number, towardZ: number): void {
    if (!has(world, id, Orientation)) return
    const half = atan2(-towardX, -towardZ) / 2
    orientation.x[id] = orientation.z[id] = 0
    orientation.y[id] = sin(half)
    orientation.w[id] = cos(half)
  }

  function shove(id: number, byX: number, byZ: number): void {
    x[id] += byX
    z[id] += byZ
    const ids = solids.ids()
    for (let i = 0; i < ids.length; i++) {
      const depth = GIRTH - gapTo(ids[i], x[id], z[id])
      if (depth <= 0 || ids[i] === id || !isShut(ids[i])) continue
      x[id] += way.x * depth
      z[id] += way.z * depth
    }
  }

  return {
    distance,
    face,
    shove,
    hero: (): number => heroes.ids()[0] ?? 0,
    /** To a solid's side, and otherwise to a thing's middle. */
    reachTo: (from: number, to: number): number => (solids.has(to) ? gapTo(to, x[from], z[from]) : distance(from, to)),

    /** For `seconds` at the walker's own speed, but no farther than `most`. */
    walk(id: number, towardX: number, towardZ: number, seconds: number, most = Number.POSITIVE_INFINITY): void {
      if (!has(world, id, Legs)) return
      const length = Math.sqrt(towardX * towardX + towardZ * towardZ)
      const metres = length > 0 ? Math.max(0, Math.min(most, legs.speed[id] * seconds)) : 0
      legs.stride[id] = metres > 0 ? legs.stride[id] + metres : 0
      if (length > 0) face(id, towardX, towardZ)
      for (let left = metres; left > 0; left -= LONGEST_STRIDE) {
        const share = Math.min(left, LONGEST_STRIDE) / length
        shove(id, towardX * share, towardZ * share)
      }
    },

    /** Steps along the line by the gap to the nearest solid, which can't skip one. */
    canSee(from: number, to: number): boolean {
      const length = distance(from, to)
      const ids = solids.ids()
      for (let gone = 0, gap = 0; gone < length; gone += Math.max(gap, 0.2)) {
        const share = gone / length
        gap = length
        for (let i = 0; i < ids.length; i++) {
          if (ids[i] === to || !isShut(ids[i])) continue
          gap = Math.min(gap, gapTo(ids[i], x[from] + (x[to] - x[from]) * share, z[from] + (z[to] - z[from]) * share))
        }
        if (gap <= 0) return false
      }
      return true
    },
  }
}
