import { type Json, openSaved } from '@farfield/base'
import type { Game } from './game'
import { HAGGLE_SECONDS, MENU } from './ladders'
import { HERTZ, OFFERS } from './visit'

/** Carries a new game on from the JSON that the first release stored. If that is refused, the game stays new. */
export function loadFirstFormat(game: Game, json: unknown): void {
  const { stall, visit } = game
  const saved = openSaved(json, 'barter', 1)
  const count = (key: string, max: number, min = 0): number => saved.get('state').get(key).integer(min, max)
  const fresh = game.save()
  try {
    saved.get('seed').integer(game.seed, game.seed)
    // Only the player's side was stored. The merchant has the rest.
    const mine = saved.get('stall')
    for (const [ware, carried] of mine.get('carried').list(stall.size).entries())
      stall.exchange(ware, carried.integer(0, stall.inspect(ware).kept.stock), 0)
    const { player, merchant } = stall.coins
    stall.exchange(0, 0, player - mine.get('coins').integer(0, player + merchant))
    // Goods change hands in a step's effects.
    game.step(1 / HERTZ)
    Object.assign(visit.state, {
      clock: count('clock', 2e12),
      depth: count('depth', MENU.street),
      ware: count('ware', stall.size - 1),
      offer: count('offer', OFFERS.length - 1),
      haggled: count('haggled', HAGGLE_SECONDS[0] * HERTZ),
      deeper: count('deeper', 1e6, -1e6),
      lower: count('lower', 1e6, -1e6),
      rests: count('rests', 1e6),
    })
    for (const [name, part] of Object.entries({ expertise: visit.expertise, ...visit.levels }))
      part.load(saved.get(name).value as Json)
  } catch (error) {
    game.load(fresh)
    throw error
  }
}
