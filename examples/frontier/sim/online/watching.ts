// Clients work out villagers' walks from the seed, so the server needs entities only where a player watches a battle.
import type { Player } from '@farfield/net'
import { distanceOf } from '../land/land'
import type { OnlineGame } from './world'

/** Within this many metres of a battle, so many of the people nearest to a player are live, and fight man to man. */
const RINGSIDE = 150
const LIVE = 300

export function watchBattles({ addSystem, fighting, scheduler }: OnlineGame, players: ReadonlyMap<string, Player>) {
  addSystem(
    ({ steps }) => {
      if (steps % scheduler.hertz !== 0 || players.size === 0) return
      const battles = fighting.battles()
      for (const { observer, position } of players.values())
        observer.budget = battles.some((battle) => distanceOf(battle.position, position) < RINGSIDE) ? LIVE : 0
    },
    { name: 'watch battles', phase: 'input' },
  )
}
