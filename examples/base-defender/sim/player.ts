import { sin } from '@farfield/base'
import type { Group } from '@farfield/collective'
import { Squadron } from './armada'
import type { Game } from './game'
import { aimAt, type Input, lead } from './input'
import { type Sortie, secondsToPass } from './sortie'
import { TURRET } from './turret'

/**
 * A scripted player, which rakes each raider in turn as it starts its dive. It reads only the squadrons' orders,
 * so it plays the same whatever the level of detail. It gives each `patience` seconds, and holds its fire for the last 1.5.
 */
export function createPlayer({ population, scheduler: { time } }: Game, patience = 3): () => Input {
  const input = { yaw: 0, pitch: 0.2, fire: false }
  const target = { x: 0, y: 0, z: 0, qx: 0, qy: 0, qz: 0, qw: 1, radius: 0 }
  let chosen: Sortie | null = null
  let chosenUntil = 0

  function consider({ traits }: Group<Sortie>): void {
    const seconds = secondsToPass(traits, time.now)
    if (seconds > 7 && seconds < (chosen ? secondsToPass(chosen, time.now) : 20)) chosen = traits
  }

  return () => {
    if (time.now >= chosenUntil) {
      chosen = null
      chosenUntil = time.now + patience
      population.visit(Squadron, TURRET, 2000, time.now, consider)
    }
    input.fire = chosen !== null && chosenUntil - time.now > 1.5
    if (chosen) {
      lead(chosen, time.now, target)
      target.x += 110 * sin(time.now * 3)
      target.y += 25 * sin(time.now * 7)
      Object.assign(input, aimAt(target))
    }
    return input
  }
}
