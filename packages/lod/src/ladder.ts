import { checkInteger, checkNumber, FarfieldError } from '@farfield/base'

/** The boundary between a level and the next coarser one. */
export interface Threshold {
  /** Past this, a thing enters the finer level. */
  readonly enter: number
  /** At this, it exits to the coarser one. */
  readonly exit: number
}

export interface LadderOptions {
  /** Which side of a threshold has more detail: `below` for distance, `above` for screen size. */
  finer: 'below' | 'above'
  /** Finest first. n thresholds make n + 1 levels. */
  thresholds: readonly (number | Threshold)[]
  /** The hysteresis around a threshold that is one number, as a share of it. Default 0.1, so 100 is 95 to 105. */
  band?: number
  /** The least time at a level, in seconds. Default 0. */
  dwell?: number
}

export interface Ladder {
  readonly finer: 'below' | 'above'
  readonly thresholds: readonly Threshold[]
  readonly dwell: number
}

const MAX_THRESHOLDS = 31

/** Multiplying by this makes any axis one on which lower is finer. */
export const signOf = ({ finer }: Pick<Ladder, 'finer'>): number => (finer === 'below' ? 1 : -1)

export function defineLadder({ finer, thresholds: given, band = 0.1, dwell = 0 }: LadderOptions): Ladder {
  if (finer !== 'below' && finer !== 'above') {
    throw new FarfieldError(`A ladder's finer must be 'below' or 'above', but is '${finer}'.`)
  }
  checkInteger("The number of a ladder's thresholds", given.length, 0, MAX_THRESHOLDS)
  checkNumber("A ladder's band", band, 0)
  const sign = signOf({ finer })
  const thresholds = given.map((threshold) => {
    if (typeof threshold !== 'number') return { enter: threshold.enter, exit: threshold.exit }
    const half = (sign * Math.abs(checkNumber('A threshold', threshold)) * band) / 2
    return { enter: threshold - half, exit: threshold + half }
  })
  thresholds.forEach(({ enter, exit }, i) => {
    if (sign * checkNumber(`Threshold ${i}'s enter`, enter) > sign * checkNumber(`Threshold ${i}'s exit`, exit)) {
      throw new FarfieldError(
        `Threshold ${i} enters at ${enter} and exits at ${exit}, but its enter must be ${finer} its exit.`,
      )
    }
    const previous = thresholds[i - 1]
    if (previous && (sign * previous.exit > sign * enter || previous.enter === enter)) {
      throw new FarfieldError(
        `Threshold ${i - 1} (${previous.enter} to ${previous.exit}) must lie wholly ${finer} threshold ${i} ` +
          `(${enter} to ${exit}). Put the finest first, or narrow the bands.`,
      )
    }
  })
  return { finer, thresholds, dwell: checkNumber("A ladder's dwell", dwell, 0) }
}

/** Where a thing at `level` goes for an axis value, dwell aside. A new thing starts from the coarsest level. */
export function nextLevel(ladder: Ladder, value: number, level: number = ladder.thresholds.length): number {
  if (Number.isNaN(value)) throw new FarfieldError('An axis value is NaN, so it has no level.')
  const { thresholds } = ladder
  const sign = signOf(ladder)
  let next = level
  while (next < thresholds.length && sign * value >= sign * thresholds[next].exit) next++
  while (next > 0 && sign * value < sign * thresholds[next - 1].enter) next--
  return next
}
