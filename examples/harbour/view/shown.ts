import type { Point } from '@farfield/base'
import type { Game } from '../sim/game'

/** Where the player is at the moment that the frame shows, which is a little before the last step. */
export function shownPlaceOf({ player, scheduler: { time } }: Game): Point {
  const seconds = time.displayed - time.now
  return { x: player.x + player.vx * seconds, y: player.y, z: player.z + player.vz * seconds }
}
