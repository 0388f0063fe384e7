// The battles that are going on. There may be a thousand, so from afar they are read only now and then.
import type { Reference } from '@farfield/collective'
import { Band, REALMS } from '../../sim'
import type { Rig } from '../camera/rig'
import type { Battle, Shown } from '../shown'
import { PLAYER_COLOR, REALM_COLORS } from './colors'

export type Battles = ReturnType<typeof createBattles>

export function createBattles(game: Shown) {
  let age = Number.POSITIVE_INFINITY
  const battles = {
    /** The largest first. */
    all: [] as Battle[],
    /** By each of the bands in it. */
    engaged: new Map<Reference, Battle>(),

    sideOf(band: Reference): { name: string; color: number } {
      if (band === game.player.band) return { name: 'Your band', color: PLAYER_COLOR }
      const realm = game.population.group(band, Band)?.kept.Banner.realm ?? REALMS.length
      return { name: REALMS[realm] ?? 'Outlaws', color: REALM_COLORS[realm] }
    },

    update({ distance }: Rig, dt: number): void {
      age += dt
      if (age < (distance < 2000 ? 0.2 : 0.7)) return
      age = 0
      const sizeOf = ({ starts }: Battle): number => Math.min(...starts)
      battles.all = game.fighting.battles().sort((a, b) => sizeOf(b) - sizeOf(a))
      battles.engaged.clear()
      for (const battle of battles.all) battles.engaged.set(battle.a, battle).set(battle.b, battle)
    },
  }
  return battles
}
