// Both sides march up to one line by their routes, so folded members stand where the fight is.
import type { Point } from '@farfield/base'
import type { Acting } from '../definitions/acting'
import type { SideState } from './state'

export interface Approach {
  readonly position: Point
  readonly forward: Point
  /** A whole number of rounds. */
  readonly seconds: number
  readonly goals: readonly (Point | null)[]
}

interface Marching {
  readonly pace: number
  readonly every: number
  standOff(members: number): number
}

const beyond = (from: Point, way: Point, metres: number): Point => ({
  x: from.x + way.x * metres,
  y: from.y + way.y * metres,
  z: from.z + way.z * metres,
})

/** A settlement stays where it is, so its enemy goes the whole way. */
export function beginApproach(a: Acting, b: Acting, { pace, every, standOff }: Marching): Approach {
  const [from, to] = [a.position, b.position]
  const [dx, dy, dz] = [to.x - from.x, to.y - from.y, to.z - from.z]
  const distance = Math.sqrt(dx * dx + dy * dy + dz * dz)
  const forward = distance > 0 ? { x: dx / distance, y: dy / distance, z: dz / distance } : { x: 1, y: 0, z: 0 }
  const [behindA, behindB] = [standOff(a.living), standOff(b.living)]
  const gap = Math.max(distance - behindA - behindB, 0)
  const shareOfA = Number(Boolean(a.kind.pool)) / (a.kind.pool && b.kind.pool ? 2 : 1)
  const marches = [gap * shareOfA, -gap * (1 - shareOfA)]
  const seconds = Math.max(Math.ceil(Math.max(marches[0], -marches[1]) / pace / every - 1e-9), 1) * every
  const goals = [a, b].map((side, i) => {
    // The route goes on past the halt, since reaching its end would run the game's arrival rules.
    const goal = marches[i] === 0 ? null : beyond(side.position, forward, 2 * marches[i])
    if (goal) side.travel([goal], { speed: Math.abs(marches[i]) / seconds })
    else side.halt()
    return goal
  })
  const toLine = marches[0] + ((distance - gap) * behindA) / (behindA + behindB || 1)
  return { position: beyond(from, forward, toLine), forward, seconds, goals }
}

/** Whether the game has sent it somewhere since the battle began. */
export function isLeaving({ destination }: Acting, { goal }: SideState): boolean {
  return destination !== null && !(destination.x === goal?.x && destination.y === goal.y && destination.z === goal.z)
}

export function endApproach(group: Acting, side: SideState): void {
  if (side.goal && !isLeaving(group, side)) group.halt()
  side.goal = null
}
