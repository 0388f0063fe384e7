import type { Player, Region } from '@farfield/net'
import { arrive, beginRegion, createHandlers, createOnlineGame, RANGE, type World, watchBattles } from '../sim/online'
import { spreadNews } from './news'

/** A new game for one region, and how to host it. */
export function setUpRegion(world: World) {
  const game = createOnlineGame(world)
  const players = new Map<string, Player>()
  spreadNews(game, players)
  watchBattles(game, players)
  return {
    game,
    protocol: world.protocol,
    range: RANGE,
    handlers: createHandlers(game, players),
    begin: (region: Pick<Region, 'owns'>) => beginRegion(game, (village) => region.owns(village)),
    spawn: (id: string) => arrive(game, id),
    onJoin: (player: Player) => void players.set(player.id, player),
    onLeave: (player: Player) => void players.delete(player.id),
    onClose: game.dispose,
  }
}
