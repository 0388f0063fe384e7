// What the view reads. The single-player game has it all, and so has an online player's client.
import type { OngoingBattle } from '@farfield/living'
import type { Game, Player } from '../sim'

export type Battle = Pick<OngoingBattle, 'a' | 'b' | 'position' | 'starts' | 'living'>

type Parts = 'land' | 'home' | 'Village' | 'referenceOf' | 'world' | 'scheduler' | 'population' | 'living' | 'chronicle'

export interface Shown extends Pick<Game, Parts> {
  readonly player: Pick<Player, 'x' | 'y' | 'z' | 'coins' | 'band'>
  readonly fighting: { readonly champion: Game['fighting']['champion']; battles(): Battle[] }
  /** Purses are then secret, and whatever is out of range is unknown. */
  readonly isOnline?: boolean
}
