import { checkNumber, checkPositive, FarfieldError, type Point } from '@farfield/base'
import { TONE_MAPPINGS } from './lighting'

/** The light and the air of a scene. Colours are sRGB as 0xRRGGBB. What you leave out is as on a clear day. */
export interface Sky {
  /** The direction toward the sun. */
  readonly sun: Point
  /** The colour of the sun's light. */
  readonly sunColor: number
  /** The ambient light from above. */
  readonly skyLight: number
  /** The ambient light from below. */
  readonly groundLight: number
  /** The backdrop straight up. */
  readonly zenith: number
  /** The backdrop at the horizon. */
  readonly horizon: number
  /**
   * The metres at which things have faded two thirds of the way into the backdrop. The default, infinity, gives no
   * fog.
   */
  readonly visibility: number
  /** Multiplies the light that leaves surfaces. Default 1. */
  readonly exposure?: number
  /** How that light becomes a screen's colours. The default, `gentle`, changes only highlights that would clip. */
  readonly toneMapping?: 'none' | 'gentle' | 'neutral' | 'aces'
}

export const DAYLIGHT: Required<Sky> = {
  sun: { x: 0.4, y: 0.8, z: 0.45 },
  sunColor: 0xf0e6d2,
  skyLight: 0x8c9bb4,
  groundLight: 0x5f5a50,
  zenith: 0x3c78c8,
  horizon: 0xc8dcec,
  visibility: Number.POSITIVE_INFINITY,
  exposure: 1,
  toneMapping: 'gentle',
}

export function checkSky(sky: Partial<Sky> | undefined): void {
  const { x, y, z } = sky?.sun ?? DAYLIGHT.sun
  const toneMapping = sky?.toneMapping ?? DAYLIGHT.toneMapping
  checkPositive("The length of a sky's sun", Math.sqrt(x * x + y * y + z * z))
  checkNumber("A sky's exposure", sky?.exposure ?? 1, 0)
  if (TONE_MAPPINGS.includes(toneMapping)) return
  throw new FarfieldError(`A sky's toneMapping must be one of ${TONE_MAPPINGS.join(', ')}, but is ${toneMapping}.`)
}

/** Whether matte surfaces need tone mapping too. */
export const isToned = (sky: Partial<Sky> | undefined): boolean =>
  (sky?.exposure ?? 1) !== 1 || sky?.toneMapping === 'neutral' || sky?.toneMapping === 'aces'

/** What is missing or undefined is as in daylight. */
export function completeSky(
  out: { -readonly [Key in keyof Sky]-?: Sky[Key] },
  given: Partial<Sky> = DAYLIGHT,
): Required<Sky> {
  out.sun = given.sun ?? DAYLIGHT.sun
  out.sunColor = given.sunColor ?? DAYLIGHT.sunColor
  out.skyLight = given.skyLight ?? DAYLIGHT.skyLight
  out.groundLight = given.groundLight ?? DAYLIGHT.groundLight
  out.zenith = given.zenith ?? DAYLIGHT.zenith
  out.horizon = given.horizon ?? DAYLIGHT.horizon
  out.visibility = given.visibility ?? DAYLIGHT.visibility
  out.exposure = given.exposure ?? DAYLIGHT.exposure
  out.toneMapping = given.toneMapping ?? DAYLIGHT.toneMapping
  return out
}
