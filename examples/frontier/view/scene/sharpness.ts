const [SLOW, VERY_SLOW] = [0.04, 0.08]
const PATIENCE = 30

/**
 * Chooses the pixels to paint for each CSS pixel. A machine that proves slow gets one from then on, and a very slow
 * one gets a half while the camera moves. Neither goes back and forth, which would show.
 */
export function createSharpness() {
  let slowFrames = 0
  let isCoarse = false
  return (paintingSeconds: number, isMoving: boolean): number => {
    if (slowFrames < PATIENCE) slowFrames = Math.max(slowFrames + (paintingSeconds > SLOW ? 1 : -1), 0)
    isCoarse = isMoving && (isCoarse || (paintingSeconds > VERY_SLOW && slowFrames > 3))
    return isCoarse ? 0.5 : slowFrames < PATIENCE ? Math.min(Math.max(devicePixelRatio, 1), 2) : 1
  }
}
