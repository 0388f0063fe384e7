import { checkInteger, checkNumber, checkPositive, type MeshChain, radiusOf } from '@farfield/base'
import { defineLadder, type Ladder, type LadderOptions } from './ladder'

/** The options of `defineMeshLadder`. */
export interface MeshLadderOptions extends Pick<LadderOptions, 'band' | 'dwell' | 'fade'> {
  /** The most pixels that a mesh's error may cover on the screen. Default 1. */
  pixels?: number
}

/** No screen is this large. */
const ANY_SIZE = 1e9

/**
 * A ladder on screen size that picks the coarsest mesh whose error covers at most `pixels`. Give each thing the
 * radius `radiusOf(chain.levels[0])`, times its scale.
 */
export function defineMeshLadder(
  { levels, impostor }: MeshChain,
  options: MeshLadderOptions = {},
): Ladder<'screenSize'> {
  const { pixels = 1, band = 0.1, dwell, fade } = options
  checkInteger("The number of a mesh chain's levels", levels.length, 1, 31)
  checkPositive("A mesh ladder's pixels", pixels)
  const diameter = 2 * radiusOf(levels[0])
  const sizes = levels
    .slice(1)
    .map(({ error = 0 }, i) => (pixels * diameter) / checkNumber(`The error of level ${i + 1}`, error, 0))
  if (impostor) sizes.push(checkPositive("An impostor's pixels", impostor.pixels))
  // A coarser level is left as soon as its error shows, so the promise holds inside the bands too.
  const thresholds = sizes.map((size, i) => {
    const enter = Math.min(size || ANY_SIZE, ANY_SIZE / (i + 1))
    return { enter, exit: enter / (1 + checkNumber("A ladder's band", band, 0)) }
  })
  // Where sizes crowd or cross, the finer level's band narrows. An impostor takes over from any meshes below it.
  for (let i = thresholds.length - 1; i-- > 0; ) {
    const coarser = thresholds[i + 1].enter
    thresholds[i].enter = Math.max(thresholds[i].enter, coarser * 1.0001)
    thresholds[i].exit = Math.max(thresholds[i].exit, coarser)
  }
  return defineLadder({ axis: 'screenSize', finer: 'above', thresholds, dwell, fade })
}
