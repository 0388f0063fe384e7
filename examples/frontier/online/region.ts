import type { Player, Region } from '@farfield/net'
import { arrive, beginRegion, createHandlers, createOnlineGame, RANGE, type World } from '../sim/online'
import { spreadNews } from './news'

/** The nearest people to each player are entities, so that a battle which he watches is fought man to man. */
const LIVE_FOR_EACH = 100

/** A new game for one region, and how to host it. */
export function setUpRegion(world: World) {
  const game = createOnlineGame(world)
  const players = new Map<string, Player>()
  spreadNews(game, players)
  return {
    game,
    protocol: world.protocol,
    range: RANGE,
    budget: LIVE_FOR_EACH,
    handlers: createHandlers(game, players),
    begin: (region: Pick<Region, 'owns'>) => beginRegion(game, (village) => region.owns(village)),
    spawn: (id: string) => arrive(game, id),
    onJoin: (player: Player) => void players.set(player.id, player),
    onLeave: (player: Player) => void players.delete(player.id),
    onClose: game.dispose,
  }
}
