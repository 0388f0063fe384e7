// Shows the melee. Each live soldier runs to where the fine rule has him, and back to his place once it lets him go.
import { Deviation } from '@farfield/collective'
import { Fighter } from '@farfield/living'
import type { Time } from '@farfield/scheduler'
import { Position, queryOf, type World } from '@farfield/soa'
import { BEAT, COOLDOWN, Stance } from './soldier'

const RUN = 6

export function createFootwork(world: World) {
  const soldiers = queryOf(world, [Stance, Fighter, Position, Deviation])
  const [stance, fighter, position, deviation] = soldiers.columns

  return function footwork({ now, dt }: Time): void {
    const ids = soldiers.ids()
    for (let i = 0; i < ids.length; i++) {
      const entity = ids[i]
      stance.isFighting[entity] = Number(now < fighter.until[entity])
      if (!stance.isFighting[entity] && !stance.isOutOfPlace[entity]) continue
      const isInMelee = stance.isFighting[entity] === 1 && now - stance.placedAt[entity] < 1.5 * BEAT
      // With no live enemy his blows are the dice's, so he only goes through the motions.
      if (!isInMelee && fighter.isInFront[entity] && now - stance.struckAt[entity] >= COOLDOWN)
        stance.struckAt[entity] = now - ((now + fighter.wait[entity]) % COOLDOWN)
      const dx = isInMelee ? stance.x[entity] - position.x[entity] : -deviation.x[entity]
      const dz = isInMelee ? stance.z[entity] - position.z[entity] : -deviation.z[entity]
      const distance = Math.sqrt(dx * dx + dz * dz)
      const share = Math.min(isInMelee ? dt / BEAT : 1, 1, (RUN * dt) / distance)
      deviation.x[entity] += dx * share
      deviation.z[entity] += dz * share
      deviation.vx[entity] = (dx * share) / dt
      deviation.vz[entity] = (dz * share) / dt
      stance.isOutOfPlace[entity] = Number(isInMelee || distance > 0)
    }
  }
}
