import { type Input, TOP_SPEED } from './driver'
import type { Game } from './game'
import { BLOCK } from './grid'

const STRAIGHT = 11 * BLOCK

/**
 * A scripted player, which goes north and east by turns at top speed, and never slows for a corner. So that nothing
 * stops it, it is a ghost. With `isBusy`, it also honks and drops a cone every 10 s.
 */
export function createPlayer({ driver, scheduler }: Game, isBusy = true): () => Input {
  const { time, hertz } = scheduler
  const [x, z] = [driver.x, driver.z].map((at) => Math.round(at / BLOCK) * BLOCK)
  const start = time.steps
  return () => {
    const steps = time.steps - start
    const driven = (steps * TOP_SPEED) / hertz
    const pairs = Math.floor(driven / (2 * STRAIGHT))
    const rest = driven - pairs * 2 * STRAIGHT
    const place = {
      x: x + pairs * STRAIGHT + Math.max(rest - STRAIGHT, 0),
      z: z - pairs * STRAIGHT - Math.min(rest, STRAIGHT),
      yaw: rest < STRAIGHT ? 0 : -Math.PI / 2,
      speed: TOP_SPEED,
    }
    const act = steps % (5 * hertz) !== hertz ? undefined : steps % (10 * hertz) === hertz ? 'honk' : 'drop'
    return { place, ahead: 1, isGhost: true, act: isBusy ? act : undefined }
  }
}
