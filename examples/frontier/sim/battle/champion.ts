// The player in a fight. He is nobody's member, so the dice never count him, and all that he does is extra.
import type { Entity, Population, Reference } from '@farfield/collective'
import { type Battle, Fighter } from '@farfield/living'
import { columnsOf, Position, queryOf } from '@farfield/soa'
import { Band } from '../kinds'
import { Stance } from './soldier'

export interface Swordsman {
  readonly x: number
  readonly z: number
  readonly isStriking: boolean
  readonly band: Reference
}

export const SWORD_REACH = 2.5
export const SWORD_COOLDOWN = 0.7
const SWORD_WOUNDS = 2
/** The wounds that knock him down, and the seconds until he is up again. */
export const STAMINA = 12
const SECONDS_DOWN = 20

export type Champion = ReturnType<typeof createChampion>

export function createChampion(population: Population, player: Swordsman) {
  const { world } = population
  const [stance, position] = [columnsOf(world, Stance), columnsOf(world, Position)]
  const soldiers = queryOf(world, [Stance, Fighter])
  /** `provoked` is the band that he struck last. */
  const state = { struckAt: -1e9, hurtAt: -1e9, wounds: 0, downUntil: 0, provoked: -1 }

  function findVictim(): Entity {
    let [victim, least] = [0 as Entity, SWORD_REACH * SWORD_REACH]
    for (const entity of soldiers.ids() as Iterable<Entity>) {
      const [dx, dz] = [position.x[entity] - player.x, position.z[entity] - player.z]
      if (!stance.isFighting[entity] || dx * dx + dz * dz >= least) continue
      if (population.groupOf(entity, Band).reference !== player.band) [victim, least] = [entity, dx * dx + dz * dz]
    }
    return victim
  }

  /** Does nothing to someone who isn't fighting. */
  function strike(battle: Battle, victim: Entity, time: number): void {
    if (!stance.isFighting[victim]) return
    stance.hurtAt[victim] = time
    battle.wound(victim, SWORD_WOUNDS)
  }

  return {
    player,
    state,
    strike,
    /** Whether a band that is fighting another would fight him too. */
    isFoeOf: (band: Reference, enemy: Reference, time: number): boolean =>
      time >= state.downUntil && (band === state.provoked || enemy === player.band),
    wound(time: number): void {
      state.hurtAt = time
      if (++state.wounds >= STAMINA) Object.assign(state, { wounds: 0, downUntil: time + SECONDS_DOWN })
    },
    swing(battle: Battle, time: number): void {
      if (!player.isStriking || time < state.downUntil || time - state.struckAt < SWORD_COOLDOWN - 1e-6) return
      const victim = findVictim()
      state.struckAt = time
      if (victim === 0) return
      state.provoked = population.groupOf(victim, Band).reference
      strike(battle, victim, time)
    },
  }
}
