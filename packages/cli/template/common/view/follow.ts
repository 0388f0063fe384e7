import type { Point } from '@farfield/base'
import type { Game } from '../sim/game'

/** Writes where the shepherd and the camera are in this frame, which falls between two steps. */
export function follow({ shepherd, stepAgo, view, scheduler: { time } }: Game, player: Point, camera: Point): void {
  for (const axis of ['x', 'y', 'z'] as const) {
    const lag = (stepAgo[axis] - shepherd[axis]) * (1 - time.blend)
    player[axis] = shepherd[axis] + lag
    // Logic keeps its own view, so the game plays the same on every screen.
    camera[axis] = view[axis] + lag
  }
}
