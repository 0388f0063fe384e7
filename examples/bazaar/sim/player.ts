import { atan2 } from '@farfield/base'
import type { Game } from './game'
import { distanceOf, type Input } from './spy'

/** A scripted player, which tails the quarry. Every 20 s it dawdles, and then barges through the crowd to catch up. */
export function createPlayer({ spy, inspectQuarry, scheduler: { time } }: Game): () => Input {
  return () => {
    const { position } = inspectQuarry()
    const distance = distanceOf(position, spy)
    return {
      yaw: atan2(spy.x - position.x, spy.z - position.z),
      ahead: Number(distance > 7 && time.now % 20 < 13),
      isRunning: distance > 8,
    }
  }
}
