// The battles that are going on. There may be a thousand, so from afar they are read only now and then.
import type { Point } from '@farfield/base'
import type { Reference } from '@farfield/collective'
import { Band, type Game, REALMS } from '../../sim'
import type { Rig } from '../camera/rig'
import { PLAYER_COLOR, REALM_COLORS } from './colors'

export interface Battle {
  readonly position: Point
  readonly a: Reference
  readonly b: Reference
  readonly starts: readonly number[]
  readonly living: readonly number[]
}

export type Battles = ReturnType<typeof createBattles>

export function createBattles(game: Game) {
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
