// The hero, the orcs, and what they do to each other.
import { Spawned, type Stage } from '@farfield/actors'
import type { Time } from '@farfield/scheduler'
import { columnsOf, detach, entityOf, has, Position, queryOf, type World } from '@farfield/soa'
import { Health, Hero, Hinge, Hunter, Loot, Waypoint, Weapon } from './components'
import type { Ground } from './ground'

export interface Input {
  /** Which way to walk. A length below 1 is slower. */
  x?: number
  z?: number
  isStriking?: boolean
}

const ELBOW_ROOM = 1.1
const ARM_LENGTH = 1.4

export function createFighting(world: World, stage: Stage, ground: Ground, input: Required<Input>) {
  const { x, z } = columnsOf(world, Position)
  const [health, weapon, hunter] = [columnsOf(world, Health), columnsOf(world, Weapon), columnsOf(world, Hunter)]
  const [hinge, loot] = [columnsOf(world, Hinge), columnsOf(world, Loot)]
  const [mortals, armed, prizes] = [queryOf(world, [Health]), queryOf(world, [Weapon]), queryOf(world, [Loot])]
  const hunters = queryOf(world, [Hunter])
  const { seed } = columnsOf(world, Spawned)

  const canHit = (id: number, target: number): boolean =>
    armed.has(id) && ground.reachTo(id, target) <= weapon.reach[id] && ground.canSee(id, target)

  /** Returns whether the weapon was ready. */
  function swing(id: number): boolean {
    if (!armed.has(id) || weapon.rest[id] > 0) return false
    weapon.rest[id] = weapon.seconds[id]
    return true
  }

  function patrol(id: number, seconds: number): void {
    const goal = entityOf(world, hunter.waypoint[id])
    const distance = ground.distance(id, goal)
    const isBound = Number.isFinite(distance)
    ground.walk(id, isBound ? x[goal] - x[id] : 0, isBound ? z[goal] - z[id] : 0, seconds / 2, distance)
    if (distance < 0.3) hunter.waypoint[id] = has(world, goal, Waypoint) ? columnsOf(world, Waypoint).next[goal] : 0
  }

  function chase(id: number, hero: number, seconds: number, others: Int32Array): void {
    ground.walk(id, x[hero] - x[id], z[hero] - z[id], seconds, ground.distance(id, hero) - ARM_LENGTH)
    for (const other of others) {
      const gap = ground.distance(id, other)
      const push = gap > 0 && gap < ELBOW_ROOM ? (0.2 * (ELBOW_ROOM - gap)) / gap : 0
      if (push > 0) ground.shove(id, (x[id] - x[other]) * push, (z[id] - z[other]) * push)
    }
    if (canHit(id, hero) && swing(id) && mortals.has(hero)) health.wounds[hero] += weapon.damage[id]
  }

  return {
    steer({ dt }: Time): void {
      const hero = ground.hero()
      if (hero === 0) return
      ground.walk(hero, input.x, input.z, dt * Math.min(1, Math.sqrt(input.x * input.x + input.z * input.z)))
      if (!input.isStriking || !swing(hero)) return
      for (const id of mortals.ids()) {
        if (id === hero || (has(world, id, Hinge) && !hinge.barred[id]) || !canHit(hero, id)) continue
        health.wounds[id] += weapon.damage[hero]
        ground.face(hero, x[id] - x[hero], z[id] - z[hero])
      }
    },

    hunt({ dt }: Time): void {
      const hero = ground.hero()
      // Entities' numbers follow from who unfolded when, which must not decide who shoves whom.
      const ids = hunters
        .ids()
        .slice()
        .sort((a, b) => seed[a] - seed[b])
      for (const id of ids) {
        if (ground.distance(id, hero) < hunter.sight[id] && ground.canSee(id, hero)) chase(id, hero, dt, ids)
        else patrol(id, dt)
      }
    },

    recover({ dt }: Time): void {
      for (const id of armed.ids()) weapon.rest[id] = Math.max(0, weapon.rest[id] - dt)
    },

    plunder(): void {
      const hero = ground.hero()
      for (const id of prizes.ids()) {
        if (!prizes.has(id) || ground.distance(hero, id) > ARM_LENGTH) continue
        columnsOf(world, Hero).gold[hero] += loot.gold[id]
        if (mortals.has(hero)) health.wounds[hero] = Math.max(0, health.wounds[hero] - loot.heals[id])
        stage.remove(id)
      }
    },

    /** A gate is broken open rather than taken away. */
    bury(): void {
      for (const id of mortals.ids()) {
        if (!mortals.has(id) || health.wounds[id] < health.points[id]) continue
        if (has(world, id, Hinge)) {
          hinge.barred[id] = 0
          detach(world, id, Health)
        } else stage.remove(id)
      }
    },
  }
}
