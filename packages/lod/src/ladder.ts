import { checkInteger, checkNumber, FarfieldError } from '@farfield/base'

/** The boundary between a level and the next coarser one. */
export interface Threshold {
  /** A thing enters the finer level once its value is past this one. */
  readonly enter: number
  /** A thing goes back to the coarser level once its value reaches this one. */
  readonly exit: number
}

/** One axis's share of a score: nothing at `from`, rising evenly to `weight` at `to`, and level beyond both. */
export interface Weight {
  /** The most that the axis adds to the score. It must be at least 0. */
  readonly weight: number
  /** The value at which the axis adds nothing. It may be above `to`, as for a distance. Default 0. */
  readonly from?: number
  /** The value at which the axis adds its whole weight. Default 1. */
  readonly to?: number
}

/** The options of `defineLadder`. */
export interface LadderOptions<Axis extends string = string> {
  /** The name of the axis, or weights that add several up to a score. Default `value`. */
  axis?: Axis | Readonly<Record<Axis, Weight>>
  /** Which side of a threshold has more detail: `below` for distance, `above` for screen size. */
  finer: 'below' | 'above'
  /**
   * The boundaries between levels, finest first, so that n of them make n + 1 levels. There may be up to 31. They must
   * be in order, and their bands may not overlap.
   */
  thresholds: readonly (number | Threshold)[]
  /**
   * The width of the hysteresis around a threshold that is one number, as a share of that number. Default 0.1, so 100
   * means 95 to 105.
   */
  band?: number
  /** The least time that a thing stays at a level, in seconds. Default 0. */
  dwell?: number
  /** How long a cross-fade between two levels takes, in seconds. Default 0. */
  fade?: number
}

/** Thresholds on one axis or score. */
export interface Scale<Axis extends string = string> {
  readonly axis: Axis | readonly (Required<Weight> & { readonly axis: Axis })[]
  readonly finer: 'below' | 'above'
  readonly thresholds: readonly Threshold[]
}

export type Rule<Axis extends string = string> =
  Scale<Axis> | { readonly combine: 'any' | 'all'; readonly branches: readonly Rule<Axis>[] }

/** Turns the values of its axes into a level. It is plain data, and holds no state. */
export interface Ladder<Axis extends string = string> {
  /** The thresholds on one axis or score, or the `branches` that `anyOf` or `allOf` combined. */
  readonly rule: Rule<Axis>
  /** The names of the axes that the ladder reads. */
  readonly axes: readonly Axis[]
  /** The last level. The finest is 0. */
  readonly coarsest: number
  /** The least time that a thing stays at a level, in seconds. */
  readonly dwell: number
  /** How long a cross-fade takes, in seconds. */
  readonly fade: number
}

const MAX_THRESHOLDS = 31

/** Multiplying by this makes any axis one on which lower is finer. */
export const signOf = ({ finer }: Pick<Scale, 'finer'>): number => (finer === 'below' ? 1 : -1)

function readThresholds({ finer, thresholds: given, band = 0.1 }: LadderOptions): Threshold[] {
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
  return thresholds
}

function readWeights<Axis extends string>(
  weights: Readonly<Record<Axis, Weight>>,
): Exclude<Scale<Axis>['axis'], string> {
  const terms = (Object.keys(weights) as Axis[]).map((axis) => {
    const { weight, from = 0, to = 1 } = weights[axis]
    checkNumber(`The weight of ${axis}`, weight, 0)
    if (checkNumber(`The from of ${axis}`, from) === checkNumber(`The to of ${axis}`, to)) {
      throw new FarfieldError(`The from and the to of ${axis} must differ, but both are ${to}.`)
    }
    return { axis, weight, from, to }
  })
  if (terms.length === 0) throw new FarfieldError('A score needs the weight of at least one axis.')
  return terms
}

// The compiler infers no names from weights inside a union, and would widen them to suit a caller such as `anyOf`.
/** Defines the thresholds that turn a score, which is a weighted sum of several axes, into a level. */
export function defineLadder<Axis extends string>(
  options: Omit<LadderOptions, 'axis'> & { axis: Readonly<Record<Axis, Weight>> },
): Ladder<NoInfer<Axis>>
/** Defines the thresholds that turn the value of one axis into a level. */
export function defineLadder<const Axis extends string = 'value'>(options: LadderOptions<Axis>): Ladder<NoInfer<Axis>>
export function defineLadder<Axis extends string>(options: LadderOptions<Axis>): Ladder<Axis> {
  const { axis: given = 'value' as Axis, finer, dwell = 0, fade = 0 } = options
  if (finer !== 'below' && finer !== 'above') {
    throw new FarfieldError(`A ladder's finer must be 'below' or 'above', but is '${finer}'.`)
  }
  const axis = typeof given === 'string' ? given : readWeights<Axis>(given)
  const thresholds = readThresholds(options)
  return {
    rule: { axis, finer, thresholds },
    axes: typeof axis === 'string' ? [axis] : axis.map((term) => term.axis),
    coarsest: thresholds.length,
    dwell: checkNumber("A ladder's dwell", dwell, 0),
    fade: checkNumber("A ladder's fade", fade, 0),
  }
}

export function mapScales<Axis extends string>(
  rule: Rule<Axis>,
  change: (scale: Scale<Axis>) => Scale<Axis>,
): Rule<Axis> {
  return 'branches' in rule ? { ...rule, branches: rule.branches.map((part) => mapScales(part, change)) } : change(rule)
}

export const scalesOf = (rule: Rule): Scale[] => ('branches' in rule ? rule.branches.flatMap(scalesOf) : [rule])

/** Returns `next`, if it is `ladder` with its thresholds moved. Columns and histories are laid out for all the rest. */
export function checkRetuning<Next extends Ladder>(ladder: Ladder, next: Next): Next {
  const shapeOf = ({ rule }: Ladder): string =>
    JSON.stringify(mapScales(rule, (scale) => ({ ...scale, thresholds: [] })))
  const changed = (['coarsest', 'dwell', 'fade'] as const).find((key) => next[key] !== ladder[key])
  if (!changed && shapeOf(next) === shapeOf(ladder)) return next
  const found = changed ? `its ${changed} is ${next[changed]}, not ${ladder[changed]}` : 'it reads its axes differently'
  throw new FarfieldError(`A retuned ladder may only move thresholds, but ${found}. Make new levels for it.`)
}

function combine<Axis extends string>(how: 'any' | 'all', ladders: readonly Ladder<Axis>[]): Ladder<Axis> {
  if (ladders.length === 0 || ladders.some(({ coarsest }) => coarsest === 0)) {
    throw new FarfieldError(`${how}Of needs at least one ladder, and each needs at least one threshold.`)
  }
  const longest = (key: 'coarsest' | 'dwell' | 'fade'): number => Math.max(...ladders.map((ladder) => ladder[key]))
  const coarsest = longest('coarsest')
  // Repeating its last threshold makes a short ladder's coarsest level the coarsest of all.
  const lengthen = (scale: Scale<Axis>): Scale<Axis> => ({
    ...scale,
    thresholds: Array.from({ length: coarsest }, (_, i) => scale.thresholds[Math.min(i, scale.thresholds.length - 1)]),
  })
  return {
    rule: { combine: how, branches: ladders.map(({ rule }) => mapScales(rule, lengthen)) },
    axes: [...new Set(ladders.flatMap(({ axes }) => axes))],
    coarsest,
    dwell: longest('dwell'),
    fade: longest('fade'),
  }
}

/** A thing is as fine as any of the ladders asks. The longest dwell and fade apply. */
export const anyOf = <Ladders extends readonly Ladder[]>(
  ...ladders: Ladders
): Ladder<Ladders[number]['axes'][number]> => combine('any', ladders)

/** A thing is only as fine as all of the ladders allow. The longest dwell and fade apply. */
export const allOf = <Ladders extends readonly Ladder[]>(
  ...ladders: Ladders
): Ladder<Ladders[number]['axes'][number]> => combine('all', ladders)
