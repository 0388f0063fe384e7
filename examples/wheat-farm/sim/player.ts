import { cos, sin } from '@farfield/base'
import type { Game } from './game'
import type { Input } from './harvester'

const CHOICES = [0, -0.5, 0.5, -1, 1]

/** Drives flat out, toward whichever way has the most ripe wheat. */
export function createPlayer({ field, harvester, scheduler }: Game): () => Input {
  const { entity, position, drive } = harvester
  const input = { throttle: 1, steer: 0 }

  function worthOf(steer: number): number {
    const yaw = drive.yaw[entity] - steer
    let worth = 0
    for (let metres = 5; metres <= 20; metres += 5) {
      const tile = field.tileAt(position.x[entity] - sin(yaw) * metres, position.z[entity] - cos(yaw) * metres)
      worth += tile < 0 ? -1 : Math.floor(field.crop.at(tile, scheduler.time.steps))
    }
    return worth
  }

  return () => {
    // With only the field's edge in sight, keep turning.
    let best = -4
    input.steer = 1
    for (const steer of CHOICES) {
      const worth = worthOf(steer)
      if (worth <= best) continue
      best = worth
      input.steer = steer
    }
    return input
  }
}
